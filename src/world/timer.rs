//! Timers are entities, so scenes, handles and live edits treat them like everything else.

use std::sync::Arc;

use super::merge::properties;
use super::{Entity, STEP, World};
use crate::base::Amount;

properties!(Timer { seconds: Amount = Amount(0.0), repeats: bool = false, elapsed: f64 = 0.0 });

impl World {
    pub(super) fn tick_timers(&mut self) -> Vec<Entity> {
        let mut due = Vec::new();
        if self.timers.is_empty() {
            return due;
        }
        for (entity, timer) in Arc::make_mut(&mut self.timers) {
            timer.elapsed += STEP;
            // Sixty steps add up to a hair under one second.
            if timer.elapsed >= *timer.seconds - 1e-7 {
                timer.elapsed = (timer.elapsed - *timer.seconds).min(STEP);
                due.push(*entity);
            }
        }
        due
    }
}
