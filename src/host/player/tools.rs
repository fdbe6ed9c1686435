//! Carries out what the overlay and the capture keys ask for.

use std::ops::Range;
use std::path::Path;

use glam::{DVec2, DVec3};

use super::Player;
use crate::base::{Result, fault, replace_file, surviving_panics, write_numbered};
use crate::game::{Recording, Rehearsal};
use crate::host::capture::{Capture, Destination, GIF_STRIDE};
use crate::host::{Claims, lock, print_lines};
use crate::overlay::{Subject, Voice, Wish};
use crate::script::{Budget, Tests, as_written, describe};
use crate::world::{Entity, STEP};

impl Player {
    pub(super) fn subject(&self) -> Option<Subject<'_>> {
        Some(Subject {
            machine: &self.machine,
            session: self.session.as_ref()?,
            tuning: &self.tuning,
            rehearsal: self.rehearsal.as_ref(),
            log: &self.log,
            is_running: self.is_running(),
        })
    }

    pub(super) fn toggle_overlay(&mut self) {
        self.is_overlay_open = !self.is_overlay_open;
        self.overlay.get_or_insert_default();
    }

    /// Runs the overlay on the events that have come, if it is open, and then again to show what it has done.
    pub(super) fn tend_overlay(&mut self, events: Vec<egui::Event>) {
        let (screen, scale) = (lock(&self.shared.input).screen, *lock(&self.shared.scale));
        // A press is taken apart from what came before it, or a word and the Enter after it would arrive out of turn.
        let is_press = |event: &egui::Event| {
            matches!(event, egui::Event::Key { pressed: true, .. } | egui::Event::PointerButton { .. })
        };
        let batches = events.chunk_by(|before, after| !is_press(before) && !is_press(after));
        for batch in batches.chain([&[][..]]) {
            let Some(mut overlay) = self.overlay.take_if(|_| self.is_overlay_open) else { return };
            overlay.events = batch.to_vec();
            match surviving_panics(|| Ok(self.subject().map(|subject| overlay.run(subject, screen, scale)))) {
                Ok(wishes) => {
                    self.overlay = Some(overlay);
                    wishes.into_iter().flatten().for_each(|wish| self.grant(wish));
                }
                Err(error) => self.warn(error.with_note("press F12 twice to open the overlay afresh")),
            }
        }
    }

    pub(super) fn grant(&mut self, wish: Wish) {
        let name = self.options.root.main.game_name();
        if matches!(wish, Wish::Record | Wish::MakeTest(_) | Wish::Gif | Wish::Seek(_)) {
            self.rehearse(None, None).ok();
        }
        let Some(session) = &mut self.session else { return };
        let done = match wish {
            Wish::Seek(tick) => {
                session.seek(tick);
                (self.is_paused, self.stopped) = (true, None);
                Ok(None)
            }
            Wish::TogglePause => return self.toggle_pause(),
            Wish::Ask(line) => return self.run_line(&line, true),
            Wish::Set(line) => return self.run_line(&line, false),
            Wish::Tune(knob, literal) => return self.tune(knob, literal),
            Wish::Write(knob) => self.tuning.write(&self.machine, &self.library, &knob).map(|()| None),
            Wish::Loop(span, watched) => self.rehearse(span, watched).map(|()| None),
            Wish::Record => write_numbered(&name, "replay", &session.recording().to_bytes())
                .map(|path| Some(format!("wrote `{0}`; to see it, run the game with --replay {0}", path.display()))),
            Wish::MakeTest(chosen) => self.make_test(&chosen).map(Some),
            Wish::Screenshot => {
                return lock(&self.shared.captures).push(Capture::Screenshot(session.game.frame().into(), name));
            }
            Wish::Gif => return self.film(Destination::Numbered(name)),
        };
        self.report(done);
    }

    pub(super) fn report(&mut self, done: Result<Option<String>>) {
        match done {
            Ok(None) => {}
            Ok(Some(text)) => {
                self.say(Voice::Notice, &text);
                self.show_notice(text, false);
            }
            Err(problem) => self.warn(problem),
        }
    }

    fn run_line(&mut self, line: &str, is_typed: bool) {
        if is_typed {
            self.log.add(Voice::User, &format!("> {line}"));
        }
        let outcome = match (&mut self.session, &mut self.rehearsal) {
            (Some(session), Some(rehearsal)) => rehearsal.run_line(session, line),
            (Some(session), None) => session.run_line(line),
            (None, _) => return,
        };
        match outcome {
            Ok((value, mut effects)) => {
                effects.printed.extend((is_typed && !value.is_unit()).then(|| describe(&value)));
                self.deliver(effects);
            }
            Err(failure) => {
                print_lines(&failure.printed);
                failure.printed.iter().for_each(|line| self.log.add(Voice::Game, line));
                self.say(Voice::Error, &format!("{}\n", failure.error));
            }
        }
    }

    /// Loops a span or, with none, goes back to where play had got to.
    pub(super) fn rehearse(&mut self, span: Option<Range<u64>>, watched: Option<Entity>) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if self.rehearsal.take().is_some() {
            session.seek(u64::MAX);
            self.is_paused = true;
        }
        if let Some(span) = span {
            self.rehearsal = Some(Rehearsal::begin(session, span, watched)?);
            (self.is_paused, self.stopped) = (false, None);
        }
        Ok(())
    }

    pub(super) fn film(&mut self, destination: Destination) {
        let steps = (self.options.gif_length.as_secs_f64() / STEP).round() as u64;
        let frames = self.session.as_mut().map(|session| session.look_back(steps, GIF_STRIDE));
        lock(&self.shared.captures).extend(frames.map(|frames| Capture::Gif(frames, destination)));
    }

    pub(super) fn write_recording(&mut self, path: &Path) -> Result<()> {
        self.rehearse(None, None)?;
        self.session.as_mut().map_or(Ok(()), |session| replace_file(path, &session.recording().to_bytes()))
    }

    /// With nothing `chosen`, it offers every variable that holds something simple.
    pub(super) fn make_test(&mut self, chosen: &[String]) -> Result<String> {
        let session = self.session.as_mut().ok_or_else(|| fault!("the game has not started"))?;
        // A step that failed is no part of a test that passes.
        let recording = Recording::up_to_now(session);
        let is_simple = |value: &rhai::Dynamic| {
            value.is_int()
                || value.is_float()
                || value.is_bool()
                || value.is_string()
                || value.is::<DVec3>()
                || value.is::<DVec2>()
                || value.is::<Entity>()
        };
        let all = self.machine.globals.cells().into_iter().filter(|(_, one)| !one.constant && is_simple(&one.value));
        let names: Vec<String> =
            if chosen.is_empty() { all.map(|(name, _)| as_written(&name)).collect() } else { chosen.to_vec() };
        let value = |name: &str| self.machine.run_line(name, Budget::Step, &Tests::default());
        let claim = |name: String| match value(&name)?
            .try_cast::<Entity>()
            .map(|entity| self.machine.live().world.is_alive(entity))
        {
            Some(is_alive) => Ok(format!("{name}.{}", if is_alive { "pos" } else { "alive" })),
            None => Ok(name),
        };
        let played = names.into_iter().map(|name| claim(name).and_then(|claim| Ok((value(&claim)?, claim))));
        let claims = Claims { played: played.collect::<Result<_>>()?, are_chosen: !chosen.is_empty() };
        (self.options.write_test)(&self.options.root, &recording, claims)
    }
}
