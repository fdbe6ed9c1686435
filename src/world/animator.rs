//! Plays a model's animations, and keeps the entities that stand for its bones in place.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DMat4, Mat4};

use super::merge::properties;
use super::{Entity, Kind, Origin, World};
use crate::assets::skeleton::{Animation, Posture, Skeleton};
use crate::base::{Amount, Diagnostic, Result, fault};

properties!(Playback {
    /// With none, the model at rest.
    animation: Option<Arc<str>> = None,
    looping: bool = true,
    speed: f64 = 1.0,
    time: f64 = 0.0,
    /// The seconds that it takes to hide what played before it, and how many of them have passed.
    fade: Amount = Amount(0.0),
    age: f64 = 0.0,
});

#[derive(Clone, Default, PartialEq)]
pub struct Animator {
    pub playing: Playback,
    /// Oldest first.
    fading: Vec<Playback>,
    /// The weights that the script has set, which override any animation's.
    morphs: BTreeMap<Arc<str>, f32>,
}

impl super::Merge for Animator {
    fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<super::Change>) {
        self.playing.merge(&old.playing, &new.playing, changes);
        super::merge_value("morphs", &mut self.morphs, &old.morphs, &new.morphs, changes);
    }
}

impl Playback {
    /// How far into its animation it is. One that a saved file no longer has counts as none.
    fn place<'a>(&self, skeleton: &'a Skeleton, earlier: f64) -> Option<(&'a Animation, f64)> {
        let animation = skeleton.animation(self.animation.as_ref()?).ok()?;
        let time = self.time - self.speed * earlier.min(self.age);
        let wraps = self.looping && animation.seconds > 0.0;
        Some((animation, if wraps { time.rem_euclid(animation.seconds) } else { time.clamp(0.0, animation.seconds) }))
    }

    fn is_over(&self, skeleton: &Skeleton) -> bool {
        let at_end = |(animation, time): (&Animation, f64)| {
            if self.speed < 0.0 { time <= 0.0 } else { time >= animation.seconds - 1e-6 }
        };
        self.place(skeleton, 0.0).is_none_or(|place| !self.looping && at_end(place))
    }
}

impl Animator {
    /// As it stood some seconds `earlier`, within the last step.
    pub fn posture(&self, skeleton: &Skeleton, earlier: f64) -> Posture {
        let mut layers = self
            .fading
            .iter()
            .chain([&self.playing])
            .map(|layer| (layer, skeleton.posture(layer.place(skeleton, earlier))));
        let (_, mut posture) = layers.next().expect("one is always playing");
        for (layer, other) in layers {
            posture.blend_toward(&other, ((layer.age - earlier) / layer.fade.max(1e-9)).clamp(0.0, 1.0) as f32);
        }
        for (weight, (name, _)) in posture.morphs.iter_mut().zip(&skeleton.morphs) {
            *weight = self.morphs.get(name).copied().unwrap_or(*weight);
        }
        posture
    }
}

impl World {
    fn skeleton(&self, entity: Entity) -> Result<(Arc<Skeleton>, Mat4)> {
        let skeleton = self.required_model(entity)?.geometry.skeleton.clone();
        skeleton.ok_or_else(|| {
            fault!("this entity's model has no bones or animations").with_hint("those come from glTF files")
        })
    }

    fn change_animator(&mut self, entity: Entity, change: impl FnOnce(&mut Animator)) -> Result<()> {
        let mut animator = self.animators.get(&entity).cloned().unwrap_or_default();
        change(&mut animator);
        self.attach(entity, animator);
        self.place_bones(entity)
    }

    /// The animation that is playing, and how far into it the entity is. `None` once one that does not loop is over.
    pub fn animation(&self, entity: Entity) -> Result<Option<(Arc<str>, f64)>> {
        self.slot(entity)?;
        let Some((Animator { playing, .. }, (skeleton, _))) =
            self.animators.get(&entity).zip(self.skeleton(entity).ok())
        else {
            return Ok(None);
        };
        let place = playing.place(&skeleton, 0.0).filter(|_| !playing.is_over(&skeleton));
        Ok(place.map(|(animation, time)| (animation.name.clone(), time)))
    }

