//! Pads, the keyboard's layout and the sound device. They are opened once the first picture is up, or when needed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};
use sdl2::event::Event;

use super::pads::Pads;
use super::{Shared, devices, lock};
use crate::audio::{SAMPLE_RATE, Speaker};
use crate::world::Input;

/// SDL's bindings have no event for a change of layout.
const LAYOUT_PERIOD: Duration = Duration::from_secs(1);

impl AudioCallback for Speaker {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.fill(samples);
    }
}

/// In each, the outer `None` is "not tried yet" and the inner is "this machine has none".
#[derive(Default)]
pub struct Peripherals {
    pads: Option<Option<Pads>>,
    sound: Option<Option<AudioDevice<Speaker>>>,
    layout_read: Option<Instant>,
}

impl Peripherals {
    pub fn take(&mut self, event: &Event, input: &mut Input) {
        self.pads.iter_mut().flatten().for_each(|pads| pads.take(event, input).unwrap_or_default());
    }

    pub fn tend(&mut self, sdl: &Sdl, shared: &Shared) {
        let pads = self.pads.get_or_insert_with(|| Pads::open(sdl));
        for rumble in std::mem::take(&mut *lock(&shared.rumbles)) {
            pads.iter_mut().for_each(|pads| pads.rumble(rumble));
        }
        if self.sound.is_none() && shared.speaker.is_wanted() {
            let wanted = AudioSpecDesired { freq: Some(SAMPLE_RATE as i32), channels: Some(2), samples: Some(1024) };
            let device = sdl.audio().and_then(|audio| audio.open_playback(None, &wanted, |_| shared.speaker.clone()));
            self.sound = Some(device.ok().inspect(AudioDevice::resume));
        }
        if self.layout_read.is_none_or(|at| at.elapsed() > LAYOUT_PERIOD) {
            self.layout_read = Some(Instant::now());
            let (labels, mut input) = (devices::labels(), lock(&shared.input));
            if *input.labels != labels {
                input.labels = Arc::new(labels);
            }
        }
    }
}
