//! How one test went, as plain data for reports.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::{Location, Result};

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub file: String,
    /// Empty when the file did not compile, so that its tests are unknown.
    pub name: String,
    pub time: Duration,
    pub fault: Option<Fault>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fault {
    pub message: String,
    /// With its source line and notes.
    pub in_full: String,
}

impl Outcome {
    pub fn new(file: &Location, name: &str, time: Duration, result: Result<()>) -> Self {
        let fault = result.err().map(|error| Fault { message: error.message.clone(), in_full: error.to_string() });
        Self { file: file.to_string(), name: name.to_owned(), time, fault }
    }

    pub fn label(&self) -> String {
        if self.name.is_empty() { self.file.clone() } else { format!("{}::{}", self.file, self.name) }
    }

    pub fn show(&self) {
        let verdict = if self.fault.is_none() { "ok" } else { "FAILED" };
        crate::host::print_lines(&[format!("test {} ... {verdict}", self.label())]);
        self.fault.iter().for_each(|fault| eprintln!("{}\n", fault.in_full));
    }
}

/// Spells out the characters that XML forbids or a terminal obeys.
pub fn printable(text: &str) -> String {
    let is_plain = |c: char| c == '\n' || !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { c.escape_default().to_string() }).collect()
}
