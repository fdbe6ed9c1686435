//! Makes what is heard match the voices of each delivered step, through kira. The host pulls the samples.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, Tween};

use crate::world::{Entity, STEP, Voice};

pub const SAMPLE_RATE: u32 = 48_000;
/// The loudest of more than this many are heard.
const MOST_VOICES: usize = 96;
/// The device runs a little behind the game, so a sound this near its end is left to finish.
const TAIL: f64 = 3.0 * STEP;

/// The end of the mixer that the audio device's thread holds.
#[derive(Clone, Default)]
pub struct Speaker(Arc<Mutex<Option<Renderer>>>);

impl Speaker {
    /// Whether the game has played anything yet. Until then no device need be opened.
    pub fn is_wanted(&self) -> bool {
        self.0.try_lock().is_ok_and(|renderer| renderer.is_some())
    }

    /// Fills a buffer with interleaved stereo.
    pub fn fill(&self, samples: &mut [f32]) {
        samples.fill(0.0);
        if let Some(renderer) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
    }
}

impl Backend for Speaker {
    type Settings = Self;
    type Error = std::convert::Infallible;

    fn setup(speaker: Self, _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((speaker, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}

pub struct Mixer {
    speaker: Speaker,
    manager: Option<AudioManager<Speaker>>,
    playing: BTreeMap<Entity, (Voice, StaticSoundHandle)>,
}

fn decibels(gain: f64) -> Decibels {
    Decibels((20.0 * gain.min(16.0).log10() as f32).max(Decibels::SILENCE.0))
}

impl Mixer {
    pub fn new(speaker: Speaker) -> Self {
        Self { speaker, manager: None, playing: BTreeMap::new() }
    }

    /// Starts what is new, adjusts what goes on and stops the rest. No voices is silence.
    pub fn hear(&mut self, mut voices: Vec<Voice>) {
        let smoothly = Tween { duration: Duration::from_secs_f64(STEP), ..Tween::default() };
        voices.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        voices.truncate(MOST_VOICES);
        let mut earlier = std::mem::take(&mut self.playing);
        for voice in voices {
            // After a restart, the same handle can be another playing of the same clip.
            let goes_on = |was: &Voice| {
                was.clip == voice.clip
                    && was.looping == voice.looping
                    && (voice.looping || was.position <= voice.position)
            };
            let kept =
                earlier.get(&voice.entity).is_some_and(|(was, _)| goes_on(was)).then(|| earlier.remove(&voice.entity));
            let handle = kept.flatten().map(|(_, mut handle)| {
                handle.set_volume(decibels(voice.gain), smoothly);
                handle.set_panning(Panning(voice.pan as f32), smoothly);
                handle.set_playback_rate(voice.pitch, smoothly);
                handle
            });
            if let Some(handle) = handle.or_else(|| self.start(&voice)) {
                self.playing.insert(voice.entity, (voice, handle));
            }
        }
        for (voice, mut handle) in earlier.into_values() {
            if voice.looping || (voice.clip.seconds() - voice.position) / voice.pitch > TAIL {
                handle.stop(smoothly);
            }
        }
    }

    fn start(&mut self, voice: &Voice) -> Option<StaticSoundHandle> {
        let manager = self.manager.get_or_insert_with(|| {
            let main_track_builder = MainTrackBuilder::new().sound_capacity(3 * MOST_VOICES);
            let settings = AudioManagerSettings {
                backend_settings: self.speaker.clone(),
                main_track_builder,
                ..Default::default()
            };
            let Ok(manager) = AudioManager::new(settings);
            manager
        });
        let sound = voice.clip.data.start_position(voice.position).volume(decibels(voice.gain));
        let sound = sound.panning(Panning(voice.pan as f32)).playback_rate(voice.pitch);
        // With no device nothing ever ends, and the mixer fills up. That is silence too.
        manager.play(if voice.looping { sound.loop_region(..) } else { sound }).ok()
    }
}
