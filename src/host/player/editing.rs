//! Taking saves, and constants that are tuned without saving.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::Player;
use crate::assets::Library;
use crate::base::{Diagnostic, Location, Result};
use crate::game::{Applied, Knob, Version};
use crate::host::watcher::Watcher;
use crate::overlay::Voice;
use crate::script::{Tests, lint};

impl Player {
    /// Takes the files as they now are. Returns `changed` again if a newer save cut that short.
    pub(super) fn reload(&mut self, watcher: &mut Watcher, changed: Vec<Location>) -> Option<Vec<Location>> {
        if self.session.is_some() || self.stopped.is_some() || !changed.is_empty() {
            self.library = Rc::new(self.tuned_library());
        }
        if self.session.is_none() {
            // Once read, the scripts are watched, so that a fix can cut an endless set-up short.
            self.machine.link(&self.library, &Tests::default()).ok();
        }
        let files = self.library.files.clone();
        let finished = watcher.interruptibly(&files, || {
            if self.session.is_none() {
                self.stopped = None;
                return self.start().unwrap_or_else(|failure| self.stop(failure, "save a fix to start the game"));
            }
            let names: Vec<_> =
                changed.iter().map(|file| file.path().file_name().unwrap_or_default().to_string_lossy()).collect();
            let applied = self.take_library();
            self.conclude_edit(applied, &names.join(", "));
        });
        finished.is_none().then_some(changed)
    }

    fn tuned_library(&mut self) -> Library {
        // The running game's library has whatever was loaded during play.
        let library = self.session.as_ref().map_or(&self.library, |session| &session.game.version().library);
        self.tuning.applied_to(&self.machine, library.refreshed())
    }

    fn take_library(&mut self) -> Result<Applied> {
        let version = Version::load(&self.machine, self.library.clone(), &Tests::default());
        let Some(session) = &mut self.session else { return Ok(Applied::default()) };
        if let Some(rehearsal) = &mut self.rehearsal {
            return rehearsal.edit(session, version?);
        }
        version.and_then(|version| session.edit(version)).inspect_err(|_| session.take_back_partial_save())
    }

    pub(super) fn tune(&mut self, knob: Knob, literal: Option<String>) {
        self.tuning.set(&self.machine, &self.library, knob, literal);
        self.library = Rc::new(self.tuned_library());
        match self.take_library() {
            Ok(_) => (self.refused, self.stopped) = (None, None),
            Err(error) => self.refused = Some(error.with_note("the game keeps the last value that worked")),
        }
    }

    /// Warns of what `sandlot check` would, once for each finding.
    pub(super) fn report_findings(&mut self) {
        let Some(session) = self.session.as_ref().filter(|_| !self.options.is_packed) else { return };
        let found = lint::warnings(&self.machine, &session.newest().program, &session.newest().library);
        // By the text of its line, a finding is still known when lines are added above it.
        let identity = |finding: &Diagnostic| {
            (finding.message.clone(), finding.place.as_ref().map(|place| place.whole_line().to_owned()))
        };
        let known = std::mem::replace(&mut self.findings, found.iter().map(identity).collect());
        found.into_iter().filter(|finding| !known.contains(&identity(finding))).for_each(|finding| self.warn(finding));
    }

    pub(super) fn conclude_edit(&mut self, applied: Result<Applied>, what: &str) {
        match applied {
            Ok(applied) => {
                if !self.is_running() {
                    self.forget_input();
                }
                (self.refused, self.stopped) = (None, None);
                let mut text = format!("applied {what}{applied}");
                if !self.tuning.labels().is_empty() {
                    text += &format!("\ntuned, and not written to the file: {}", self.tuning.labels().join(", "));
                }
                self.show_notice(text.clone(), !applied.overwritten.is_empty());
                // The frame comes first, so that whoever reads the line can count on it.
                self.publish();
                self.say(Voice::Notice, &text);
                self.report_warnings();
                self.report_findings();
            }
            Err(_) if self.abandon_flag().load(Ordering::Relaxed) => {}
            Err(error) => {
                let error = error.with_note("this save was not applied: the game keeps the last version that loaded");
                self.say(Voice::Error, &format!("{error}\n"));
                (self.notice, self.refused) = (None, Some(error));
            }
        }
    }
}
