//! A span of the timeline, played again and again with its recorded input and the newest code.

use std::ops::Range;
use std::rc::Rc;

use glam::DVec3;
use rhai::Dynamic;

use super::session::take_outcome;
use super::timeline::Happening;
use super::{Applied, Checkpoint, Failure, Game, Session, Version};
use crate::base::{Diagnostic, Result};
use crate::world::{Effects, Entity};

/// While it lasts the game is off its timeline, which stays as it was.
pub struct Rehearsal {
    pub span: Range<u64>,
    /// The tick that the loop has reached.
    pub at: u64,
    /// The beginning of the span, with the newest code.
    start: Checkpoint,
    pub watched: Option<Entity>,
    /// Where the watched entity goes, and where it went before the last edit that changed that.
    pub trail: Vec<DVec3>,
    pub earlier_trail: Vec<DVec3>,
    /// Why the loop is cut short.
    pub error: Option<Diagnostic>,
}

impl Rehearsal {
    pub fn begin(session: &mut Session, span: Range<u64>, watched: Option<Entity>) -> Result<Self> {
        session.seek(span.start);
        session.catch_up().transpose()?;
        session.note_outside_change();
        let (trail, earlier_trail, start) = (Vec::new(), Vec::new(), session.game.checkpoint());
        let mut rehearsal = Self { at: span.start, span, start, watched, trail, earlier_trail, error: None };
        rehearsal.restage(session);
        Ok(rehearsal)
    }

    /// Takes a save. If that fails, the loop goes on as it was.
    pub fn edit(&mut self, session: &mut Session, version: Rc<Version>) -> Result<Applied> {
        self.go_back(session);
        let applied = session.game.apply(version.clone())?;
        session.adopt(version);
        self.restage(session);
        Ok(applied)
    }

    /// What a console line changes lasts until the loop comes round.
    pub fn run_line(&mut self, session: &mut Session, line: &str) -> Result<(Dynamic, Effects), Failure> {
        let ran = session.game.run_line(line);
        take_outcome(&session.game.machine, ran).inspect_err(|_| self.go_back(session))
    }

    /// Makes the game as it is the beginning of the loop, and draws the trail again.
    fn restage(&mut self, session: &mut Session) {
        self.start = session.game.checkpoint();
        (self.at, self.error) = (self.span.start, None);
        if self.watched.is_none() {
            return;
        }
        let place = |game: &Game| Some(game.machine.live().world.to_world(self.watched?).ok()?.translation);
        let mut trail = Vec::from_iter(place(&session.game));
        let played =
            self.span.clone().try_for_each(|tick| step(session, tick).map(|()| trail.extend(place(&session.game))));
        self.error = played.err();
        if trail != self.trail {
            self.earlier_trail = std::mem::replace(&mut self.trail, trail);
        }
        self.go_back(session);
    }

    fn go_back(&mut self, session: &mut Session) {
        session.game.restore(&self.start);
        self.at = self.span.start;
    }

    pub fn advance(&mut self, session: &mut Session) {
        let stepped = (self.at < self.span.end).then(|| step(session, self.at));
        self.error = stepped.clone().and_then(|stepped| stepped.err().or(self.error.take()));
        if stepped.is_some_and(|stepped| stepped.is_ok()) {
            self.at += 1;
        } else {
            self.go_back(session);
        }
    }
}

/// A step of the past, and the console lines that followed it. It has no effects.
fn step(session: &mut Session, tick: u64) -> Result<()> {
    let Session { game, timeline, .. } = session;
    let stepped = game.step(timeline.input_from(tick)).and_then(|()| {
        timeline.happenings.iter().filter(|(at, _)| *at == tick + 1).try_for_each(|(_, happening)| match happening {
            Happening::Line(line) => game.run_line(line).map(drop),
            Happening::Edit(_) => Ok(()),
        })
    });
    game.machine.take_effects();
    stepped
}