    /// Asking for what is already playing changes only its speed and looping, so `update` can ask in every step.
    pub fn animate(&mut self, entity: Entity, mut wanted: Playback) -> Result<()> {
        let (skeleton, _) = self.skeleton(entity)?;
        let seconds = wanted
            .animation
            .as_ref()
            .map(|name| skeleton.animation(name))
            .transpose()?
            .map_or(0.0, |found| found.seconds);
        wanted.time = if wanted.speed < 0.0 && !wanted.looping { seconds } else { 0.0 };
        let is_first = !self.animators.contains_key(&entity);
        self.change_animator(entity, |Animator { playing, fading, .. }| {
            if playing.animation == wanted.animation && (wanted.animation.is_none() || !playing.is_over(&skeleton)) {
                playing.time = playing.place(&skeleton, 0.0).map_or(0.0, |(_, time)| time);
                (playing.speed, playing.looping) = (wanted.speed, wanted.looping);
            } else {
                let is_cut = is_first || *wanted.fade == 0.0;
                fading.push(std::mem::replace(playing, wanted));
                fading.retain(|_| !is_cut);
            }
        })
    }

    pub fn seek_animation(&mut self, entity: Entity, time: f64) -> Result<()> {
        self.component::<Animator>(entity)?;
        self.change_animator(entity, |animator| animator.playing.time = time)
    }

    /// With no weight, the morph goes back to following the animation.
    pub fn set_morph(&mut self, entity: Entity, name: &str, weight: Option<f64>) -> Result<()> {
        let (skeleton, _) = self.skeleton(entity)?;
        let known = || skeleton.morphs.iter().map(|(name, _)| &**name);
        if !known().any(|known| known == name) {
            return Err(Diagnostic::unknown(format!("the model has no morph target `{name}`"), name, known()));
        }
        self.change_animator(entity, |Animator { morphs, .. }| {
            morphs.remove(name);
            morphs.extend(weight.map(|weight| (name.into(), weight as f32)));
        })
    }

    fn bones(&self, owner: Entity) -> impl Iterator<Item = (Entity, Arc<str>)> {
        let bones = self.children.get(&owner).filter(|child| self.kind(*child) == Kind::Bone);
        bones.filter_map(|bone| Some((bone, self.traits(bone).ok()?.name.clone()?)))
    }

    /// A child that follows one of the model's nodes. It is made on first use.
    pub fn bone(&mut self, owner: Entity, name: &str, origin: Origin) -> Result<Entity> {
        self.skeleton(owner)?.0.node(name)?;
        if let Some((bone, _)) = self.bones(owner).find(|(_, known)| **known == *name) {
            return Ok(bone);
        }
        let bone = self.spawn(Kind::Bone, Origin { maker: self.origin(owner)?.maker, ..origin })?;
        self.change_traits(bone, |traits| (traits.name, traits.parent) = (Some(name.into()), Some(owner)))?;
        self.place_bones(owner).map(|()| bone)
    }

    fn place_bones(&mut self, owner: Entity) -> Result<()> {
        self.moved.insert(owner.index());
        let bones: Vec<_> = self.bones(owner).collect();
        let Some((skeleton, root)) = self.skeleton(owner).ok().filter(|_| !bones.is_empty()) else { return Ok(()) };
        let posture = self.animators.get(&owner).cloned().unwrap_or_default().posture(&skeleton, 0.0);
        let size = DMat4::from_scale(self.paints.get(owner.index()).size);
        let matrices = skeleton.node_matrices(&posture, root);
        for (bone, node) in bones.into_iter().filter_map(|(bone, name)| Some((bone, skeleton.node(&name).ok()?))) {
            // Its scale is left out, so that what it holds keeps its size whatever unit the file was made in.
            let (placed, _) = super::physics::split(glam::DAffine3::from_mat4(size * matrices[node].as_dmat4()));
            self.set_pos(bone, placed.translation)?;
            self.pose_mut(bone)?.set_rotation(placed.rotation);
        }
        Ok(())
    }

    pub(super) fn step_animators(&mut self, dt: f64) -> Result<()> {
        for entity in self.animators.keys().copied().collect::<Vec<_>>() {
            self.change_animator(entity, |Animator { playing, fading, .. }| {
                let mut hidden = 0;
                for (below, layer) in fading.iter_mut().chain([playing]).enumerate() {
                    hidden = if layer.age >= *layer.fade { below } else { hidden };
                    (layer.time, layer.age) = (layer.time + layer.speed * dt, layer.age + dt);
                }
                fading.drain(..hidden);
            })?;
        }
        Ok(())
    }
}
