//! How an entity's surface is drawn.

use std::sync::Arc;

use super::Uniforms;
use super::merge::properties;
use crate::assets::{Hook, Shader, Texture};
use crate::base::{Amount, Color, Fraction, Real, Result, bail, choice, count};

choice!(Lighting, "lighting model" { BlinnPhong = "blinn_phong", Phong = "phong", Lambert = "lambert" });
choice!(Shading, "shading" { Pixel = "pixel", Gouraud = "gouraud", Flat = "flat" });
choice!(Blend, "blend mode" { Auto = "auto", Off = "off", Alpha = "alpha", Add = "add" });
choice!(Mapping, "texture mapping" {
    Mesh = "mesh", Planar = "planar", Spherical = "spherical", Cylindrical = "cylindrical", Box = "box",
});
choice!(Cull, "face to cull" { Back = "back", Front = "front", None = "none" });
choice!(Billboard, "billboard mode" { Off = "off", Full = "full", Upright = "upright" });
choice!(Compare, "comparison" {
    Always = "always", Never = "never", Equal = "equal", NotEqual = "not_equal", Less = "less",
    LessEqual = "less_equal", Greater = "greater", GreaterEqual = "greater_equal",
});
choice!(StencilOp, "stencil operation" {
    Keep = "keep", Zero = "zero", Replace = "replace", Increment = "increment", Decrement = "decrement",
    Invert = "invert",
});
choice!(Preset, "material" {
    Plastic = "plastic", Matte = "matte", Rubber = "rubber", Glass = "glass", Gold = "gold", Silver = "silver",
    Bronze = "bronze", Brass = "brass", Copper = "copper", Chrome = "chrome", Steel = "steel", Jade = "jade",
    Ruby = "ruby", Emerald = "emerald", Pearl = "pearl", Obsidian = "obsidian",
});

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Stencil {
    pub test: Compare,
    pub reference: u8,
    pub read_mask: u8,
    pub write_mask: u8,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
    pub pass: StencilOp,
}

impl Stencil {
    /// Scripts have the low six bits; mirrors and planar shadows use the other two.
    pub const SCRIPT_BITS: u8 = 0x3f;

    /// Tests and writes one of those two alone.
    pub fn on_bit(bit: u8, test: Compare, pass: StencilOp) -> Option<Self> {
        Some(Self { test, pass, reference: bit, read_mask: bit, write_mask: bit, ..Self::default() })
    }

    pub fn checked_bits(value: i64) -> Result<u8> {
        Ok(count("a stencil value", value, 0..=Self::SCRIPT_BITS.into())? as u8)
    }
}

impl Default for Stencil {
    fn default() -> Self {
        let (keep, all) = (StencilOp::Keep, Self::SCRIPT_BITS);
        Self {
            test: Compare::Always,
            reference: 1,
            read_mask: all,
            write_mask: all,
            fail: keep,
            depth_fail: keep,
            pass: keep,
        }
    }
}

properties!(
    /// `None` leaves a property to the model's own finish.
    #[derive(Hash)]
    Material {
        preset: Option<Preset> = None,
        unlit: Option<bool> = None,
        lighting: Lighting = Lighting::BlinnPhong,
        shading: Shading = Shading::Pixel,
        ambient: Option<Color> = None,
        specular: Option<Color> = None,
        shininess: Option<Amount> = None,
        emission: Option<Color> = None,
        two_sided: bool = false,
        wireframe: bool = false,

        texture: Option<Texture> = None,
        normal_map: Option<Texture> = None,
        texture_scale: [Real; 2] = [Real(1.0); 2],
        texture_offset: [Real; 2] = [Real(0.0); 2],
        mapping: Mapping = Mapping::Mesh,
        reflection: Option<Texture> = None,
        reflectivity: Fraction = Fraction(1.0),
        mirror: Fraction = Fraction(0.0),

        blend: Blend = Blend::Auto,
        cutout: Option<Fraction> = None,
        casts_shadow: Option<bool> = None,
        receives_shadow: bool = true,
        billboard: Billboard = Billboard::Off,

        order: i64 = 0,
        cull: Cull = Cull::Back,
        depth_test: Compare = Compare::LessEqual,
        depth_write: Option<bool> = None,
        color_write: bool = true,
        stencil: Option<Stencil> = None,

        shader: Option<Arc<Shader>> = None,
        uniforms: Uniforms = Uniforms::default(),
    }
);

impl Material {
    pub const SPECULAR: Color = Color::gray(0.25);
    pub const SHININESS: Amount = Amount(32.0);

    pub fn set_shader(&mut self, shader: Option<Arc<Shader>>) -> Result<()> {
        if shader.as_ref().is_some_and(|shader| shader.has(Hook::Effect)) {
            bail!("this shader is a full-screen effect: pass it to `effect` in `draw`");
        }
        self.shader = shader;
        Ok(())
    }
}

impl Preset {
    /// The colour (plastics keep the entity's own), the highlight and its tightness.
    pub fn values(self) -> (Option<Color>, Color, Amount) {
        let (rgb, gray) = (Color::rgb, Color::gray);
        let (color, specular, shininess) = match self {
            Self::Plastic => (None, gray(0.75), 64.0),
            Self::Matte => (None, Color::BLACK, 1.0),
            Self::Rubber => (None, gray(0.22), 8.0),
            Self::Glass => (Some(rgb(0.8, 0.92, 0.95).with_alpha(0.25)), Color::WHITE, 180.0),
            Self::Gold => (Some(rgb(0.78, 0.58, 0.16)), rgb(1.0, 0.88, 0.55), 50.0),
            Self::Silver => (Some(rgb(0.62, 0.63, 0.65)), gray(0.95), 50.0),
            Self::Bronze => (Some(rgb(0.55, 0.35, 0.16)), rgb(0.85, 0.62, 0.38), 26.0),
            Self::Brass => (Some(rgb(0.7, 0.58, 0.24)), rgb(0.98, 0.92, 0.7), 28.0),
            Self::Copper => (Some(rgb(0.68, 0.33, 0.18)), rgb(0.95, 0.62, 0.45), 20.0),
            Self::Chrome => (Some(rgb(0.42, 0.44, 0.47)), Color::WHITE, 110.0),
            Self::Steel => (Some(rgb(0.45, 0.48, 0.52)), gray(0.75), 36.0),
            Self::Jade => (Some(rgb(0.36, 0.66, 0.47)), gray(0.5), 14.0),
            Self::Ruby => (Some(rgb(0.66, 0.04, 0.1)), rgb(0.95, 0.8, 0.8), 80.0),
            Self::Emerald => (Some(rgb(0.04, 0.58, 0.24)), rgb(0.8, 0.95, 0.85), 80.0),
            Self::Pearl => (Some(rgb(0.9, 0.84, 0.82)), gray(0.5), 12.0),
            Self::Obsidian => (Some(rgb(0.13, 0.12, 0.17)), gray(0.7), 60.0),
        };
        (color, specular, Amount(shininess))
    }
}
