//! Timers, tweens and sequences. They are entities, so scenes, handles and live edits treat them like everything else.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::merge::properties;
use super::{Easing, Entity, Kind, Lens, Light, Origin, Sound, World};
use crate::base::{Amount, Color, Positive, Result, bail, choice};

/// A timer much shorter than a step catches up by firing several times, up to this many.
const MOST_FIRINGS: f64 = 100.0;
/// Timers that start one another may never end. Past this many after one action, a skip leaves new ones running.
const MOST_SKIPPED: u16 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Schedule {
    Once,
    Repeat,
    /// In every step, with how far along it is.
    Throughout(Easing),
    /// A tween with no end.
    Cycle(Repeat),
    /// One of a sequence's own actions.
    Action,
    /// A sequence itself. Its actions are its children.
    Sequence {
        is_skipped: bool,
    },
}

choice!(Repeat, "way to repeat" { Loop = "loop", Bounce = "bounce" });

impl Schedule {
    /// How far a tween is on its way after so many times its length.
    fn progress(self, laps: f64) -> f64 {
        match self {
            Self::Cycle(Repeat::Loop) => laps.fract(),
            Self::Cycle(Repeat::Bounce) => 1.0 - (laps % 2.0 - 1.0).abs(),
            _ => laps.min(1.0),
        }
    }
}

properties!(Timer {
    seconds: Amount = Amount(0.0),
    schedule: Schedule = Schedule::Once,
    elapsed: f64 = 0.0,
    /// The sequence that it belongs to, or that was acting when it was made.
    sequence: Option<Entity> = None,
    /// For a sequence, the timers that it has skipped since its last action.
    skipped: u16 = 0,
});

/// A value of one of the properties that can be tweened.
#[derive(Clone, Copy, PartialEq)]
pub enum Tweened {
    Pos(DVec3),
    Scale(DVec3),
    Yaw(f64),
    Pitch(f64),
    Roll(f64),
    Rotation(DQuat),
    Color(Color),
    Intensity(f64),
    Fov(f64),
    Volume(f64),
    SoundPitch(f64),
}

properties!(
    /// Moves its parent's properties from the first of each pair to the second, as its timer runs.
    Tween { between: Vec<[Tweened; 2]> = Vec::new(), easing: Easing = Easing::InOut }
);

/// A call that a timer is owed.
#[derive(Clone, Copy)]
pub struct Firing {
    pub timer: Entity,
    pub progress: Option<f64>,
    pub is_last: bool,
}

