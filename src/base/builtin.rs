//! The files embedded in the binary, and those of the game that is packed with it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rust_embed::Embed;

use super::archive::mounted;

/// The folder in `scripts/` that `sandlot new` copies. It is not offered as a game.
pub const STARTER: &str = "starter";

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
    if let Some(bytes) = mounted().and_then(|archive| archive.read(path)) {
        return Some(bytes.into());
    }
    // A debug build reads the checkout, where these would lead elsewhere.
    if path.split('/').any(|part| matches!(part, "" | "..")) {
        return None;
    }
    let file = match path.split_once('/')? {
        ("assets", rest) => Assets::get(rest),
        ("fonts", rest) => Fonts::get(rest),
        ("scripts", rest) => Scripts::get(rest),
        ("shaders", rest) => Shaders::get(rest),
        _ => None,
    };
    file.map(|file| file.data)
}

pub(super) fn has_builtin(path: &str) -> bool {
    mounted().is_some_and(|archive| archive.has(path)) || read_builtin(path).is_some()
}

/// Every path that [`read_builtin`] knows.
pub fn builtin_files() -> BTreeSet<String> {
    let mut paths: BTreeSet<String> = mounted().into_iter().flat_map(|archive| archive.paths().cloned()).collect();
    paths.extend(Assets::iter().map(|path| format!("assets/{path}")));
    paths.extend(Fonts::iter().map(|path| format!("fonts/{path}")));
    paths.extend(Scripts::iter().map(|path| format!("scripts/{path}")));
    paths.extend(Shaders::iter().map(|path| format!("shaders/{path}")));
    paths
}

/// The names of the games that come with Sandlot.
pub fn bundled_games() -> Vec<String> {
    let games = Scripts::iter().filter_map(|path| path.strip_suffix("/main.rhai").map(str::to_owned));
    games.filter(|name| name != STARTER).collect()
}
