//! The shader programs that have been built, and the last good versions of scripts' own.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::gl::Program;
use super::glsl::{Defines, Recipe, build};
use crate::assets::{Hook, Shader, ShaderCode};
use crate::base::{Diagnostic, Result, digest};

const MOST_REMEMBERED: usize = 256;

/// A program, and the user's shader that it lives as long as.
type Built = (Result<Rc<Program>>, Option<std::sync::Weak<Shader>>);

#[derive(Default)]
pub struct Programs {
    built: FxHashMap<u64, Built>,
    /// Scripts' shaders that have compiled, newest last.
    good: VecDeque<Arc<Shader>>,
    error: Option<Diagnostic>,
}

impl Programs {
    pub fn begin_frame(&mut self) {
        self.error = None;
        self.built.retain(|_, (_, shader)| shader.as_ref().is_none_or(|shader| shader.strong_count() > 0));
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    pub fn report(&mut self, error: &Diagnostic) {
        self.error.get_or_insert_with(|| error.clone());
    }

    /// One of Sandlot's own programs, bound.
    pub fn own(&mut self, recipe: Recipe, defines: Defines) -> Rc<Program> {
        self.get(recipe, defines, None).unwrap_or_else(|error| panic!("a built-in shader does not compile: {error}"))
    }

    /// A program with a script's code in it, bound.
    pub fn get(&mut self, recipe: Recipe, defines: Defines, shader: Option<&Arc<Shader>>) -> Result<Rc<Program>> {
        let is_whole = shader.is_some_and(|shader| matches!(shader.code, ShaderCode::Program { .. }));
        let mut key = rustc_hash::FxHasher::default();
        defines.iter().for_each(|(_, value)| std::hash::Hasher::write_u8(&mut key, *value));
        let key = digest(((!is_whole).then_some((recipe, std::hash::Hasher::finish(&key))), shader));
        let build = || (build(recipe, defines, shader.map(Arc::as_ref)).map(Rc::new), shader.map(Arc::downgrade));
        let (program, user) = self.built.entry(key).or_insert_with(build);
        // Code that is written in `draw` is a new value in every step.
        *user = shader.map(Arc::downgrade);
        program.clone().inspect(|program| {
            program.bind();
        })
    }

    /// `shader` if it compiles. Otherwise the error, and the last version of it that did.
    pub fn vet(
        &mut self,
        recipe: Recipe,
        defines: Defines,
        shader: &Arc<Shader>,
    ) -> (Option<Arc<Shader>>, Option<Diagnostic>) {
        let error = self.get(recipe, defines, Some(shader)).err();
        if error.is_some() {
            return (self.good.iter().rfind(|earlier| is_version_of(shader, earlier)).cloned(), error);
        }
        self.good.retain(|earlier| earlier != shader);
        self.good.push_back(shader.clone());
        self.good.drain(..self.good.len().saturating_sub(MOST_REMEMBERED));
        (Some(shader.clone()), None)
    }
}

/// Code in a script has no file to be known by, so it goes by likeness.
fn is_version_of(shader: &Shader, earlier: &Shader) -> bool {
    let is_alike = match (&shader.code, &earlier.code) {
        (ShaderCode::Snippet(new), ShaderCode::Snippet(old)) if shader.files.is_empty() => {
            strsim::sorensen_dice(&new.text, &old.text) > 0.75
        }
        _ => true,
    };
    shader.files == earlier.files && shader.has(Hook::Effect) == earlier.has(Hook::Effect) && is_alike
}
