//! Colours as scripts see them: sRGB with straight alpha.

use std::hash::{Hash, Hasher};

use glam::{DVec4, Vec4};

use super::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub r: f64,
    pub g: f64,
    pub b: f64,
    pub a: f64,
}

impl Color {
    pub const WHITE: Self = Self::gray(1.0);
    pub const BLACK: Self = Self::gray(0.0);
    pub const CLEAR: Self = Self::BLACK.with_alpha(0.0);

    pub const fn rgb(r: f64, g: f64, b: f64) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    pub const fn gray(level: f64) -> Self {
        Self::rgb(level, level, level)
    }

    pub const fn with_alpha(self, a: f64) -> Self {
        Self { a, ..self }
    }

    /// Reads a CSS colour: a name, `#rgb`, `#rrggbb`, `#rrggbbaa` and the like.
    pub fn parse(text: &str) -> Result<Self> {
        // The parser takes hex digits with no `#`, which would turn a word like "bad" into a colour.
        let bare_hex = text.trim().chars().all(|c| c.is_ascii_hexdigit());
        match csscolorparser::parse(text) {
            Ok(color) if !bare_hex => Ok(Self::from_bytes(color.to_rgba8())),
            Ok(_) => Err(Diagnostic::error(format!("there is no colour `{text}`"))
                .about(text)
                .with_hint(format!("did you mean `#{text}`?"))),
            Err(_) => {
                let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
                Err(Diagnostic::unknown(format!("there is no colour `{text}`"), text, names))
            }
        }
    }

    pub fn from_linear(light: Vec4) -> Self {
        let encode = |level: f64| {
            if level <= 0.003_130_8 { 12.92 * level.max(0.0) } else { 1.055 * level.powf(1.0 / 2.4) - 0.055 }
        };
        Self::from(light.truncate().as_dvec3().map(encode).extend(light.w.into()))
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        DVec4::from_array(bytes.map(|byte| f64::from(byte) / 255.0)).into()
    }

    pub fn to_bytes(self) -> [u8; 4] {
        self.channels().to_array().map(|channel| (channel * 255.0).round() as u8)
    }

    pub fn channels(self) -> DVec4 {
        DVec4::new(self.r, self.g, self.b, self.a)
    }

    pub fn mix(self, other: Self, share: f64) -> Self {
        self.channels().lerp(other.channels(), share).into()
    }

    /// The colour in linear light, which is what shaders add and multiply.
    pub fn linear(self) -> Vec4 {
        let decode = |c: f32| if c <= 0.04045 { c.max(0.0) / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let channels = self.channels().as_vec4();
        channels.truncate().map(decode).extend(channels.w.clamp(0.0, 1.0))
    }
}

impl From<DVec4> for Color {
    fn from(channels: DVec4) -> Self {
        Self { r: channels.x, g: channels.y, b: channels.z, a: channels.w }
    }
}

impl Hash for Color {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.channels().to_array().map(f64::to_bits).hash(state);
    }
}
