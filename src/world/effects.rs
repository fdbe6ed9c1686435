//! What a step does to the world outside. Delivered once, after the whole step has succeeded.

use super::Saves;
use crate::base::Location;

#[derive(Default)]
pub struct Effects {
    pub printed: Vec<String>,
    pub saved: Saves,
    pub rumbles: Vec<Rumble>,
    pub ending: Option<Ending>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    Quit,
    /// Play this game, and then start again.
    Launch(Location),
}

#[derive(Clone, Copy)]
pub struct Rumble {
    /// With none, every pad.
    pub pad: Option<usize>,
    pub strength: f64,
    pub seconds: f64,
}
