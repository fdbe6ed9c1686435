//! What applies to the whole scene or the window.

use std::sync::Arc;

use glam::DVec3;

use super::Bindings;
use super::merge::properties;
use crate::assets::Texture;
use crate::base::{Amount, Color, Fraction, Positive, Result, bail, choice};

choice!(Shadows, "kind of shadow" { Soft = "soft", Planar = "planar", Off = "off" });

properties!(Sky {
    visible: bool = true,
    top: Color = Color::rgb(0.24, 0.46, 0.8),
    horizon: Color = Color::rgb(0.74, 0.84, 0.93),
    ground: Color = Color::rgb(0.6, 0.67, 0.74),
    /// A cube map or a panorama, in place of the colours.
    texture: Option<Texture> = None,
    /// Shown when the sky is not.
    background: Color = Color::BLACK,
});

properties!(Ambient {
    color: Color = Color::rgb(0.88, 0.93, 1.0),
    intensity: Amount = Amount(0.36),
    /// The share that reaches faces that point down.
    below: Fraction = Fraction(0.45),
});

properties!(Fog {
    /// The horizon's unless set.
    color: Option<Color> = None,
    start: Amount = Amount(0.0),
    /// Where nothing shows through. There is no fog without it.
    end: Option<Positive> = None,
});

properties!(Graphics {
    shadows: Shadows = Shadows::Soft,
    shadow_distance: Positive = Positive(160.0),
    /// The height of the ground that planar shadows lie on.
    shadow_floor: f64 = 0.0,
    wireframe: bool = false,
    /// Samples for each pixel. Unless set, the renderer chooses.
    msaa: Option<u8> = None,
    anisotropic: Option<bool> = None,
});

properties!(Window {
    title: Option<Arc<str>> = None,
    fullscreen: bool = false,
    capture_mouse: bool = false,
    layout: glam::DVec2 = glam::DVec2::new(1280.0, 720.0),
});

properties!(PhysicsSettings {
    gravity: DVec3 = DVec3::new(0.0, -9.81, 0.0),
    /// The seconds of play in a second of real time.
    time_scale: Amount = Amount(1.0),
});

properties!(Audio { volume: Amount = Amount(1.0) });

properties!(Gamepads { dead_zone: Fraction = Fraction(0.2) });

impl PhysicsSettings {
    pub fn checked_time_scale(scale: Amount) -> Result<Amount> {
        if *scale > 16.0 {
            bail!("the time scale can be from 0 to 16, but is {}", *scale);
        }
        Ok(scale)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    pub physics: PhysicsSettings,
    pub audio: Audio,
    pub gamepads: Gamepads,
    pub bindings: Bindings,
    pub sky: Sky,
    pub ambient: Ambient,
    pub fog: Fog,
    pub graphics: Graphics,
    pub window: Window,
}

impl Graphics {
    pub fn checked_msaa(samples: i64) -> Result<u8> {
        if ![1, 2, 4, 8, 16].contains(&samples) {
            bail!("expected 1 (off), 2, 4, 8 or 16 samples, but got {samples}");
        }
        Ok(samples as u8)
    }
}
