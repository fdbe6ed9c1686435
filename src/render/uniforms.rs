//! A script's uniforms.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::Painter;
use super::gl::{Program, Value};
use super::resources::GpuTexture;
use crate::assets::Shader;
use crate::world::{Uniform, Uniforms};

#[derive(Default)]
pub struct GpuUniforms {
    values: Vec<(Arc<str>, Value<'static>)>,
    textures: Vec<(Arc<str>, GpuTexture)>,
}

impl GpuUniforms {
    pub fn new(painter: &mut Painter, uniforms: &Uniforms) -> Self {
        let mut ready = Self::default();
        for (name, uniform) in &uniforms.0 {
            let value = match uniform {
                Uniform::Texture(texture) => {
                    ready.textures.push((name.clone(), painter.resources.texture(&mut painter.gl, texture, true)));
                    continue;
                }
                Uniform::Bool(flag) => Value::Bool(*flag),
                Uniform::Int(number) => Value::Int(*number as i32),
                Uniform::Color(color) => Value::Vec4(color.linear()),
                Uniform::Floats(floats) => match floats.iter().map(|float| float.f32()).collect::<Vec<_>>()[..] {
                    [x] => Value::Float(x),
                    [x, y] => Value::Vec2(Vec2::new(x, y)),
                    [x, y, z] => Value::Vec3(Vec3::new(x, y, z)),
                    [x, y, z, w] => Value::Vec4(Vec4::new(x, y, z, w)),
                    ref matrix => Value::Mat4(Mat4::from_cols_slice(matrix)),
                },
            };
            ready.values.push((name.clone(), value));
        }
        ready
    }

    /// Entities that share a program must not see each other's values, so the rest go back to how they started.
    pub fn set(&self, painter: &Painter, program: &Program, shader: &Shader) {
        shader.uniforms.iter().for_each(|(name, _)| program.reset(name));
        for (name, value) in &self.values {
            program.set(name, *value);
        }
        for (name, texture) in &self.textures {
            program.set(name, painter.resources.sampled(texture));
        }
    }
}
