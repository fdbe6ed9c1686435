//! What a step does to the world outside. Delivered once, after the whole step has succeeded.

use super::Saves;

#[derive(Default)]
pub struct Effects {
    pub printed: Vec<String>,
    pub saved: Saves,
    pub quit: bool,
}
