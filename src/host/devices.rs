//! SDL's events, as a game's input or as commands to the host.

use glam::dvec2;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

use super::Message;
use crate::overlay::Wish;
use crate::world::{Input, Keys, Restart};

pub enum Command {
    Game(Message),
    ToggleFullscreen,
    ToggleProfiler,
    ToggleOverlay,
    Close,
}

#[derive(Default)]
pub struct Devices {
    /// How many times the held scrubbing key has repeated.
    repeats: i64,
    /// The game wants the mouse but the user has it back, so moving it must not turn the view.
    pub mouse_is_lent: bool,
    /// The first movement after the pointer is captured or comes in is a jump from wherever it was.
    pub skip_motion: bool,
}

impl Devices {
    pub fn take(&mut self, event: &Event, input: &mut Input) -> Option<Command> {
        match *event {
            Event::Quit { .. } => return Some(Command::Close),
            Event::KeyDown { scancode: Some(code), keymod, repeat, .. } => match key(code) {
                Some(key) if !repeat => input.press(key),
                Some(_) => {}
                None => return self.host_key(code, keymod, repeat),
            },
            Event::KeyUp { scancode: Some(code), .. } => input.release(key(code)?),
            Event::MouseButtonDown { mouse_btn, .. } => input.press(button(mouse_btn)?),
            Event::MouseButtonUp { mouse_btn, .. } => input.release(button(mouse_btn)?),
            Event::MouseMotion { x, y, xrel, yrel, .. } => {
                input.mouse = dvec2(x.into(), y.into());
                if !std::mem::take(&mut self.skip_motion) && !self.mouse_is_lent {
                    input.mouse_delta += dvec2(xrel.into(), yrel.into());
                }
            }
            Event::TextInput { ref text, .. } => input.typed.push_str(text),
            Event::DropFile { ref filename, .. } => input.dropped = Some(filename.as_str().into()),
            Event::MouseWheel { y, .. } => input.wheel += f64::from(y),
            Event::Window { win_event: WindowEvent::FocusLost, .. } => input.release(input.down),
            Event::Window { win_event: WindowEvent::Enter | WindowEvent::FocusGained, .. } => self.skip_motion = true,
            _ => {}
        }
        None
    }

    fn host_key(&mut self, code: Scancode, held: Mod, repeat: bool) -> Option<Command> {
        let (shift, ctrl) =
            (held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD), held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD));
        self.repeats = if repeat { self.repeats + 1 } else { 0 };
        // Held, scrubbing gathers speed.
        let steps = if shift { 60 } else { (1 + self.repeats / 10).min(20) };
        Some(Command::Game(match code {
            Scancode::F7 => Message::Scrub(-steps),
            Scancode::F8 => Message::Scrub(steps),
            _ if repeat => return None,
            Scancode::F6 if shift => Message::Wish(Wish::Record),
            Scancode::F6 => Message::TogglePause,
            Scancode::F9 if shift => return Some(Command::ToggleProfiler),
            Scancode::F9 => Message::CycleSpeed,
            Scancode::F10 => Message::Restart(if shift { Restart::Game } else { Restart::Scene }),
            Scancode::F11 => return Some(Command::ToggleFullscreen),
            Scancode::F12 if shift => Message::Wish(Wish::Screenshot),
            Scancode::F12 if ctrl => Message::Wish(Wish::Gif),
            Scancode::F12 => return Some(Command::ToggleOverlay),
            _ => return None,
        }))
    }
}

pub fn is_host_key(code: Scancode) -> bool {
    (Scancode::F6 as i32..=Scancode::F12 as i32).contains(&(code as i32))
}

/// What the user's layout prints on the keys, where that is not their name.
pub fn labels() -> Vec<(Keys, String)> {
    let printing = (Scancode::A as i32..=Scancode::Slash as i32).filter_map(Scancode::from_i32);
    let labelled = printing.filter_map(|code| Some((key(code)?, code.name(), Keycode::from_scancode(code)?.name())));
    labelled
        .filter(|(_, name, label)| name != label && !label.is_empty())
        .map(|(key, _, label)| (key, label.to_uppercase()))
        .collect()
}

/// Most of Sandlot's names are SDL's, with `_` for a space.
fn key(code: Scancode) -> Option<Keys> {
    Keys::find(&match code {
        Scancode::Return => "enter".into(),
        Scancode::PageUp => "page_up".into(),
        Scancode::PageDown => "page_down".into(),
        Scancode::CapsLock => "caps_lock".into(),
        Scancode::LAlt => "left_alt".into(),
        Scancode::RAlt => "right_alt".into(),
        _ => code.name().replace(' ', "_"),
    })
}

fn button(button: MouseButton) -> Option<Keys> {
    Keys::find(match button {
        MouseButton::Left => "mouse_left",
        MouseButton::Right => "mouse_right",
        MouseButton::Middle => "mouse_middle",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_key_is_on_the_keyboard() {
        let codes =
            (Scancode::A as i32..=Scancode::KpPeriod as i32).chain(Scancode::LCtrl as i32..=Scancode::RGui as i32);
        let codes = codes.filter_map(Scancode::from_i32);
        let reachable = codes.filter_map(key).fold(Keys::default(), |all, key| all | key);
        for name in Keys::names().filter(|name| !name.starts_with("mouse_")) {
            let keys = Keys::named(name).unwrap();
            assert_eq!(reachable & keys, keys, "{name}");
        }
    }
}
