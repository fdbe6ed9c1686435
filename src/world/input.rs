//! Everything from outside that a script can see during one step.

use std::ops::{BitAnd, BitOr, Not};
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Control, Pad};
use crate::base::{Diagnostic, Result};

/// A set of keys and mouse buttons. Keys are named by their place on a US keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Keys(u128);

impl From<Keys> for String {
    fn from(keys: Keys) -> Self {
        keys.each().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Keys {
    type Error = Diagnostic;

    fn try_from(names: String) -> Result<Self> {
        names.split_whitespace().try_fold(Self::default(), |all, name| Ok(all | Self::named(name)?))
    }
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "mouse_left", "mouse_right", "mouse_middle", "left_shift", "right_shift", "left_ctrl", "right_ctrl", "left_alt",
    "right_alt", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t",
    "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "f1", "f2", "f3", "f4", "f5",
    "space", "enter", "escape", "tab", "backspace", "delete", "insert", "home", "end", "page_up", "page_down", "up",
    "down", "left", "right", "caps_lock", "-", "=", "[", "]", "\\", ";", "'", "`", ",", ".", "/", "keypad_0",
    "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
    "keypad_+", "keypad_-", "keypad_*", "keypad_/", "keypad_.", "keypad_enter",
];

/// Names that stand for either of two keys.
const PAIRS: [(&str, Keys); 3] = [("shift", Keys::SHIFT), ("ctrl", Keys(0b11 << 5)), ("alt", Keys(0b11 << 7))];

impl Keys {
    pub const MOUSE_LEFT: Self = Self(1);
    pub const SHIFT: Self = Self(0b11 << 3);

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().copied().chain(PAIRS.map(|(name, _)| name))
    }

    /// Those in the set, one at a time.
    pub fn each(self) -> impl Iterator<Item = (&'static str, Self)> {
        NAMES.iter().zip(0..).map(|(name, bit)| (*name, Self(1 << bit))).filter(move |(_, key)| self.meets(*key))
    }

    pub fn find(name: &str) -> Option<Self> {
        let single = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|bit| Self(1 << bit));
        single.or_else(|| PAIRS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, keys)| *keys))
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| {
            let error = Diagnostic::unknown(format!("there is no key `{name}`"), name, Self::names());
            match &*name.to_lowercase() {
                "return" => error.with_hint("did you mean `enter`?"),
                " " => error.with_hint("did you mean `space`?"),
                "control" => error.with_hint("did you mean `ctrl`?"),
                "f6" | "f7" | "f8" | "f9" | "f10" | "f11" | "f12" => error.with_hint("F6 to F12 belong to Sandlot"),
                _ => error,
            }
        })
    }

    pub fn mouse_button(name: &str) -> Result<Self> {
        Self::find(&format!("mouse_{name}")).ok_or_else(|| {
            Diagnostic::unknown(format!("there is no mouse button `{name}`"), name, ["left", "right", "middle"])
        })
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Keys {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Keys {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restart {
    Scene,
    Game,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub down: Keys,
    /// Kept apart from `down`, so that a tap shorter than a step is not lost.
    pub pressed: Keys,
    pub released: Keys,
    pub mouse: DVec2,
    pub mouse_delta: DVec2,
    /// Notches, away from the user.
    pub wheel: f64,
    /// What was typed, in the user's layout.
    pub typed: String,
    /// The absolute path of a file that was dropped on the window.
    pub dropped: Option<Arc<str>>,
    /// By number. One that is unplugged leaves a gap.
    pub pads: Vec<Option<Pad>>,
    /// What is printed on the keys, where that is not their name.
    pub labels: Arc<Vec<(Keys, String)>>,
    pub screen: DVec2,
    pub fps: u16,
    /// The player asked for this in place of an ordinary step.
    pub restart: Option<Restart>,
}

impl Input {
    /// Of the screen.
    pub const LONGEST_SIDE: usize = 8192;

    pub fn new(screen: DVec2) -> Self {
        let (none, still) = (Keys::default(), DVec2::ZERO);
        Self {
            down: none,
            pressed: none,
            released: none,
            mouse: screen / 2.0,
            mouse_delta: still,
            wheel: 0.0,
            typed: String::new(),
            dropped: None,
            pads: Vec::new(),
            labels: Arc::default(),
            screen,
            fps: 60,
            restart: None,
        }
    }

    /// Whether devices could have given it, which one read from a file may not be.
    pub fn is_possible(&self) -> bool {
        let is_sane = [self.mouse, self.mouse_delta, self.screen, DVec2::splat(self.wheel)]
            .iter()
            .all(|v| v.abs().max_element() < 1e9);
        is_sane
            && self.screen.min_element() >= 1.0
            && self.pads.len() <= Pad::MOST
            && self.pads.iter().flatten().all(Pad::is_whole)
    }

    pub fn press(&mut self, keys: Keys) {
        self.pressed = self.pressed | keys & !self.down;
        self.down = self.down | keys;
    }

    pub fn release(&mut self, keys: Keys) {
        self.released = self.released | keys & self.down;
        self.down = self.down & !keys;
    }

    /// Returns what has gathered for a step, and keeps only what lasts beyond it.
    pub fn take(&mut self) -> Self {
        let taken = self.clone();
        (self.pressed, self.released, self.mouse_delta, self.wheel, self.restart) = Default::default();
        self.typed.clear();
        self.dropped = None;
        for pad in &mut self.pads {
            pad.take_if(|pad| pad.is_unplugged);
            pad.iter_mut().for_each(|pad| (pad.pressed, pad.released) = (0, 0));
        }
        taken
    }

    /// After a jump in time, makes the presses and releases those that lead here from `earlier`.
    pub fn follow(&mut self, earlier: &Self) {
        let tapped = self.pressed & !self.down;
        self.pressed = tapped | self.down & !earlier.down;
        self.released = tapped | earlier.down & !self.down;
        for (number, pad) in self.pads.iter_mut().enumerate().filter_map(|(number, pad)| Some((number, pad.as_mut()?)))
        {
            let (tapped, was_down) =
                (pad.pressed & !pad.down, earlier.pads_for(Some(number)).next().map_or(0, |pad| pad.down));
            (pad.pressed, pad.released) = (tapped | pad.down & !was_down, tapped | was_down & !pad.down);
        }
    }

    /// What to call a key or a pad's control in a prompt.
    pub fn label(&self, name: &str) -> Result<String> {
        let control = Control::named(name)?;
        let printed =
            self.labels.iter().find(|(key, _)| Control::Keys(*key) == control).map(|(_, label)| label.clone());
        let capitalised = |word: &str| word[..1].to_uppercase() + word[1..].to_lowercase().as_str();
        Ok(printed.unwrap_or_else(|| name.split('_').map(capitalised).collect::<Vec<_>>().join(" ")))
    }

    pub fn is_down(&self, keys: Keys) -> bool {
        keys.meets(self.down | self.pressed)
    }

    pub fn was_pressed(&self, keys: Keys) -> bool {
        keys.meets(self.pressed)
    }

    pub fn was_released(&self, keys: Keys) -> bool {
        keys.meets(self.released)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_agree_with_the_table_of_names() {
        for (name, keys) in [("shift", Keys::SHIFT), ("mouse_left", Keys::MOUSE_LEFT)] {
            assert_eq!(Keys::find(name), Some(keys));
        }
        for (name, both) in PAIRS {
            let side = |side| Keys::named(&format!("{side}_{name}")).unwrap();
            assert_eq!(side("left") | side("right"), both);
        }
    }
}
