//! Tests of the real binary, in one executable so that they link once.

mod awkward;
mod check;
mod command_line;
mod errors;
mod files;
mod fuzz;
mod gamepads;
mod grading;
mod limits;
mod live_editors;
mod live_edits;
mod live_mistakes;
mod live_scenes;
mod lsp;
mod manual;
mod mishaps;
mod models;
mod recordings;
mod reference;
mod saves;
mod sharing;
mod sound;
mod support;
mod test_runner;
mod timeline;
mod window;
