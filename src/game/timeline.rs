//! Keyframes and every step's input: enough to reach any moment by restoring and replaying.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Checkpoint, Game};
use crate::base::{Location, Result, Source};
use crate::world::{Input, World};

/// The most replaying that a seek needs, until old keyframes are thinned.
const WORK_PER_KEYFRAME: Duration = Duration::from_millis(25);
/// A game that is slow to copy gets keyframes less often, to keep them to this share of its work.
const WORK_PER_COPYING: u32 = 10;

const STEPS_PER_CHECK: u64 = 60;
const FEW_ENTITIES: u32 = 5000;
const FEW_BYTES: usize = 1 << 20;

pub(super) struct Keyframe {
    pub tick: u64,
    pub checkpoint: Checkpoint,
    /// Replaying cannot reach this state, since an edit made it.
    pinned: bool,
    bytes: usize,
}

pub type Scripts = Vec<(Location, Arc<Source>)>;

/// A change to the game between two steps.
pub enum Happening {
    Edit(Scripts),
    /// From the console or the inspector.
    Line(String),
}

impl Happening {
    /// Whether both only set the same thing to a literal, as the inspector does, so that the `earlier` need not be kept.
    pub(super) fn outdoes(&self, earlier: &Self) -> bool {
        let target = |happening: &Self| {
            let Self::Line(line) = happening else { return None };
            let (target, value) = line.trim_end_matches("; }").rsplit_once(" = ")?;
            let path = target
                .strip_prefix("{ let it = entity(")
                .and_then(|rest| rest.split_once("); "))
                .map_or(target, |(_, path)| path);
            path.chars().all(|c| c.is_alphanumeric() || "_.:[]\"".contains(c)).then_some(())?;
            let value = ["vec2", "vec3", "rgba"].iter().fold(value, |value, call| value.trim_start_matches(call));
            value.chars().all(|c| c.is_ascii_digit() || "(), .-".contains(c)).then(|| target.to_owned())
        };
        target(self).is_some() && target(self) == target(earlier)
    }
}

/// What the set-up first ran with.
pub(super) struct Opening {
    pub world: World,
    pub scripts: Scripts,
}

pub struct Timeline {
    pub(super) opening: Opening,
    keyframes: Vec<Keyframe>,
    pub(super) happenings: Vec<(u64, Happening)>,
    /// Fingerprints of the game as steps left it: at every step if it `is_recorded`, or else each second of a small game.
    pub(super) checks: Vec<(u64, u16)>,
    pub is_recorded: bool,
    /// Each input with the first tick that it left from. It holds until the next.
    pub(super) inputs: Vec<(u64, Input)>,
    end: u64,
    work: Duration,
    last_copying: Duration,
    pub budget: usize,
}

impl Timeline {
    pub const BUDGET: usize = 256 << 20;

    pub(super) fn new(game: &Game, world: World) -> Self {
        let zero = Duration::ZERO;
        let mut timeline = Self {
            opening: Opening { world, scripts: game.version().scripts() },
            keyframes: Vec::new(),
            happenings: Vec::new(),
            checks: vec![(0, game.machine.fingerprint())],
            is_recorded: false,
            inputs: Vec::new(),
            end: 0,
            work: zero,
            last_copying: zero,
            budget: Self::BUDGET,
        };
        timeline.keep(game, true);
        timeline
    }

    /// The ticks that can be reached. A tick is a count of steps, which `restart` does not reset.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        self.keyframes[0].tick..=self.end
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.bytes).sum::<usize>() + size_of_val(&self.inputs[..])
    }

    pub(super) fn input_from(&self, tick: u64) -> &Input {
        &self.inputs[self.inputs.partition_point(|(first, _)| *first <= tick) - 1].1
    }

    pub(super) fn keyframe_for(&self, tick: u64) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.tick <= tick).max(1) - 1]
    }

    /// Forgets what came after `tick`.
    pub(super) fn cut(&mut self, tick: u64) {
        if tick < self.end {
            self.keyframes.retain(|keyframe| keyframe.tick <= tick);
            self.happenings.retain(|(at, _)| *at <= tick);
            self.checks.retain(|(at, _)| *at <= tick);
            self.inputs.truncate(self.inputs.partition_point(|(first, _)| *first < tick));
            (self.end, self.work) = (tick, WORK_PER_KEYFRAME);
        }
    }

    /// Adds a step that `game` has just taken, unless that has left it with something that cannot be kept.
    pub(super) fn record(&mut self, game: &Game, input: &Input, work: Duration) -> Result<()> {
        let started = Instant::now();
        let is_due = self.work + work >= WORK_PER_KEYFRAME.max(self.last_copying * WORK_PER_COPYING);
        let checkpoint = is_due.then(|| game.whole_checkpoint()).transpose()?;
        if self.inputs.last().is_none_or(|(_, last)| last != input) {
            self.inputs.push((self.end, input.clone()));
        }
        self.end += 1;
        self.work += work;
        // A fingerprint reads every entity, where a keyframe shares those that are still.
        if self.is_recorded || self.end.is_multiple_of(STEPS_PER_CHECK) && self.is_quick_to_check(game) {
            self.checks.push((self.end, game.machine.fingerprint()));
        }
        checkpoint.into_iter().for_each(|checkpoint| self.add(checkpoint, false, started));
        Ok(())
    }

    fn is_quick_to_check(&self, game: &Game) -> bool {
        let bytes = self.keyframes.last().map_or(0, |last| last.checkpoint.script_bytes);
        bytes < FEW_BYTES && game.machine.live().world.slot_count() < FEW_ENTITIES
    }

    pub fn marks(&self) -> &[(u64, Happening)] {
        &self.happenings
    }

    /// Makes `game` the state at the end.
    pub(super) fn keep(&mut self, game: &Game, pinned: bool) {
        let started = Instant::now();
        self.add(game.checkpoint(), pinned, started);
    }

    fn add(&mut self, checkpoint: Checkpoint, pinned: bool, started: Instant) {
        let replaced = self.keyframes.pop_if(|last| last.tick == self.end);
        let pinned = pinned || replaced.is_some_and(|replaced| replaced.pinned);
        self.keyframes.push(Keyframe { tick: self.end, checkpoint, pinned, bytes: 0 });
        self.measure(self.keyframes.len() - 1);
        while self.bytes() > self.budget && self.keyframes.len() > 2 {
            let dropped = self.least_needed();
            self.keyframes.remove(dropped);
            self.measure(dropped);
        }
        (self.work, self.last_copying) = (Duration::ZERO, started.elapsed());
    }

    fn measure(&mut self, index: usize) {
        let earlier = index.checked_sub(1).map(|earlier| &self.keyframes[earlier].checkpoint);
        self.keyframes[index].bytes = self.keyframes[index].checkpoint.bytes_beyond(earlier);
    }

    /// The keyframe whose loss leaves the smallest gap for its age or, if edits pin them all, the oldest.
    fn least_needed(&self) -> usize {
        let gaps = self.keyframes.windows(3).zip(1..).filter(|(around, _)| !around[1].pinned);
        let weigh =
            |around: &[Keyframe]| (around[2].tick - around[0].tick) as f64 / (self.end - around[1].tick + 1) as f64;
        gaps.min_by(|a, b| weigh(a.0).total_cmp(&weigh(b.0))).map_or(0, |(_, index)| index)
    }
}
