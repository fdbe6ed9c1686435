//! A stopwatch for the profiler.

use std::time::{Duration, Instant};

/// The time spent on each part of some work, summed over its runs.
#[derive(Clone, Default)]
pub struct Laps {
    since: Option<Instant>,
    runs: u32,
    spent: Vec<(&'static str, Duration)>,
}

impl Laps {
    pub fn begin(&mut self) {
        (self.since, self.runs) = (Some(Instant::now()), self.runs + 1);
    }

    /// Counts the time since the last call towards `part`.
    pub fn lap(&mut self, part: &'static str) {
        let now = Instant::now();
        let spent = self.since.replace(now).map_or(Duration::ZERO, |since| now - since);
        match self.spent.iter_mut().find(|(name, _)| *name == part) {
            Some((_, total)) => *total += spent,
            None => self.spent.push((part, spent)),
        }
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// Each part's milliseconds in an average run.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.spent.iter().map(|(part, total)| (*part, total.as_secs_f64() * 1e3 / f64::from(self.runs.max(1))))
    }
}
