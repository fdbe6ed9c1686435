//! Sandlot runs 3D games written as Rhai scripts. What matters, in order:
//!
//! 1. A mistake never ends the game in progress and never loses data.
//! 2. What you save is what you see.
//! 3. The same inputs give the same game. Rewind and tests rest on this.
//! 4. The short way to write a thing is the fast way.
//! 5. The defaults look good.
//!
//! `docs/architecture.md` says how the modules fit together.
#![deny(unsafe_code)]

pub mod assets;
pub mod audio;
pub mod base;
pub mod cli;
pub mod game;
pub mod host;
pub mod overlay;
pub mod render;
pub mod script;
pub mod tools;
pub mod world;
