//! What a step does to the world outside. Delivered once, after the whole step has succeeded.

use super::Saves;

#[derive(Default)]
pub struct Effects {
    pub printed: Vec<String>,
    pub saved: Saves,
    pub rumbles: Vec<Rumble>,
    pub quit: bool,
}

#[derive(Clone, Copy)]
pub struct Rumble {
    /// With none, every pad.
    pub pad: Option<usize>,
    pub strength: f64,
    pub seconds: f64,
}
