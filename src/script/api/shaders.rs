//! A script's own GLSL.

use std::sync::Arc;

use glam::{DMat4, DVec2, DVec3};
use rhai::{Dynamic, ImmutableString, Map};

use crate::assets::{Shader, Texture};
use crate::base::{Color, Real, Result, Source};
use crate::script::convert::{Ret, mismatch};
use crate::script::{Api, Arg, Live};
use crate::world::material::Material;
use crate::world::{Uniform, Uniforms};

pub fn declare(api: &mut Api) {
    api.function(
        "load_shader(path)",
        "Reads a snippet that defines `surface`, `vertex` or both, or `effect`. See [shaders](shaders.md).",
        r#"load_shader("builtin:shaders/effects/vignette.glsl")"#,
        |live: &mut Live, path: ImmutableString| live.library.snippet(&live.locate(&path)),
    );
    api.function(
        "load_shader(vertex_path, fragment_path)",
        "Reads a whole program.",
        r#"load_shader("builtin:scripts/examples/toon.vert", "builtin:scripts/examples/toon.frag")"#,
        |live: &mut Live, vertex: ImmutableString, fragment: ImmutableString| {
            live.library.program(&live.locate(&vertex), &live.locate(&fragment))
        },
    );
    api.function(
        "shader(code)",
        "A snippet written in the script.",
        r#"shader("void surface(inout Surface s) { s.color.rgb = s.normal; }")"#,
        |code: ImmutableString| {
            Shader::snippet(Arc::new(Source { name: "shader(...)".into(), text: code.into() }), Vec::new())
                .map(Arc::new)
        },
    );
    api.field(
        [
            "entity.shader",
            r#"e.shader = shader("void vertex(inout Vertex v) { v.pos.y += sin(time); }")"#,
            "Its own shader, or `()`.",
        ],
        |material: &Material| material.shader.clone(),
        Material::set_shader,
    );
    api.field(
        [
            "entity.uniforms",
            r#"e.shader = shader("uniform float heat; void surface(inout Surface s) { s.emission.r = heat; }"); e.uniforms.heat = 1"#,
            "A map of values for its shader: numbers, bools, vectors, colours, matrices and textures. Four numbers make a `vec4`.",
        ],
        |material: &Material| material.uniforms.clone(),
        |material, uniforms: Uniforms| uniforms.checked(material.shader.as_deref()).map(|checked| material.uniforms = checked),
    );
    api.function(
        "effect(shader, uniforms?)",
        "Runs a full-screen effect on this step's picture, under the HUD. Several run in order.",
        r#"effect(load_shader("builtin:shaders/effects/vignette.glsl"), #{ strength: 0.8 })"#,
        |live: &mut Live, shader: Arc<Shader>, uniforms: Option<Uniforms>| {
            live.world.sketch_mut().add_effect(shader, uniforms.unwrap_or_default())
        },
    );
}

impl Arg for Uniform {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let floats = |floats: &[f64]| Self::Floats(floats.iter().copied().map(Real).collect());
        Ok(match value {
            _ if let Ok(flag) = value.as_bool() => Self::Bool(flag),
            _ if let Ok(number) = value.as_int() => Self::Int(number),
            _ if value.is_float() => floats(&[f64::from_script(value)?]),
            _ if value.is_array() => Self::Floats(Vec::from_script(value)?),
            _ if value.is::<DVec2>() => floats(&DVec2::from_script(value)?.to_array()),
            _ if value.is::<DVec3>() => floats(&DVec3::from_script(value)?.to_array()),
            _ if value.is::<DMat4>() => floats(&DMat4::from_script(value)?.to_cols_array()),
            _ if value.is::<Color>() || value.is_string() => Self::Color(Color::from_script(value)?),
            _ if value.is::<Texture>() => Self::Texture(Texture::from_script(value)?),
            _ => return Err(mismatch("a number, bool, vector, colour, matrix or texture", value)),
        })
    }
}

impl Ret for Uniform {
    fn into_script(self) -> Result<Dynamic> {
        match self {
            Self::Bool(flag) => flag.into_script(),
            Self::Int(number) => number.into_script(),
            Self::Color(color) => color.into_script(),
            Self::Texture(texture) => texture.into_script(),
            Self::Floats(floats) => match floats.iter().map(|float| **float).collect::<Vec<f64>>() {
                floats if floats.len() == 1 => floats[0].into_script(),
                floats if floats.len() == 2 => DVec2::from_slice(&floats).into_script(),
                floats if floats.len() == 3 => DVec3::from_slice(&floats).into_script(),
                floats if floats.len() == 16 => DMat4::from_cols_slice(&floats).into_script(),
                floats => floats.into_script(),
            },
        }
    }
}

impl Arg for Uniforms {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let entries = Map::from_script(value)?.into_iter().map(|(name, mut value)| {
            Ok((name.as_str().into(), Uniform::from_script(&mut value).map_err(|error| error.for_value(&name))?))
        });
        entries.collect::<Result<_>>().map(Self)
    }
}

impl Ret for Uniforms {
    fn into_script(self) -> Result<Dynamic> {
        let entries = self.0.into_iter().map(|(name, value)| Ok(((*name).into(), value.into_script()?)));
        entries.collect::<Result<Map>>().into_script()
    }
}
