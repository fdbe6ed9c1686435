//! Sounds as samples: decoded from a file, or made from a few numbers.

use std::f64::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::StreamingSoundData;

use super::identified;
use crate::base::{Location, Result, bail, choice, digest, fault};

const SYNTH_RATE: u32 = 44_100;
const MOST_SAMPLES: usize = 48_000 * 3600;
const LONGEST_TONE: f64 = 60.0;

pub struct Clip {
    pub id: u64,
    pub data: StaticSoundData,
    pub file: Option<Location>,
}
identified!(Clip);

choice!(Wave, "wave" { Sine = "sine", Square = "square", Triangle = "triangle", Saw = "saw", Noise = "noise" });
choice!(Jingle, "sound effect" {
    Blip = "blip", Click = "click", Coin = "coin", Jump = "jump", Shoot = "shoot", Hit = "hit",
    Explosion = "explosion", PowerUp = "power_up", Win = "win", Lose = "lose",
});

/// One note. Its pitch slides from the first frequency to the second.
#[derive(Clone, Copy)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: [f64; 2],
    pub seconds: f64,
    /// Without this it holds its level to the end, and can be looped.
    pub fades: bool,
}

impl Jingle {
    pub fn tones(self) -> Vec<Tone> {
        let slide = |wave, from, to, seconds| Tone { wave, hertz: [from, to], seconds, fades: true };
        let tune = |wave, notes: &[f64], each: f64| {
            let length = |number| if number + 1 == notes.len() { 4.0 * each } else { each };
            notes.iter().enumerate().map(|(number, hertz)| slide(wave, *hertz, *hertz, length(number))).collect()
        };
        match self {
            Self::Blip => vec![slide(Wave::Square, 880.0, 880.0, 0.08)],
            Self::Click => vec![slide(Wave::Triangle, 1400.0, 500.0, 0.03)],
            Self::Coin => tune(Wave::Square, &[1047.0, 1568.0], 0.07),
            Self::Jump => vec![slide(Wave::Square, 220.0, 660.0, 0.2)],
            Self::Shoot => vec![slide(Wave::Saw, 1300.0, 110.0, 0.18)],
            Self::Hit => vec![slide(Wave::Noise, 2500.0, 300.0, 0.14)],
            Self::Explosion => vec![slide(Wave::Noise, 1100.0, 50.0, 0.9)],
            Self::PowerUp => tune(Wave::Triangle, &[392.0, 494.0, 587.0, 784.0, 988.0], 0.055),
            Self::Win => tune(Wave::Triangle, &[523.0, 659.0, 784.0, 1047.0], 0.13),
            Self::Lose => tune(Wave::Saw, &[311.0, 277.0, 233.0, 185.0], 0.17),
        }
    }
}

impl Clip {
    pub fn decode(bytes: Vec<u8>, file: &Location) -> Result<Self> {
        let id = digest((&bytes, file));
        // Silence packs so well that a small file can outgrow the memory.
        let bytes: Arc<[u8]> = bytes.into();
        let samples =
            StreamingSoundData::from_cursor(Cursor::new(bytes.clone())).map_or(0, |stream| stream.num_frames());
        if samples > MOST_SAMPLES {
            bail!("the sound `{file}` is too long: the limit is an hour at 48 kHz");
        }
        let data = StaticSoundData::from_cursor(Cursor::new(bytes)).map_err(|error| {
            fault!("cannot read the sound `{file}`: {error}")
                .with_note("it must be WAV, OGG Vorbis or MP3, in mono or stereo")
        })?;
        if data.sample_rate == 0 || data.frames.is_empty() {
            bail!("the sound `{file}` has no samples");
        }
        if !(1000..=768_000).contains(&data.sample_rate) {
            bail!("the sound `{file}` claims {} samples a second", data.sample_rate);
        }
        Ok(Self { id, data, file: Some(file.clone()) })
    }

    pub fn synthesized(tones: &[Tone]) -> Result<Self> {
        if let Some(tone) = tones.iter().find(|tone| tone.seconds > LONGEST_TONE) {
            bail!("a tone can last up to {LONGEST_TONE} seconds, not {}", tone.seconds);
        }
        if let Some(hertz) = tones.iter().flat_map(|tone| tone.hertz).find(|hertz| !(1.0..=20_000.0).contains(hertz)) {
            bail!("a tone is from 1 to 20,000 hertz, not {hertz}");
        }
        let samples: Vec<f32> = tones.iter().flat_map(|tone| tone.samples()).collect();
        let (id, frames) = (
            digest(bytemuck::cast_slice::<_, u8>(&samples)),
            samples.into_iter().map(Frame::from_mono).collect::<Arc<_>>(),
        );
        Ok(Self {
            id,
            data: StaticSoundData { sample_rate: SYNTH_RATE, frames, settings: Default::default(), slice: None },
            file: None,
        })
    }

    pub fn seconds(&self) -> f64 {
        self.data.frames.len() as f64 / f64::from(self.data.sample_rate)
    }
}

impl Tone {
    fn samples(self) -> impl Iterator<Item = f32> {
        let (rate, mut phase) = (f64::from(SYNTH_RATE), 0.0_f64);
        let count = (self.seconds * rate).round().max(1.0);
        (0..count as usize).map(move |sample| {
            let share = sample as f64 / count;
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Square => 0.5 * (0.5 - phase.fract()).signum(),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Saw => 1.2 * ((phase + 0.5).fract() - 0.5),
                // A new level four times a cycle gives noise a pitch.
                Wave::Noise => fastrand::Rng::with_seed((phase * 4.0) as u64).f64() * 2.0 - 1.0,
            };
            phase += self.hertz[0] * (self.hertz[1] / self.hertz[0]).powf(share) / rate;
            // A rise over two milliseconds keeps the start from clicking.
            let envelope =
                if self.fades { (sample as f64 / (0.002 * rate)).min(1.0) * (1.0 - share).powf(1.5) } else { 1.0 };
            (0.4 * level * envelope) as f32
        })
    }
}
