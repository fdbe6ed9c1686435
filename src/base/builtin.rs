//! The files embedded in the binary.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

#[derive(Embed)]
#[folder = "fonts"]
struct Fonts;

#[derive(Embed)]
#[folder = "scripts"]
struct Scripts;

#[derive(Embed)]
#[folder = "shaders"]
struct Shaders;

/// Reads an embedded file by its path in the repository, such as `fonts/DejaVuSans.ttf`.
pub fn read_builtin(path: &str) -> Option<Cow<'static, [u8]>> {
    let file = match path.split_once('/')? {
        ("assets", rest) => Assets::get(rest),
        ("fonts", rest) => Fonts::get(rest),
        ("scripts", rest) => Scripts::get(rest),
        ("shaders", rest) => Shaders::get(rest),
        _ => None,
    };
    file.map(|file| file.data)
}

/// The names of the games that come with Sandlot.
pub fn bundled_games() -> Vec<String> {
    Scripts::iter().filter_map(|path| path.strip_suffix("/main.rhai").map(str::to_owned)).collect()
}
