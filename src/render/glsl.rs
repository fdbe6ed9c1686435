//! Joins the GLSL in `shaders/` with a script's own, and traces the driver's complaints back to that.

use std::sync::Arc;

use super::gl::Program;
use crate::assets::{Hook, Shader, ShaderCode};
use crate::base::{Diagnostic, Place, Result, Source, decode_text, fault, read_builtin};

/// A user's lines are numbered from a multiple of this. Drivers disagree on `#line`'s file number, but not on lines.
const LINES_PER_FILE: usize = 100_000;

/// Declarations that people bring from other tools, and that a snippet already has.
const SUPPLIED: [&str; 4] =
    ["uniform float time;", "uniform sampler2D scene;", "uniform vec2 screen_size;", "uniform vec3 camera_pos;"];

/// The files of a program: a part for both stages, then each stage's own.
#[derive(Clone, Copy, Hash)]
pub struct Recipe {
    pub common: Option<&'static str>,
    pub vertex: &'static str,
    pub fragment: &'static str,
}

pub type Defines<'a> = &'a [(&'static str, u8)];

fn own_source(name: &str) -> String {
    decode_text(&read_builtin(&format!("shaders/{name}")).expect("the built-in shaders are embedded"))
}

/// A whole program's stage, with its lines renumbered.
fn whole_stage(source: &Source, file: usize) -> String {
    let version = source.text.lines().find(|line| line.trim_start().starts_with("#version"));
    let code = version.map_or(source.text.clone(), |version| source.text.replacen(version, "", 1));
    format!("{}\n#line {}\n{code}\n", version.unwrap_or("#version 330 core"), file * LINES_PER_FILE + 1)
}

/// A snippet for one stage. The other stage's hook is left out, as it may use what only that stage has.
fn snippet_stage(shader: &Shader, source: &Source, is_vertex: bool) -> String {
    let mut code = source.text.clone();
    for (_, span) in shader.hooks.iter().filter(|(hook, _)| (*hook == Hook::Vertex) != is_vertex) {
        let blank: String =
            source.text[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        code.replace_range(span.clone(), &blank);
    }
    let code = SUPPLIED.iter().fold(code.replace("#version", "//"), |code, supplied| code.replace(supplied, ""));
    format!("#line {}\n{code}\n#line 1\n", LINES_PER_FILE + 1)
}

pub fn build(recipe: Recipe, defines: Defines, shader: Option<&Shader>) -> Result<Program> {
    let (stages, sources) = match shader.map(|shader| (shader, &shader.code)) {
        Some((_, ShaderCode::Program { vertex, fragment })) => {
            ([whole_stage(vertex, 1), whole_stage(fragment, 2)], vec![vertex, fragment])
        }
        other => {
            let snippet =
                other.and_then(
                    |(shader, code)| if let ShaderCode::Snippet(source) = code { Some((shader, source)) } else { None },
                );
            let defines: String = defines.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
            let common = ["view.glsl", "relay.glsl", "air.glsl"]
                .into_iter()
                .chain(recipe.common)
                .map(own_source)
                .collect::<String>();
            let stage = |name: &str, file: &str| {
                let is_vertex = name == "VERTEX";
                let wanted = snippet.filter(|(shader, _)| !is_vertex || shader.has(Hook::Vertex));
                let code = wanted.map_or(String::new(), |(shader, source)| snippet_stage(shader, source, is_vertex));
                format!("#version 330 core\n#define {name}\n{defines}{common}{code}{}", own_source(file))
            };
            (
                [stage("VERTEX", recipe.vertex), stage("FRAGMENT", recipe.fragment)],
                snippet.map(|(_, source)| source).into_iter().collect(),
            )
        }
    };
    Program::link(&stages[0], &stages[1]).map_err(|log| explain(&log, &sources))
}

/// Finds the user's file and line in a driver's log: `0:12(5): error: ...`, `0(12) : error ...` or `ERROR: 0:12: ...`.
fn explain(log: &str, sources: &[&Arc<Source>]) -> Diagnostic {
    let complaint = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log).trim();
    let mut numbers = complaint.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    let number = numbers.nth(1).filter(|number| *number > LINES_PER_FILE);
    let after_number = number.and_then(|number| complaint.split_once(&number.to_string())).map(|(_, rest)| rest);
    let message =
        after_number.map_or(complaint, |rest| rest.trim_start_matches(|c: char| !c.is_alphabetic() && c != '\''));
    let message = message.split_once("error: ").map_or(message, |(_, rest)| rest);
    let error = fault!("the shader does not compile: {}", message.replace('\'', "`"));
    // With no line of the user's, the fault is an unclosed brace or a mismatch between stages.
    let place =
        number.and_then(|number| Some(Place::line(sources.get(number / LINES_PER_FILE - 1)?, number % LINES_PER_FILE)));
    let last_line = || sources.last().map(|source| Place::line(source, source.text.trim_end().lines().count()));
    place.or_else(last_line).into_iter().fold(error, Diagnostic::at)
}
