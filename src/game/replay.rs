//! Playing a recording back.

use std::rc::Rc;
use std::sync::Arc;

use super::recording::Drafts;
use super::{Event, Failure, Recording, Session, Version};
use crate::assets::Library;
use crate::base::{Diagnostic, Result, fault};
use crate::script::{Machine, Tests};
use crate::world::{Effects, World};

/// Plays a recording into a session, and notices the first step after which the game is not as it was.
pub struct Replay {
    pub recording: Recording,
    last_agreed: Option<u64>,
    pub departure: Option<Diagnostic>,
}

fn version(machine: &Machine, library: &Library, drafts: &Drafts) -> Result<Rc<Version>> {
    let main = &library.files.root.main;
    let drafted = drafts.iter().map(|(name, text)| (main.sibling(name), text.clone()));
    Version::load(machine, Rc::new(library.refreshed().with_drafts(drafted)), &Tests::default())
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        Self { recording, last_agreed: None, departure: None }
    }

    pub fn start(&mut self, machine: &Rc<Machine>, library: &Library) -> Result<(Session, Effects), Failure> {
        let Recording { seed, args, saves, first_input, drafts, .. } = &self.recording;
        let world = World::new(*seed, first_input.clone(), Arc::new(saves.iter().cloned().collect()), args[..].into());
        let (mut session, effects) = Session::start(machine, version(machine, library, drafts)?, world)?;
        Ok(self.arrive(machine, &mut session, effects).map(|effects| (session, effects))?)
    }

    pub fn has_ended(&self, session: &Session) -> bool {
        session.tick() >= self.recording.steps
    }

    pub fn step(&mut self, machine: &Machine, session: &mut Session) -> Result<Effects, Failure> {
        let effects = session.advance(self.recording.input_from(session.tick()))?;
        Ok(self.arrive(machine, session, effects)?)
    }

    fn arrive(&mut self, machine: &Machine, session: &mut Session, mut effects: Effects) -> Result<Effects> {
        let (tick, checks) = (session.tick(), &self.recording.checks);
        if let (None, Ok(number)) = (&self.departure, checks.binary_search_by_key(&tick, |(at, _)| *at)) {
            if checks[number].1 == machine.fingerprint() {
                self.last_agreed = Some(tick);
            } else {
                let when = match self.last_agreed.filter(|agreed| agreed + 1 < tick) {
                    _ if tick == 0 => "at step 0, in its set-up".into(),
                    Some(agreed) => format!("between steps {} and {tick}", agreed + 1),
                    None => format!("at step {tick}"),
                };
                self.departure =
                    Some(fault!("the run departs from the recording {when}").with_hint("has the game changed?"));
            }
        }
        for event in self.recording.events_at(tick) {
            match event {
                Event::Edit(drafts) => {
                    drop(session.switch_to(version(machine, &session.game.version().library, drafts)?)?)
                }
                Event::Line(line) => {
                    effects.printed.extend(session.run_line(line).map_err(|failed| failed.error)?.1.printed)
                }
            }
        }
        Ok(effects)
    }
}
