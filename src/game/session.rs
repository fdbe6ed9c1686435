//! A game with its past: stepping, undoing a failed step, seeking, and taking edits.

use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::Dynamic;

use super::{Applied, Checkpoint, Game, Happening, Recording, Timeline, Version};
use crate::base::{Diagnostic, Result, memory};
use crate::script::Machine;
use crate::world::{Effects, Frame, Input, Saves, World};

/// A save this soon after another replaces it.
const SAME_SAVE: Duration = Duration::from_millis(500);
/// The same, where the earlier save proves to have been only the beginning of the file.
const SLOW_SAVE: Duration = Duration::from_secs(10);

/// A step or set-up that failed. Its only effect that can matter is what it printed on the way.
pub struct Failure {
    pub error: Diagnostic,
    pub printed: Vec<String>,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self { error, printed: Vec::new() }
    }
}

/// The last edit, while another save might still replace it.
struct Revocable {
    at: Instant,
    tick: u64,
    before: Checkpoint,
}

pub struct Session {
    pub game: Game,
    pub timeline: Timeline,
    tick: u64,
    newest: Rc<Version>,
    /// The game has been changed since the timeline last saw it.
    unrecorded: bool,
    /// The edits and lines among those changes.
    pending: Vec<Happening>,
    /// The last step, if it failed: the tick that it left from, and its input.
    failed: Option<(u64, Input)>,
    revocable: Option<Revocable>,
    /// Saved by steps that were played again with new code, which the first playing may have lacked.
    undelivered: Saves,
}

pub(super) fn take_outcome<T>(machine: &Machine, result: Result<T>) -> Result<(T, Effects), Failure> {
    let effects = machine.take_effects();
    match result {
        Ok(value) => Ok((value, effects)),
        Err(error) => Err(Failure { error, printed: effects.printed }),
    }
}

