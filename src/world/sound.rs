//! Sounds that are playing. They are part of the world, so they rewind, end with their scene and survive edits.

use std::sync::Arc;

use glam::DVec3;

use super::merge::properties;
use super::{Entity, STEP, World};
use crate::assets::Clip;
use crate::base::{Amount, Positive, Result};

properties!(Sound {
    clip: Option<Arc<Clip>> = None,
    volume: Amount = Amount(1.0),
    pitch: Positive = Positive(1.0),
    looping: bool = false,
    /// For a sound with a place, the distance at which it can no longer be heard.
    range: Option<Positive> = None,
    /// Seconds into the clip.
    position: f64 = 0.0,
});

impl Sound {
    pub const USUAL_RANGE: Positive = Positive(40.0);

    pub fn checked_pitch(pitch: Positive) -> Result<Positive> {
        if !(1.0 / 64.0..=64.0).contains(&*pitch) {
            crate::base::bail!("expected a factor from 1/64 to 64, where 1 is as recorded, but got {}", *pitch);
        }
        Ok(pitch)
    }
}

/// A sound as the listener hears it in one step.
#[derive(Clone)]
pub struct Voice {
    pub entity: Entity,
    pub clip: Arc<Clip>,
    pub gain: f64,
    /// From -1, left, to 1.
    pub pan: f64,
    pub pitch: f64,
    pub looping: bool,
    pub position: f64,
}

impl World {
    /// Sounds run in real time, whatever the time scale. They age first thing, so each is heard for a step at least.
    pub(super) fn age_sounds(&mut self) {
        if self.sounds.is_empty() {
            return;
        }
        let mut ended = Vec::new();
        for (entity, sound) in Arc::make_mut(&mut self.sounds) {
            sound.position += STEP * *sound.pitch;
            let seconds = sound.clip.as_ref().map_or(0.0, |clip| clip.seconds());
            if sound.looping && seconds > 0.0 {
                sound.position %= seconds;
            } else if sound.position >= seconds {
                ended.push(*entity);
            }
        }
        ended.into_iter().for_each(|entity| drop(self.despawn(entity)));
    }

    /// What is to be heard now, from the main camera.
    pub fn voices(&self) -> Vec<Voice> {
        let voice = |(entity, sound): (&Entity, &Sound)| {
            let (mut gain, mut pan) = (*sound.volume * *self.settings.audio.volume, 0.0);
            if let Some(range) = sound.range {
                let heard: DVec3 =
                    self.view_matrix(Entity::CAMERA).ok()?.transform_point3(self.placement(*entity).translation);
                gain *= (1.0 - heard.length() / *range).max(0.0).powi(2);
                // Even a sound at one side reaches the far ear, and one very near comes from all around.
                pan = 0.85 * heard.x / heard.length().max(0.5);
            }
            let Sound { pitch, looping, position, .. } = *sound;
            let clip = sound.clip.clone().filter(|_| (gain + pan).is_finite())?;
            Some(Voice { entity: *entity, clip, gain, pan, pitch: *pitch, looping, position })
        };
        self.sounds.iter().filter_map(voice).collect()
    }
}
