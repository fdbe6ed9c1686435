//! What every other layer needs: errors, checked values, and the only reader of a game's files.

mod archive;
mod builtin;
mod choice;
pub mod clock;
mod color;
mod diagnostic;
mod files;
mod laps;
mod location;
pub mod memory;
mod number;
mod output;
mod progress;
mod text;

pub use archive::{Archive, Manifest, PackedFile};
pub use builtin::{STARTER, builtin_files, bundled_games, read_builtin};
pub use choice::Choice;
pub(crate) use choice::choice;
pub use color::Color;
pub use diagnostic::{Diagnostic, Place, Result, Source, closest, surviving_panics};
pub(crate) use diagnostic::{bail, fault};
pub use files::{Files, Fingerprint, Root};
pub use laps::Laps;
pub use location::{Location, follow_links};
pub use number::{Amount, Fraction, Positive, Real, count, row_length};
pub use output::{replace_file, replace_file_with, write_numbered};
pub use progress::Loading;
pub use text::{decode_text, spliced};

/// A fingerprint of `value`, for telling contents apart without keeping them.
pub fn digest(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, value)
}
