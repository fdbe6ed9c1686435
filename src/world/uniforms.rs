//! Values that a script hands to its own shaders.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assets::{Shader, Texture, UniformType};
use crate::base::{Choice, Color, Real, Result, bail, fault};

#[derive(Clone, PartialEq, Hash)]
pub enum Uniform {
    Bool(bool),
    Int(i64),
    /// A float, a vector or a matrix, by length.
    Floats(Vec<Real>),
    /// Reaches the shader in linear light.
    Color(Color),
    Texture(Texture),
}

impl Uniform {
    pub fn fits(&self, declared: UniformType) -> bool {
        use UniformType as Type;
        match (self, declared) {
            (Self::Bool(_), Type::Bool) | (Self::Int(_), Type::Int | Type::Float) => true,
            (Self::Color(_), Type::Vec3 | Type::Vec4) => true,
            (Self::Texture(texture), Type::Texture | Type::CubeMap) => texture.is_cube() == (declared == Type::CubeMap),
            (Self::Floats(floats), _) => matches!(
                (floats.len(), declared),
                (1, Type::Float) | (2, Type::Vec2) | (3, Type::Vec3) | (4, Type::Vec4) | (16, Type::Mat3 | Type::Mat4)
            ),
            _ => false,
        }
    }
}

#[derive(Clone, Default, PartialEq, Hash)]
pub struct Uniforms(pub BTreeMap<Arc<str>, Uniform>);

impl Uniforms {
    pub const MOST_TEXTURES: usize = 8;

    /// Checks the values against what `shader` declares.
    pub fn checked(self, shader: Option<&Shader>) -> Result<Self> {
        for (name, value) in &self.0 {
            let declared = shader.ok_or_else(|| fault!("set a `shader` first"))?.uniform_type(name)?;
            if !value.fits(declared) {
                let error = fault!("the shader declares `{name}` as {}, which this value is not", declared.name());
                return Err(error.about(name));
            }
        }
        if self.0.values().filter(|value| matches!(value, Uniform::Texture(_))).count() > Self::MOST_TEXTURES {
            bail!("a shader can have at most {} textures of its own", Self::MOST_TEXTURES);
        }
        Ok(self)
    }

    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut Texture> {
        self.0.values_mut().filter_map(|value| if let Uniform::Texture(texture) = value { Some(texture) } else { None })
    }
}
