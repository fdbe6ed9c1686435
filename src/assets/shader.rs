//! A user's GLSL: which hooks it fills in and which uniforms it declares. The driver compiles it.

use std::ops::Range;
use std::sync::Arc;

use super::identified;
use crate::base::{Choice, Diagnostic, Location, Place, Result, Source, choice, digest, fault};

choice!(
    /// A function that a snippet can define.
    Hook, "shader function" { Surface = "surface", Vertex = "vertex", Effect = "effect" }
);
choice!(UniformType, "uniform type" {
    Float = "float", Int = "int", Bool = "bool", Vec2 = "vec2", Vec3 = "vec3", Vec4 = "vec4", Mat3 = "mat3", Mat4 = "mat4",
    Texture = "sampler2D", CubeMap = "samplerCube",
});

pub enum ShaderCode {
    Snippet(Arc<Source>),
    Program { vertex: Arc<Source>, fragment: Arc<Source> },
}

pub struct Shader {
    pub id: u64,
    pub code: ShaderCode,
    /// Empty for code written in a script.
    pub files: Vec<Location>,
    pub uniforms: Vec<(String, UniformType)>,
    /// Where each hook's definition stands in a snippet.
    pub hooks: Vec<(Hook, Range<usize>)>,
}
identified!(Shader);

impl Shader {
    pub fn snippet(source: Arc<Source>, files: Vec<Location>) -> Result<Self> {
        let code = without_comments(&source.text);
        let hooks: Vec<_> =
            Hook::ALL.iter().filter_map(|(name, hook)| Some((*hook, definition(&code, name)?))).collect();
        if hooks.is_empty() {
            let error = fault!("the shader defines none of `surface`, `vertex` and `effect`")
                .with_note("start with `void surface(inout Surface s) { ... }`")
                .with_note("for a whole program, give two files: load_shader(\"a.vert\", \"a.frag\")");
            return Err(if files.is_empty() { error } else { error.at(Place::line(&source, 1)) });
        }
        Ok(Self { id: digest(&source), uniforms: uniforms(&code), code: ShaderCode::Snippet(source), files, hooks })
    }

    pub fn program(vertex: Arc<Source>, fragment: Arc<Source>, files: Vec<Location>) -> Self {
        let uniforms = [&vertex, &fragment].iter().flat_map(|stage| uniforms(&without_comments(&stage.text))).collect();
        let id = digest((&vertex, &fragment));
        Self { id, code: ShaderCode::Program { vertex, fragment }, files, uniforms, hooks: Vec::new() }
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.iter().any(|(defined, _)| *defined == hook)
    }

    /// Whether it can change which pixels a mesh covers, and so its shadow.
    pub fn shapes_outline(&self) -> bool {
        self.has(Hook::Vertex) || self.mentions("discard")
    }

    /// Whether it is a snippet that has this word, and so may use that feature.
    pub fn mentions(&self, word: &str) -> bool {
        matches!(&self.code, ShaderCode::Snippet(source) if source.text.contains(word))
    }

    /// Whether vertices can end up outside the mesh's bounds.
    pub fn moves_vertices(&self) -> bool {
        self.has(Hook::Vertex) || matches!(self.code, ShaderCode::Program { .. })
    }

    pub fn uniform_type(&self, name: &str) -> Result<UniformType> {
        let found = self.uniforms.iter().find(|(declared, _)| declared == name);
        found.map(|(_, kind)| *kind).ok_or_else(|| {
            let declared = self.uniforms.iter().map(|(name, _)| name.as_str());
            let types: Vec<&str> = UniformType::ALL.iter().map(|(name, _)| *name).collect();
            Diagnostic::unknown(format!("the shader has no uniform `{name}` that a script can set"), name, declared)
                .with_note(format!("arrays cannot be set, nor any type but these: {}", types.join(", ")))
        })
    }
}

/// The same text with spaces for the bytes of comments, so that offsets still hold.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(start) = rest.as_bytes().windows(2).position(|pair| matches!(pair, b"//" | b"/*")) {
        let closer = if rest[start..].starts_with("//") { "\n" } else { "*/" };
        let end = rest[start + 2..].find(closer).map_or(rest.len(), |at| start + 2 + at + closer.len());
        code.extend([&rest[..start], &" ".repeat(end - start)]);
        rest = &rest[end..];
    }
    code + rest
}

/// From a function's return type to its closing brace, or to the end where that is missing.
fn definition(code: &str, name: &str) -> Option<Range<usize>> {
    let start = code.match_indices(name).find_map(|(at, _)| {
        let before = code[..at].trim_end();
        let declared = before.len() < at && (before.ends_with("void") || before.ends_with("vec4"));
        (declared && code[at + name.len()..].trim_start().starts_with('(')).then(|| before.len() - 4)
    })?;
    let mut depth = 0;
    let length = code[start..].find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == '}' && depth == 0
    });
    Some(start..length.map_or(code.len(), |length| start + length + 1))
}

fn uniforms(code: &str) -> Vec<(String, UniformType)> {
    let mut found = Vec::new();
    for declaration in code.split("uniform").skip(1).filter(|rest| rest.starts_with(char::is_whitespace)) {
        // Splitting at the brackets leaves the arguments of any initial value in the odd pieces.
        let outside: String = declaration.split(';').next().unwrap_or("").split(['(', ')']).step_by(2).collect();
        let mut names = outside.split(',').map(|item| item.split('=').next().unwrap_or("").split_whitespace());
        let mut first = names.next().into_iter().flatten();
        let Some(kind) = first.find_map(|word| UniformType::parse(word).ok()) else { continue };
        found.extend(first.chain(names.flatten()).filter(|name| !name.contains('[')).map(|name| (name.into(), kind)));
    }
    found
}
