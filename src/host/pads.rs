//! Gamepads and plain joysticks through SDL, as they are plugged in and out.

use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::joystick::Joystick;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

use crate::world::{Input, Pad, Rumble};

enum Device {
    /// SDL knows where its buttons are.
    Gamepad(GameController),
    Plain(Joystick),
}

impl Device {
    fn id(&self) -> u32 {
        match self {
            Self::Gamepad(pad) => pad.instance_id(),
            Self::Plain(stick) => stick.instance_id(),
        }
    }
}

pub struct Pads {
    /// A pad keeps its number while others come and go.
    devices: Vec<Option<Device>>,
    gamepads: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

fn tilt(value: i16) -> f64 {
    (f64::from(value) / f64::from(i16::MAX)).max(-1.0)
}

impl Pads {
    /// `None` on a system with no support for them.
    pub fn open(sdl: &Sdl) -> Option<Self> {
        Some(Self { devices: Vec::new(), gamepads: sdl.game_controller().ok()?, joysticks: sdl.joystick().ok()? })
    }

    pub fn take(&mut self, event: &Event, input: &mut Input) -> Option<()> {
        // SDL reports a gamepad's events both ways.
        let number_of = |which: u32, as_gamepad: Option<bool>| {
            let is_it = |device: &Device| {
                device.id() == which && as_gamepad.is_none_or(|is| is == matches!(device, Device::Gamepad(_)))
            };
            self.devices.iter().position(|device| device.as_ref().is_some_and(is_it))
        };
        let is_down = f64::from(matches!(event, Event::ControllerButtonDown { .. } | Event::JoyButtonDown { .. }));
        match *event {
            Event::JoyDeviceAdded { which, .. } => return self.plug_in(which, input),
            Event::JoyDeviceRemoved { which, .. } => {
                let number = number_of(which, None)?;
                self.devices[number] = None;
                input.pads[number].as_mut()?.unplug();
            }
            Event::ControllerButtonDown { which, button, .. } | Event::ControllerButtonUp { which, button, .. }
                if button as usize <= Button::DPadRight as usize =>
            {
                input.pads[number_of(which, Some(true))?].as_mut()?.set(button as usize, is_down);
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                let pad = input.pads[number_of(which, Some(true))?].as_mut()?;
                match (axis as usize).checked_sub(Axis::TriggerLeft as usize) {
                    Some(trigger) => pad.set(Pad::TRIGGERS + trigger, tilt(value).max(0.0)),
                    None => pad.set_axis(axis as usize, tilt(value)),
                }
            }
            Event::JoyButtonDown { which, button_idx, .. } | Event::JoyButtonUp { which, button_idx, .. } => {
                let (pad, button) = (input.pads[number_of(which, Some(false))?].as_mut()?, usize::from(button_idx));
                // Its first buttons also stand in for a gamepad's, so that most games work as they are.
                let controls = [
                    (button < Pad::DPAD).then_some(button),
                    (button < Pad::BUTTONS).then_some(Pad::FIRST_NUMBERED + button),
                ];
                controls.into_iter().flatten().for_each(|control| pad.set(control, is_down));
            }
            Event::JoyAxisMotion { which, axis_idx, value, .. } => {
                input.pads[number_of(which, Some(false))?].as_mut()?.set_axis(axis_idx.into(), tilt(value));
            }
            Event::JoyHatMotion { which, hat_idx: 0, state, .. } => {
                let pad = input.pads[number_of(which, Some(false))?].as_mut()?;
                // SDL's bits for up, down, left and right.
                [1, 4, 8, 2]
                    .iter()
                    .zip(Pad::DPAD..)
                    .for_each(|(bit, control)| pad.set(control, f64::from(state.to_raw() & bit != 0)));
            }
            _ => {}
        }
        Some(())
    }

    fn plug_in(&mut self, index: u32, input: &mut Input) -> Option<()> {
        let (name, device) = match self.gamepads.open(index) {
            Ok(pad) => (pad.name(), Device::Gamepad(pad)),
            Err(_) => self.joysticks.open(index).map(|stick| (stick.name(), Device::Plain(stick))).ok()?,
        };
        let is_known = self.devices.iter().flatten().any(|known| known.id() == device.id());
        let number = self.devices.iter().position(Option::is_none).unwrap_or(self.devices.len());
        if number < Pad::MOST && !is_known {
            self.devices.resize_with(self.devices.len().max(number + 1), || None);
            input.pads.resize(self.devices.len(), None);
            (self.devices[number], input.pads[number]) = (Some(device), Some(Pad::new(&name)));
        }
        Some(())
    }

    pub fn rumble(&mut self, Rumble { pad, strength, seconds }: Rumble) {
        let (level, milliseconds) = ((strength * f64::from(u16::MAX)) as u16, (seconds * 1000.0) as u32);
        for (_, device) in
            self.devices.iter_mut().enumerate().filter(|(number, _)| pad.is_none_or(|pad| pad == *number))
        {
            // Many cannot, and that is no fault of the game's.
            match device {
                Some(Device::Gamepad(pad)) => drop(pad.set_rumble(level, level, milliseconds)),
                Some(Device::Plain(stick)) => drop(stick.set_rumble(level, level, milliseconds)),
                None => {}
            }
        }
    }
}