impl Session {
    pub fn start(machine: &Rc<Machine>, version: Rc<Version>, world: World) -> Result<(Self, Effects), Failure> {
        let (game, effects) = take_outcome(machine, Game::start(machine.clone(), version.clone(), world.clone()))?;
        let timeline = Timeline::new(&game, world);
        memory::settle_ceiling();
        Ok((
            Self {
                game,
                timeline,
                tick: 0,
                newest: version,
                unrecorded: false,
                pending: Vec::new(),
                failed: None,
                revocable: None,
                undelivered: Saves::new(),
            },
            effects,
        ))
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn newest(&self) -> &Rc<Version> {
        &self.newest
    }

    /// Makes this the version that play will resume with.
    pub(super) fn adopt(&mut self, version: Rc<Version>) {
        self.newest = version;
    }

    pub fn is_in_the_past(&self) -> bool {
        self.tick < *self.timeline.span().end()
    }

    /// Says that something other than a step has changed the game, as a test's own code does.
    pub fn note_outside_change(&mut self) {
        self.unrecorded = true;
    }

    /// Takes a keyframe now, whether or not one is due.
    pub fn keep_keyframe(&mut self) {
        self.record_present();
        self.timeline.keep(&self.game, false);
    }

    /// Takes a new step from the present moment, which becomes the end of the timeline. A failed step is undone.
    pub fn advance(&mut self, input: &Input) -> Result<Effects, Failure> {
        self.record_present();
        let started = Instant::now();
        let stepped = self.game.step(input).and_then(|()| {
            // What a step leaves to do before it can be drawn is work that replaying it would have too.
            self.game.machine.live().world.refresh();
            self.game.laps.lap("systems");
            self.timeline.record(&self.game, input, started.elapsed())
        });
        self.game.laps.lap("timeline");
        let outcome = take_outcome(&self.game.machine, stepped);
        if outcome.is_ok() {
            self.tick += 1;
            self.revocable.take_if(|edit| edit.at.elapsed() > SLOW_SAVE);
        } else {
            self.unrecorded = true;
            self.replay_to(self.tick);
        }
        self.failed = outcome.is_err().then(|| (self.tick, input.clone()));
        let ((), mut effects) = outcome?;
        self.undelivered.append(&mut effects.saved);
        Ok(Effects { saved: std::mem::take(&mut self.undelivered), ..effects })
    }

    fn record_present(&mut self) {
        self.timeline.cut(self.tick);
        for happening in self.pending.drain(..) {
            // Dragging a value in the inspector sets it again and again.
            self.timeline.happenings.pop_if(|(at, last)| *at == self.tick && happening.outdoes(last));
            self.timeline.happenings.push((self.tick, happening));
        }
        if std::mem::take(&mut self.unrecorded) {
            self.timeline.keep(&self.game, true);
        }
    }

    /// Goes to the nearest tick that the timeline has. Its steps run with the code that first ran them.
    pub fn seek(&mut self, tick: u64) {
        let span = self.timeline.span();
        self.revocable = None;
        self.replay_to(tick.clamp(*span.start(), *span.end()));
    }

    /// The frames of every `stride` steps of the last `steps`. The game ends up as it was.
    pub fn look_back(&mut self, steps: u64, stride: usize) -> Vec<Frame> {
        let (present, now, unrecorded) = (self.game.checkpoint(), self.tick, self.unrecorded);
        let pending = std::mem::take(&mut self.pending);
        // No step has drawn a HUD at tick 0.
        let first = now.saturating_sub(steps).max(*self.timeline.span().start()).max(now.min(1));
        let frames = (first..=now).step_by(stride).map(|tick| {
            self.replay_to(tick);
            self.game.frame()
        });
        let frames = frames.collect();
        self.game.restore(&present);
        (self.tick, self.unrecorded, self.pending) = (now, unrecorded, pending);
        frames
    }

    /// All that has been played, whatever moment is being looked at.
    pub fn recording(&mut self) -> Recording {
        let looked_at = self.tick;
        if !self.is_in_the_past() {
            return Recording::of(self);
        }
        self.seek(u64::MAX);
        let recording = Recording::of(self);
        self.seek(looked_at);
        recording
    }

    pub(super) fn failed_input(&self) -> Option<&Input> {
        self.failed.as_ref().filter(|(tick, _)| *tick == self.tick).map(|(_, input)| input)
    }

    /// The edits and lines that have led to the present.
    pub(super) fn happenings(&self) -> impl Iterator<Item = (u64, &Happening)> {
        let past = self.timeline.happenings.iter().map(|(at, happening)| (*at, happening));
        past.filter(|(at, _)| *at <= self.tick).chain(self.pending.iter().map(|happening| (self.tick, happening)))
    }

    /// Runs a line from the console or the inspector. One that fails leaves the game as it was.
    pub fn run_line(&mut self, line: &str) -> Result<(Dynamic, Effects), Failure> {
        let (before, ran) = (self.game.whole_checkpoint()?, self.game.run_line(line));
        let ran = ran.and_then(|value| self.game.machine.check_nesting().map(|()| value));
        let outcome = take_outcome(&self.game.machine, ran);
        match outcome {
            Ok(_) => self.note(Happening::Line(line.to_owned())),
            Err(_) => self.game.restore(&before),
        }
        self.revocable = None;
        outcome
    }

    /// In the past, a change only shows until play resumes there, so looking does not cost the future.
    fn note(&mut self, happening: Happening) {
        self.pending.push(happening);
        self.unrecorded = true;
        if !self.is_in_the_past() {
            self.record_present();
        }
    }

    fn forget_last_edit(&mut self) {
        self.pending.pop().map_or_else(|| drop(self.timeline.happenings.pop()), drop);
    }

    fn replay_to(&mut self, tick: u64) {
        let keyframe = self.timeline.keyframe_for(tick);
        self.pending.clear();
        if std::mem::take(&mut self.unrecorded) || !(keyframe.tick..=tick).contains(&self.tick) {
            self.game.restore(&keyframe.checkpoint);
            self.tick = keyframe.tick;
        }
        while self.tick < tick {
            // Only a limit of time or memory, or being abandoned, can fail a step that once succeeded.
            if self.game.step(self.timeline.input_from(self.tick)).is_err() {
                self.game.restore(&keyframe.checkpoint);
                self.tick = keyframe.tick;
                break;
            }
            self.tick += 1;
        }
        self.game.machine.take_effects();
    }

    /// Applies the newest version, if seeking has led to a moment that ran an older one.
    pub fn catch_up(&mut self) -> Option<Result<Applied>> {
        (!Rc::ptr_eq(self.game.version(), &self.newest)).then(|| self.apply(self.newest.clone()))
    }

    fn apply(&mut self, version: Rc<Version>) -> Result<Applied> {
        let applied = self.game.apply(version.clone())?;
        self.note(Happening::Edit(version.scripts()));
        Ok(applied)
    }

    /// Takes a version as an edit of its own, however soon after the last.
    pub fn switch_to(&mut self, version: Rc<Version>) -> Result<Applied> {
        self.revocable = None;
        self.edit(version).inspect(|_| self.revocable = None)
    }

    /// Takes a save. If that fails, the game goes on as it was.
    pub fn edit(&mut self, version: Rc<Version>) -> Result<Applied> {
        let recent = self.revocable.take().filter(|edit| edit.tick >= *self.timeline.span().start());
        let replaced = recent.filter(|edit| edit.at.elapsed() < SAME_SAVE || self.was_cut_short(edit));
        let present = self.game.checkpoint();
        let applied = match replaced {
            None => {
                let applied = self.apply(version.clone())?;
                self.revocable = Some(Revocable { at: Instant::now(), tick: self.tick, before: present });
                applied
            }
            Some(edit) => {
                self.game.restore(&edit.before);
                let applied = self.game.apply(version.clone());
                match applied {
                    Ok(_) => {
                        self.forget_last_edit();
                        self.pending.push(Happening::Edit(version.scripts()));
                        self.play_again_from(edit.tick);
                    }
                    Err(_) => self.game.restore(&present),
                }
                self.revocable = Some(edit);
                applied?
            }
        };
        self.newest = version;
        memory::settle_ceiling();
        Ok(applied)
    }

    /// Call when a save has failed. If the one before it was only its first part, that is taken back too.
    pub fn take_back_partial_save(&mut self) {
        if let Some(edit) = self.revocable.take() {
            if !self.was_cut_short(&edit) || edit.tick < *self.timeline.span().start() {
                self.revocable = Some(edit);
                return;
            }
            self.game.restore(&edit.before);
            self.newest = self.game.version().clone();
            self.forget_last_edit();
            self.play_again_from(edit.tick);
        }
    }

    /// Whether `edit` shortened a script to what is now the beginning of the file on disk.
    fn was_cut_short(&self, edit: &Revocable) -> bool {
        let on_disk = self.newest.library.refreshed();
        self.newest.program.files.iter().any(|file| {
            let (text, earlier) = (&file.source.text, &edit.before.story.version.program.files);
            earlier.iter().any(|old| old.location == file.location && old.source.text.len() > text.len())
                && on_disk
                    .text(&file.location)
                    .is_ok_and(|now| now.text.len() > text.len() && now.text.starts_with(text))
        })
    }

    /// The game has been put back to `tick` and changed. Brings it to the present with the input recorded since.
    fn play_again_from(&mut self, tick: u64) {
        let inputs: Vec<Input> = (tick..self.tick).map(|tick| self.timeline.input_from(tick).clone()).collect();
        let looking_back = inputs.is_empty() && self.is_in_the_past();
        (self.tick, self.unrecorded) = (tick, true);
        if !looking_back {
            self.record_present();
        }
        // If the new code fails on the way, the next real step reports it.
        for input in inputs {
            let Ok(effects) = self.advance(&input) else { break };
            self.undelivered = effects.saved;
        }
    }
}
