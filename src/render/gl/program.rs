//! Shader programs and their uniforms.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::{Sampler, Texture};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Bool(bool),
    Int(i32),
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    /// Also sets a `vec3`.
    Vec4(Vec4),
    Vec4s(&'a [Vec4]),
    Mat3(Mat3),
    Mat4(Mat4),
    Texture(&'a Texture, &'a Sampler),
}

struct Uniform {
    location: i32,
    kind: u32,
    /// Each sampler has a unit of its own, since two kinds on one unit are an error even if neither is set.
    unit: u32,
    /// Its value before anything set it.
    initial: [f32; 16],
}

pub struct Program {
    name: u32,
    uniforms: FxHashMap<String, Uniform>,
}

/// Reads an info log or a name through `fetch(capacity, length, text)`.
fn fetched(fetch: impl FnOnce(i32, *mut i32, *mut gl::types::GLchar)) -> String {
    let (mut bytes, mut length) = ([0u8; 4096], 0);
    fetch(bytes.len() as i32, &mut length, bytes.as_mut_ptr().cast());
    String::from_utf8_lossy(&bytes[..length as usize]).into()
}

impl Program {
    /// On failure, returns the driver's log.
    pub fn link(vertex: &str, fragment: &str) -> Result<Self, String> {
        // SAFETY: each source is passed with its length, and `fetched` supplies the buffers and their sizes.
        unsafe {
            let mut program = Self { name: gl::CreateProgram(), uniforms: FxHashMap::default() };
            let mut succeeded = 0;
            for (stage, source) in [(gl::VERTEX_SHADER, vertex), (gl::FRAGMENT_SHADER, fragment)] {
                let shader = gl::CreateShader(stage);
                gl::ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as i32));
                gl::CompileShader(shader);
                gl::AttachShader(program.name, shader);
                // It lasts as long as the program.
                gl::DeleteShader(shader);
                gl::GetShaderiv(shader, gl::COMPILE_STATUS, &mut succeeded);
                if succeeded == 0 {
                    return Err(fetched(|size, length, text| gl::GetShaderInfoLog(shader, size, length, text)));
                }
            }
            for (name, location) in [c"position", c"normal", c"uv", c"vertex_color"].iter().zip(0..) {
                gl::BindAttribLocation(program.name, location, name.as_ptr());
            }
            gl::LinkProgram(program.name);
            gl::GetProgramiv(program.name, gl::LINK_STATUS, &mut succeeded);
            if succeeded == 0 {
                return Err(fetched(|size, length, text| gl::GetProgramInfoLog(program.name, size, length, text)));
            }
            program.find_uniforms();
            Ok(program)
        }
    }

    fn find_uniforms(&mut self) {
        self.bind();
        // SAFETY: each out-pointer has room for what is written, a matrix at most, and the name passed back ends in a zero.
        unsafe {
            let (mut count, mut size, mut kind, mut unit) = (0, 0, 0, 0);
            gl::GetProgramiv(self.name, gl::ACTIVE_UNIFORMS, &mut count);
            for index in 0..count as u32 {
                let name = fetched(|room, length, text| {
                    gl::GetActiveUniform(self.name, index, room, length, &mut size, &mut kind, text)
                });
                let location = gl::GetUniformLocation(self.name, format!("{name}\0").as_ptr().cast());
                if location < 0 {
                    continue;
                }
                let mut initial = [0.0; 16];
                gl::GetUniformfv(self.name, location, initial.as_mut_ptr());
                self.uniforms
                    .insert(name.trim_end_matches("[0]").to_owned(), Uniform { location, kind, unit, initial });
                // The runs of sampler types.
                if matches!(
                    kind,
                    gl::SAMPLER_1D..=gl::SAMPLER_2D_RECT_SHADOW
                        | gl::SAMPLER_1D_ARRAY..=gl::SAMPLER_CUBE_SHADOW
                        | gl::INT_SAMPLER_1D..=gl::UNSIGNED_INT_SAMPLER_BUFFER
                        | gl::SAMPLER_2D_MULTISAMPLE..=gl::UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY
                ) {
                    let units: Vec<i32> = (unit as i32..).take(size as usize).collect();
                    gl::Uniform1iv(location, size, units.as_ptr());
                    unit += size as u32;
                }
            }
        }
    }

    pub fn bind(&self) -> &Self {
        // SAFETY: it takes no pointers.
        unsafe { gl::UseProgram(self.name) };
        self
    }

    /// Puts a uniform of the bound program back to its initial value, or unbinds its texture.
    pub fn reset(&self, name: &str) {
        let Some(Uniform { kind, initial, unit, .. }) = self.uniforms.get(name) else { return };
        let value = match *kind {
            gl::BOOL => Value::Bool(initial[0] != 0.0),
            gl::INT => Value::Int(initial[0] as i32),
            gl::FLOAT => Value::Float(initial[0]),
            gl::FLOAT_VEC2 => Value::Vec2(Vec2::from_slice(initial)),
            gl::FLOAT_MAT3 => Value::Mat3(Mat3::from_cols_slice(initial)),
            gl::FLOAT_MAT4 => Value::Mat4(Mat4::from_cols_array(initial)),
            gl::SAMPLER_2D | gl::SAMPLER_CUBE => return Texture::unbind(*unit),
            _ => Value::Vec4(Vec4::from_slice(initial)),
        };
        self.set(name, value);
    }

    /// Sets a uniform of the bound program. One that the compiler dropped, or that an edit has retyped, is skipped.
    pub fn set(&self, name: &str, value: Value) -> &Self {
        let Some(&Uniform { location, kind, unit, .. }) = self.uniforms.get(name) else { return self };
        // SAFETY: each pointer is to as many floats as the call reads.
        unsafe {
            match (value, kind) {
                (Value::Bool(flag), gl::BOOL) => gl::Uniform1i(location, flag.into()),
                (Value::Int(number), gl::INT) => gl::Uniform1i(location, number),
                (Value::Int(number), gl::FLOAT) => gl::Uniform1f(location, number as f32),
                (Value::Float(number), gl::FLOAT) => gl::Uniform1f(location, number),
                (Value::Vec2(v), gl::FLOAT_VEC2) => gl::Uniform2f(location, v.x, v.y),
                (Value::Vec3(v), gl::FLOAT_VEC3) => gl::Uniform3f(location, v.x, v.y, v.z),
                (Value::Vec4(v), gl::FLOAT_VEC3) => gl::Uniform3f(location, v.x, v.y, v.z),
                (Value::Vec4(v), gl::FLOAT_VEC4) => gl::Uniform4f(location, v.x, v.y, v.z, v.w),
                (Value::Vec4s(list), gl::FLOAT_VEC4) => {
                    gl::Uniform4fv(location, list.len() as i32, list.as_ptr().cast())
                }
                (Value::Mat3(m), gl::FLOAT_MAT3) => {
                    gl::UniformMatrix3fv(location, 1, gl::FALSE, m.to_cols_array().as_ptr())
                }
                (Value::Mat4(m), gl::FLOAT_MAT4) => {
                    gl::UniformMatrix4fv(location, 1, gl::FALSE, m.to_cols_array().as_ptr())
                }
                (Value::Texture(texture, sampler), _) => texture.bind(unit, sampler),
                (Value::Mat4(m), gl::FLOAT_MAT3) => return self.set(name, Value::Mat3(Mat3::from_mat4(m))),
                _ => {}
            }
        }
        self
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: it takes no pointers.
        unsafe { gl::DeleteProgram(self.name) }
    }
}
