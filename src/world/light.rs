//! Lights. Each is an entity, so it has a place, a colour and perhaps a parent.

use glam::DVec3;

use super::merge::properties;
use crate::base::{Amount, Fraction, Positive, Result, bail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    Sun,
    Point,
    Spot,
}

properties!(Light {
    kind: LightKind = LightKind::Point,
    intensity: Amount = Amount(1.0),
    range: Option<Positive> = None,
    /// Constant, linear and quadratic terms. Without them the light fades smoothly to nothing at its range.
    attenuation: Option<DVec3> = None,
    /// From the axis of a spot to its edge.
    cutoff: f64 = 0.5,
    exponent: Amount = Amount(0.0),
    softness: Fraction = Fraction(0.25),
    shadows: bool = false,
});

impl Light {
    const USUAL_RANGE: f64 = 15.0;
    const FARTHEST: f64 = 1000.0;

    pub fn new(kind: LightKind) -> Self {
        Self { kind, shadows: kind == LightKind::Spot, ..Self::default() }
    }

    /// The distance past which it lights nothing.
    pub fn reach(&self) -> f64 {
        match (self.range, self.attenuation) {
            (Some(range), _) => *range,
            (None, None) => Self::USUAL_RANGE,
            (None, Some(terms)) => {
                // Where it falls to 1/500, with the root in the form that allows a zero quadratic term.
                let excess = (500.0 * *self.intensity - terms.x).max(1e-6);
                (2.0 * excess / (terms.y + (terms.y * terms.y + 4.0 * terms.z * excess).sqrt())).min(Self::FARTHEST)
            }
        }
    }

    pub fn checked_attenuation(terms: DVec3) -> Result<DVec3> {
        if terms.min_element() < 0.0 || terms == DVec3::ZERO {
            bail!("the constant, linear and quadratic terms must be 0 or more, and not all 0");
        }
        Ok(terms)
    }

    pub fn checked_cutoff(angle: f64) -> Result<f64> {
        if angle <= 0.0 || angle > std::f64::consts::FRAC_PI_2 {
            bail!("expected an angle above 0 and up to deg(90), in radians, but got {angle}");
        }
        Ok(angle)
    }

    pub fn set_shadows(&mut self, on: bool) -> Result<()> {
        if on && self.kind == LightKind::Point {
            bail!("only the sun and spot lights cast shadows");
        }
        self.shadows = on;
        Ok(())
    }
}
