//! Cubic Béziers and easing.

use std::f64::consts::PI;

use glam::DVec3;

use crate::base::choice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bezier(pub [DVec3; 4]);

impl Bezier {
    pub fn at(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * s * s * s + b * 3.0 * s * s * t + c * 3.0 * s * t * t + d * t * t * t
    }

    pub fn velocity(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        3.0 * ((b - a) * s * s + (c - b) * 2.0 * s * t + (d - c) * t * t)
    }

    /// `count` points from end to end, evenly spaced in `t`.
    pub fn points(&self, count: usize) -> Vec<DVec3> {
        (0..count).map(|i| self.at(i as f64 / (count - 1) as f64)).collect()
    }

    pub fn length(&self) -> f64 {
        self.points(257).windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

choice!(Easing, "easing" {
    Linear = "linear", In = "in", Out = "out", InOut = "in_out", CubicIn = "cubic_in", CubicOut = "cubic_out",
    CubicInOut = "cubic_in_out", Sine = "sine", Back = "back", Elastic = "elastic", Bounce = "bounce",
});

impl Easing {
    /// Every easing takes 0 to 0 and 1 to 1, and holds those values outside that range.
    pub fn apply(self, t: f64) -> f64 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        let left = 1.0 - t;
        let both_ends =
            |power| if t < 0.5 { (2.0 * t).powi(power) / 2.0 } else { 1.0 - (2.0 * left).powi(power) / 2.0 };
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - left * left,
            Self::InOut => both_ends(2),
            Self::CubicIn => t.powi(3),
            Self::CubicOut => 1.0 - left.powi(3),
            Self::CubicInOut => both_ends(3),
            Self::Sine => (1.0 - (PI * t).cos()) / 2.0,
            Self::Back => 1.0 - left * left * (1.0 - 2.7 * t),
            Self::Elastic => 1.0 - left.powi(3) * (6.5 * PI * t).cos(),
            Self::Bounce => 1.0 - left * left * (3.5 * PI * t * t).cos().abs(),
        }
    }
}
