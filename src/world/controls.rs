//! Anything that can be pressed, by name, and the actions and axes that a game binds those to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::merge::{Change, Merge, merge_value};
use super::pad::PAD_CONTROLS;
use super::{Input, Keys, Pad, World};
use crate::base::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Keys(Keys),
    /// With no number, on any pad.
    Pad {
        number: Option<usize>,
        control: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Down,
    Pressed,
    Released,
}

impl Control {
    /// A key's name, `pad_a` for any pad, or `pad2_a` for the second.
    pub fn named(name: &str) -> Result<Self> {
        let Some((pad, rest)) = name.strip_prefix("pad").and_then(|rest| rest.split_once('_')) else {
            return Keys::named(name).map(Self::Keys);
        };
        let number = pad.parse::<usize>().ok().filter(|number| (1..=Pad::MOST).contains(number));
        match PAD_CONTROLS.iter().position(|known| known == rest) {
            Some(control) if pad.is_empty() || number.is_some() => {
                Ok(Self::Pad { number: number.map(|number| number - 1), control })
            }
            _ => {
                let known: Vec<String> = PAD_CONTROLS.iter().map(|known| format!("pad_{known}")).collect();
                Err(Diagnostic::unknown(format!("a gamepad has no `{name}`"), name, known.iter().map(String::as_str)))
            }
        }
    }
}

impl Input {
    /// The pad with this number, or all of them.
    pub fn pads_for(&self, number: Option<usize>) -> impl Iterator<Item = &Pad> {
        self.pads
            .iter()
            .enumerate()
            .filter(move |(place, _)| number.is_none_or(|number| number == *place))
            .filter_map(|(_, pad)| pad.as_ref())
    }

    pub fn is(&self, control: Control, moment: Moment) -> bool {
        match (control, moment) {
            (Control::Keys(keys), Moment::Down) => self.is_down(keys),
            (Control::Keys(keys), Moment::Pressed) => self.was_pressed(keys),
            (Control::Keys(keys), Moment::Released) => self.was_released(keys),
            (Control::Pad { number, control }, _) => self
                .pads_for(number)
                .any(|pad| [pad.down | pad.pressed, pad.pressed, pad.released][moment as usize] >> control & 1 == 1),
        }
    }

    /// Moves a control as a player would. Touching a pad that is not there plugs it in.
    pub fn operate(&mut self, control: Control, value: f64) {
        match control {
            Control::Keys(keys) if value >= 0.5 => self.press(keys),
            Control::Keys(keys) => self.release(keys),
            Control::Pad { number, control } => {
                let number = number.unwrap_or(0);
                self.pads.resize(self.pads.len().max(number + 1), None);
                self.pads[number].get_or_insert_with(|| Pad::new("Test pad")).set(control, value);
            }
        }
    }
}

/// What makes an axis negative, and what makes it positive. An action has only the second.
pub type Binding = [Vec<Control>; 2];

#[derive(Clone, Default, PartialEq)]
pub struct Bindings(pub BTreeMap<Arc<str>, Binding>);

impl Bindings {
    pub fn get(&self, name: &str) -> Result<&Binding> {
        self.0.get(name).ok_or_else(|| {
            Diagnostic::unknown(format!("nothing is bound to `{name}`"), name, self.0.keys().map(|known| &**known))
                .with_note("`bind` and `bind_axis` make actions and axes")
        })
    }
}

impl Merge for Bindings {
    fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<Change>) {
        for name in old.0.keys().chain(new.0.keys()) {
            let mut played = self.0.remove(name);
            merge_value("controls", &mut played, &old.0.get(name).cloned(), &new.0.get(name).cloned(), changes);
            self.0.extend(played.map(|binding| (name.clone(), binding)));
        }
    }
}

impl World {
    /// How far the furthest of `controls` is pressed, from 0 to 1.
    pub fn strength(&self, controls: &[Control]) -> f64 {
        let dead_zone = *self.settings.gamepads.dead_zone;
        let strength = |control: &Control| match *control {
            Control::Keys(keys) => f64::from(self.input.is_down(keys)),
            Control::Pad { number, control } => {
                self.input.pads_for(number).map(|pad| pad.value(control, dead_zone)).fold(0.0, f64::max)
            }
        };
        controls.iter().map(strength).fold(0.0, f64::max)
    }

    /// The furthest that a stick is pushed on one pad, or on any. Right and down are positive.
    pub fn stick(&self, stick: usize, number: Option<usize>) -> glam::DVec2 {
        let pushes = self.input.pads_for(number).map(|pad| pad.stick(stick, *self.settings.gamepads.dead_zone));
        pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
    }

    /// An action is pressed by the first of its controls to go down, and released by the last to come up.
    pub fn action_is(&self, name: &str, moment: Moment) -> Result<bool> {
        let controls = self.settings.bindings.get(name)?.iter().flatten();
        let is = |control: &Control, moment| self.input.is(*control, moment);
        let is_steady = |control: &Control| match *control {
            Control::Keys(keys) => self.input.is_down(keys & !self.input.pressed),
            Control::Pad { .. } => is(control, Moment::Down) && !is(control, Moment::Pressed),
        };
        Ok(controls.clone().any(|control| is(control, moment))
            && (moment == Moment::Down || !controls.clone().any(is_steady)))
    }
}