impl Tweened {
    fn overlaps(self, other: Self) -> bool {
        let is_angle = |one| matches!(one, Self::Yaw(_) | Self::Pitch(_) | Self::Roll(_));
        match (self, other) {
            (Self::Rotation(_), angle) | (angle, Self::Rotation(_)) if is_angle(angle) => true,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    fn present(self, world: &World, entity: Entity) -> Result<Self> {
        let pose = world.pose(entity)?;
        Ok(match self {
            Self::Pos(_) => Self::Pos(world.pos(entity)?),
            Self::Scale(_) => Self::Scale(pose.scale),
            Self::Yaw(_) => Self::Yaw(pose.yaw),
            Self::Pitch(_) => Self::Pitch(pose.pitch),
            Self::Roll(_) => Self::Roll(pose.roll),
            Self::Rotation(_) => Self::Rotation(pose.rotation()),
            Self::Color(_) => Self::Color(world.color(entity)?),
            Self::Intensity(_) => Self::Intensity(*world.component::<Light>(entity)?.intensity),
            Self::Fov(_) => Self::Fov(world.component::<Lens>(entity)?.fov),
            Self::SoundPitch(_) => Self::SoundPitch(*world.component::<Sound>(entity)?.pitch),
            Self::Volume(_) => Self::Volume(*world.component::<Sound>(entity)?.volume),
        })
    }

    fn set_between(world: &mut World, entity: Entity, ends: [Self; 2], share: f64) -> Result<()> {
        // In this form it ends exactly on the second value.
        let mix = |a: f64, b: f64| a * (1.0 - share) + b * share;
        match ends {
            [Self::Pos(a), Self::Pos(b)] => world.set_pos(entity, a * (1.0 - share) + b * share)?,
            [Self::Scale(a), Self::Scale(b)] => world.pose_mut(entity)?.scale = a * (1.0 - share) + b * share,
            [Self::Yaw(a), Self::Yaw(b)] => world.pose_mut(entity)?.yaw = mix(a, b),
            [Self::Pitch(a), Self::Pitch(b)] => world.pose_mut(entity)?.pitch = mix(a, b),
            [Self::Roll(a), Self::Roll(b)] => world.pose_mut(entity)?.roll = mix(a, b),
            [Self::Rotation(a), Self::Rotation(b)] => world.pose_mut(entity)?.set_rotation(a.slerp(b, share)),
            [Self::Color(a), Self::Color(b)] => world.set_color(entity, a.mix(b, share.clamp(0.0, 1.0)))?,
            [Self::Intensity(a), Self::Intensity(b)] => {
                world.component_mut::<Light>(entity)?.intensity = Amount(mix(a, b).max(0.0))
            }
            [Self::Fov(a), Self::Fov(b)] => {
                world.component_mut::<Lens>(entity)?.fov = mix(a, b).clamp(0.001, std::f64::consts::PI - 0.001)
            }
            [Self::SoundPitch(a), Self::SoundPitch(b)] => {
                world.component_mut::<Sound>(entity)?.pitch = Positive::new(mix(a, b).clamp(a.min(b), a.max(b)))?
            }
            [Self::Volume(a), Self::Volume(b)] => {
                world.component_mut::<Sound>(entity)?.volume = Amount(mix(a, b).max(0.0))
            }
            _ => {}
        }
        Ok(())
    }
}

impl World {
    pub fn start_timer(&mut self, seconds: Amount, schedule: Schedule, origin: Origin) -> Result<Entity> {
        let timer = self.spawn(Kind::Timer, origin)?;
        // A timer that repeats has no end to skip to.
        let sequence = self.acting.filter(|_| !matches!(schedule, Schedule::Repeat | Schedule::Cycle(_)));
        self.attach(timer, Timer { seconds, schedule, sequence, ..Timer::default() });
        Ok(timer)
    }

    /// A tween takes each of its properties over from any older one.
    pub fn start_tween(
        &mut self,
        entity: Entity,
        targets: &[Tweened],
        seconds: Amount,
        (easing, repeat): (Easing, Option<Repeat>),
        origin: Origin,
    ) -> Result<Entity> {
        let between = targets.iter().map(|to| Ok([to.present(self, entity)?, *to])).collect::<Result<_>>()?;
        for older in self.children.get(&entity).filter(|child| self.tweens.contains_key(child)).collect::<Vec<_>>() {
            let is_taken = |old: &Tweened| targets.iter().any(|new| new.overlaps(*old));
            self.component_mut::<Tween>(older)?.between.retain(|[old, _]| !is_taken(old));
            let is_endless = matches!(self.component::<Timer>(older)?.schedule, Schedule::Cycle(_));
            if is_endless && self.component::<Tween>(older)?.between.is_empty() {
                self.despawn(older)?;
            }
        }
        let tween = self.start_timer(seconds, repeat.map_or(Schedule::Once, Schedule::Cycle), origin)?;
        self.attach(tween, Tween { between, easing });
        self.change_traits(tween, |traits| traits.parent = Some(entity))?;
        Ok(tween)
    }

    /// Makes an action at each of `times`, and the sequence that holds them and lasts `seconds`.
    pub fn start_sequence(&mut self, times: &[f64], seconds: f64, origin: Origin) -> Result<(Entity, Vec<Entity>)> {
        let actions: Vec<Entity> =
            times.iter().map(|at| self.start_timer(Amount(*at), Schedule::Action, origin)).collect::<Result<_>>()?;
        // Made last, it fires last, when its actions are done.
        let sequence = self.start_timer(Amount::new(seconds)?, Schedule::Sequence { is_skipped: false }, origin)?;
        for action in &actions {
            self.change_traits(*action, |traits| traits.parent = Some(sequence))?;
            self.component_mut::<Timer>(*action)?.sequence = Some(sequence);
        }
        Ok((sequence, actions))
    }

    /// One that has already ended is left alone.
    pub fn skip(&mut self, sequence: Entity) -> Result<()> {
        match self.timers.get(&sequence).map(|timer| timer.schedule) {
            Some(Schedule::Sequence { .. }) => {
                self.component_mut::<Timer>(sequence)?.schedule = Schedule::Sequence { is_skipped: true }
            }
            _ if self.is_alive(sequence) => bail!("only a `sequence` can be skipped"),
            _ => {}
        }
        Ok(())
    }

    /// Whether the action that is running is being skipped through.
    pub fn is_skipping(&self) -> bool {
        let mut owners = std::iter::successors(self.acting, |sequence| self.timers.get(sequence)?.sequence);
        owners.any(|sequence| {
            self.timers.get(&sequence).is_some_and(|timer| timer.schedule == Schedule::Sequence { is_skipped: true })
        })
    }

    /// Makes this step's move early for tweens that may carry a collider, so that riders keep up with it.
    pub(super) fn move_tweened_solids(&mut self, dt: f64) -> Result<()> {
        if self.bodies.is_empty() {
            return Ok(());
        }
        for (timer, Tween { between, easing }) in self.tweens.clone().iter() {
            let &Timer { seconds, elapsed, schedule, .. } = self.component(*timer)?;
            let Some(entity) = self.traits(*timer)?.parent else { continue };
            let share = easing.apply(if *seconds > 0.0 { schedule.progress((elapsed + dt) / *seconds) } else { 1.0 });
            between.iter().try_for_each(|ends| Tweened::set_between(self, entity, *ends, share))?;
        }
        Ok(())
    }

    pub(super) fn tick_timers(&mut self, dt: f64) -> Vec<Firing> {
        let mut due = Vec::new();
        if self.timers.is_empty() {
            return due;
        }
        for (&timer, Timer { seconds, schedule, elapsed, .. }) in Arc::make_mut(&mut self.timers) {
            *elapsed += dt;
            // Sixty steps add up to a hair under one second.
            let share = if **seconds > 0.0 { (*elapsed + 1e-7) / **seconds } else { 1.0 };
            if *schedule == Schedule::Repeat {
                due.extend(std::iter::repeat_n(
                    Firing { timer, progress: None, is_last: false },
                    share.min(MOST_FIRINGS) as usize,
                ));
                *elapsed -= share.floor() * **seconds;
            } else if matches!(schedule, Schedule::Cycle(_)) {
                let progress = if **seconds > 0.0 { schedule.progress(*elapsed / **seconds) } else { 1.0 };
                due.push(Firing { timer, progress: Some(progress), is_last: false });
            } else if share >= 1.0 || matches!(schedule, Schedule::Throughout(_)) || self.tweens.contains_key(&timer) {
                due.push(Firing {
                    timer,
                    progress: Some(if share >= 1.0 { 1.0 } else { *elapsed / **seconds }),
                    is_last: share >= 1.0,
                });
            }
        }
        // A tween makes its last move before the action that waited for it.
        due.sort_by_key(|firing| {
            matches!(self.timers[&firing.timer].schedule, Schedule::Action | Schedule::Sequence { .. })
        });
        due
    }

    /// The next thing to finish in a skipped sequence: what its actions have started, then its next action.
    pub fn next_skipped(&mut self) -> Option<Firing> {
        let is_skipped = |timer: &Timer| timer.schedule == Schedule::Sequence { is_skipped: true };
        let (&sequence, _) = self.timers.iter().rfind(|(_, timer)| is_skipped(timer))?;
        let members = self.timers.iter().filter(|(_, timer)| timer.sequence == Some(sequence));
        let next = members
            .min_by_key(|(entity, timer)| (timer.schedule == Schedule::Action, **entity))
            .map(|(entity, _)| *entity);
        if next.is_some_and(|inner| self.skip(inner).is_ok()) {
            return self.next_skipped();
        }
        Some(Firing { timer: next.unwrap_or(sequence), progress: Some(1.0), is_last: true })
    }

    /// Makes a sequence's next wait start with this step, as the timers that its action starts do.
    fn count_from_action(&mut self, sequence: Entity, lateness: f64) -> Result<()> {
        for member in self.children.get(&sequence).chain([sequence]).collect::<Vec<_>>() {
            let timer = self.component_mut::<Timer>(member)?;
            (timer.elapsed, timer.skipped) = (timer.elapsed - lateness, 0);
        }
        Ok(())
    }

    /// Does a firing's native part. Returns `None` if no function is to be called, or else the value to pass it, if any.
    pub fn fire(&mut self, Firing { timer, progress, is_last }: Firing) -> Result<Option<Option<f64>>> {
        let Some(&Timer { schedule, sequence, seconds, elapsed, .. }) = self.timers.get(&timer) else {
            return Ok(None);
        };
        let tween = self.tweens.get(&timer).cloned().zip(self.traits(timer)?.parent).zip(progress);
        if let Some(((Tween { between, easing }, entity), progress)) = &tween {
            between.iter().try_for_each(|ends| Tweened::set_between(self, *entity, *ends, easing.apply(*progress)))?;
        }
        if is_last {
            self.despawn(timer)?;
        }
        self.acting = sequence;
        if let Some(owner) = sequence.filter(|owner| self.is_alive(*owner)) {
            if schedule == Schedule::Action {
                self.count_from_action(owner, (elapsed - *seconds).max(0.0))?;
            } else if self.is_skipping() {
                let skipped = &mut self.component_mut::<Timer>(owner)?.skipped;
                *skipped = skipped.saturating_add(1);
                self.acting = sequence.filter(|_| *skipped <= MOST_SKIPPED);
            }
        }
        Ok(match schedule {
            Schedule::Throughout(easing) => Some(progress.map(|progress| easing.apply(progress))),
            _ => (is_last || tween.is_none()).then_some(None),
        })
    }
}
