//! Gamepads and joysticks. Every button, trigger and direction of a stick is a control that reads from 0 to 1.

use std::sync::{Arc, LazyLock};

use glam::DVec2;

/// The buttons are in SDL's order.
#[rustfmt::skip]
const STANDARD: [&str; 25] = [
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
    "up", "down", "left", "right", "left_trigger", "right_trigger",
    "left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down",
    "right_stick_left", "right_stick_right", "right_stick_up", "right_stick_down",
];

/// After the standard ones come a plain joystick's further axes, and its buttons by number.
pub static PAD_CONTROLS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let axes = (4..Pad::AXES).flat_map(|axis| ["minus", "plus"].map(|side| format!("axis_{axis}_{side}")));
    STANDARD
        .map(str::to_owned)
        .into_iter()
        .chain(axes)
        .chain((0..Pad::BUTTONS).map(|button| format!("button_{button}")))
        .collect()
});

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pad {
    pub name: Arc<str>,
    values: Vec<u8>,
    pub(super) down: u64,
    pub(super) pressed: u64,
    pub(super) released: u64,
    /// It stays for one more step, so that the game sees its buttons come up.
    pub(super) is_unplugged: bool,
}

impl Pad {
    const CONTROLS: usize = 64;
    pub const MOST: usize = 8;
    pub const AXES: usize = 8;
    pub const BUTTONS: usize = 31;
    pub const DPAD: usize = 11;
    pub const TRIGGERS: usize = 15;
    const FIRST_AXIS: usize = 17;
    pub const FIRST_NUMBERED: usize = Self::FIRST_AXIS + 2 * Self::AXES;

    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            values: vec![0; Self::CONTROLS],
            down: 0,
            pressed: 0,
            released: 0,
            is_unplugged: false,
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.values.len() == Self::CONTROLS
    }

    /// The controls that differ from how they were `before`, by name, with each value that they have had since.
    pub fn changes(&self, before: Option<&Self>) -> Vec<(&'static str, f64)> {
        let changes = PAD_CONTROLS.iter().enumerate().flat_map(|(control, name)| {
            let (was, is_tapped) =
                (before.map_or(0.0, |pad| pad.raw(control)), (self.pressed & !self.down) >> control & 1 == 1);
            let values = [is_tapped.then_some(1.0), Some(self.raw(control)).filter(|now| *now != was || is_tapped)];
            values.into_iter().flatten().map(|value| (name.as_str(), value))
        });
        changes.collect()
    }

    pub fn unplug(&mut self) {
        (0..self.values.len()).for_each(|control| self.set(control, 0.0));
        self.is_unplugged = true;
    }

    pub fn set(&mut self, control: usize, value: f64) {
        let (bit, was_down) = (1 << control, self.down >> control & 1 == 1);
        self.values[control] = (value * 255.0).round() as u8;
        // The gap between the two keeps a stick that trembles at half way from pressing again and again.
        if !was_down && value >= 0.5 {
            (self.down, self.pressed) = (self.down | bit, self.pressed | bit);
        } else if was_down && value < 0.4 {
            (self.down, self.released) = (self.down & !bit, self.released | bit);
        }
    }

    /// From -1 to 1. The first four axes are the two sticks, with right and down positive.
    pub fn set_axis(&mut self, axis: usize, value: f64) {
        if axis < Self::AXES {
            self.set(Self::FIRST_AXIS + 2 * axis, -value.min(0.0));
            self.set(Self::FIRST_AXIS + 2 * axis + 1, value.max(0.0));
        }
    }

    fn raw(&self, control: usize) -> f64 {
        f64::from(self.values[control]) / 255.0
    }

    /// With right and down positive, and a round dead zone, past which it rises smoothly from 0.
    pub fn stick(&self, stick: usize, dead_zone: f64) -> DVec2 {
        let axis = |axis: usize| self.raw(Self::FIRST_AXIS + 2 * axis + 1) - self.raw(Self::FIRST_AXIS + 2 * axis);
        let raw = DVec2::new(axis(2 * stick), axis(2 * stick + 1));
        raw.normalize_or_zero() * beyond(raw.length(), dead_zone)
    }

    pub fn value(&self, control: usize, dead_zone: f64) -> f64 {
        match control.checked_sub(Self::FIRST_AXIS).filter(|half| *half < 8) {
            Some(half) => {
                (self.stick(half / 4, dead_zone)[half / 2 % 2] * if half % 2 == 0 { -1.0 } else { 1.0 }).max(0.0)
            }
            None if self.pressed >> control & 1 == 1 && self.values[control] == 0 => 1.0,
            None => beyond(self.raw(control), dead_zone),
        }
    }
}

fn beyond(value: f64, dead_zone: f64) -> f64 {
    ((value - dead_zone) / (1.0 - dead_zone).max(1e-6)).clamp(0.0, 1.0)
}
