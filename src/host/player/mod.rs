//! The game's thread: steps it on time, takes saves and commands, and delivers its effects.

mod editing;
mod tools;

use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::capture::Destination;
use super::messages::{Notice, Status};
use super::watcher::{Saved, Watcher};
use super::{Message, RunOptions, Shared, Shown, lock};
use crate::assets::Library;
use crate::audio::Mixer;
use crate::base::{Diagnostic, Result, Root, digest, fault};
use crate::game::{Failure, Rehearsal, Replay, Session, Store, Tuning, Version};
use crate::overlay::{Log, Overlay, Voice};
use crate::script::{Machine, Tests};
use crate::world::{Effects, Ending, Input, Restart, STEP, World};

/// After a longer stall the game carries on from there, and does not race to catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
const PROFILED_STEPS: u32 = 30;
const NOTICE_TIME: Duration = Duration::from_secs(3);

pub struct Player {
    options: RunOptions,
    shared: Arc<Shared>,
    sender: Sender<Message>,
    machine: Rc<Machine>,
    /// The files as of the last save, whether or not it was good.
    library: Rc<Library>,
    /// `None` until a set-up has succeeded.
    session: Option<Session>,
    store: Store,
    mixer: Mixer,
    /// What the checker found in the last version, which is not said again.
    findings: Vec<(String, Option<String>)>,
    /// Why the last save was not taken.
    refused: Option<Diagnostic>,
    /// Why the game cannot go on.
    stopped: Option<Diagnostic>,
    notice: Option<Notice>,
    is_paused: bool,
    slowdown: u32,
    /// `None` until the window is ready.
    next_step: Option<Instant>,
    ending: Option<Ending>,
    /// While there is one, it gives the input.
    replay: Option<Replay>,
    rehearsal: Option<Rehearsal>,
    tuning: Tuning,
    log: Log,
    /// Made when it is first opened.
    overlay: Option<Overlay>,
    is_overlay_open: bool,
}

fn open(RunOptions { root, replay, .. }: &RunOptions) -> (Rc<Library>, Store) {
    let library = Rc::new(Library::of(root.clone()));
    // A replay has the saves of its time, and must not change today's.
    let (store, problem) = if replay.is_some() { Default::default() } else { Store::open(&root.main) };
    problem.into_iter().for_each(|problem| library.warn(problem));
    (library, store)
}

impl Player {
    pub fn new(options: RunOptions, shared: Arc<Shared>, sender: Sender<Message>) -> Self {
        let (library, store) = open(&options);
        Self {
            machine: Rc::new(Machine::new(library.clone(), |_| {})),
            mixer: Mixer::new(shared.speaker.clone()),
            replay: options.replay.clone().map(Replay::new),
            rehearsal: None,
            tuning: Tuning::default(),
            log: Log::default(),
            overlay: None,
            is_overlay_open: false,
            options,
            shared,
            sender,
            library,
            session: None,
            store,
            findings: Vec::new(),
            refused: None,
            stopped: None,
            notice: None,
            is_paused: false,
            slowdown: 1,
            next_step: None,
            ending: None,
        }
    }

    pub fn abandon_flag(&self) -> Arc<AtomicBool> {
        self.machine.abandon_flag()
    }

    /// A run of fixed length also gives where it departed from the recording that it replayed.
    pub fn run(mut self, messages: &Receiver<Message>) -> Result<Option<Diagnostic>> {
        if let Some(steps) = self.options.frames {
            let (result, departure) =
                (self.run_steps(steps, messages), self.replay.take().and_then(|replay| replay.departure));
            let closed = self.close(result.is_ok());
            departure.iter().filter(|_| result.is_err()).for_each(|departure| eprintln!("{departure}\n"));
            return result.and(closed).map(|()| departure);
        }
        let mut launchers = Vec::new();
        loop {
            self.run_live(messages);
            self.close(true)?;
            let next = match self.ending.take() {
                Some(Ending::Launch(main)) => {
                    launchers.push(self.options.root.clone());
                    Some(Root { main, folder: self.options.root.folder.clone(), args: Vec::new() })
                }
                Some(Ending::Quit) => launchers.pop(),
                None => None,
            };
            let Some(root) = next else { return Ok(None) };
            (self.options.root, self.options.seed, self.options.replay) = (root, digest(self.options.seed), None);
            (self.library, self.store) = open(&self.options);
            (self.replay, self.rehearsal, self.tuning) = Default::default();
            (self.session, self.refused, self.is_paused) = (None, None, false);
            // A first picture can take seconds, while a software renderer compiles its shaders.
            self.show_notice(format!("loading {}", self.options.root.main.game_name()), false);
            self.publish();
            self.notice = None;
        }
    }

    /// Writes the saves, and what the command line asked for of the first game. Only a recording is of use after an error.
    fn close(&mut self, went_well: bool) -> Result<()> {
        self.store.flush(true).unwrap_or_else(|problem| eprintln!("{problem}\n"));
        self.options.record.take().map_or(Ok(()), |path| self.write_recording(&path))?;
        // What follows runs the script again, whether or not the window has closed.
        self.machine.heed_abandon(false);
        self.options.gif.take().filter(|_| went_well).into_iter().for_each(|path| self.film(Destination::Named(path)));
        let made = self.options.make_test.take().filter(|_| went_well).map(|chosen| self.make_test(&chosen));
        self.machine.heed_abandon(true);
        made.transpose().map(|said| said.iter().for_each(|said| eprintln!("{said}")))
    }

    fn run_steps(&mut self, steps: u64, messages: &Receiver<Message>) -> Result<()> {
        let mut outcome = self.start();
        for _ in 0..steps {
            if outcome.is_err()
                || self.ending.is_some()
                || messages.try_iter().any(|message| matches!(message, Message::Stop))
            {
                break;
            }
            if !self.options.headless {
                self.publish();
            }
            outcome = self.step(None);
        }
        self.notice = None;
        self.publish();
        if self.abandon_flag().load(Ordering::Relaxed) {
            return Ok(());
        }
        let can_record = self.session.is_some() && !self.options.is_packed;
        let offers_recording = can_record && self.options.record.is_none() && self.options.replay.is_none();
        outcome.map_err(|Failure { mut error, printed }| {
            print_lines(&printed);
            error.notes.extend(offers_recording.then(|| "with `--record FILE`, this run is saved to replay".into()));
            error
        })
    }

    fn run_live(&mut self, messages: &Receiver<Message>) {
        let mut watcher = Watcher::new(self.sender.clone(), self.abandon_flag());
        // What has been saved since the game last took a save.
        let mut untaken = Some(Vec::new());
        // A game that only launches another must still let the window close.
        if self.abandon_flag().load(Ordering::Relaxed) {
            return;
        }
        while self.ending.is_none() {
            if let Some(changed) = untaken.take() {
                untaken = self.reload(&mut watcher, changed);
                self.tend_overlay(Vec::new());
                self.publish();
            }
            let step_due = self.next_step.filter(|_| self.is_running());
            let deadline = step_due.map_or(watcher.deadline(), |due| due.min(watcher.deadline()));
            let first = messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
            let (mut scrubbed, mut for_overlay, mut is_stale) = (0, Vec::new(), false);
            for message in first.into_iter().chain(messages.try_iter()) {
                is_stale |= !matches!(message, Message::Files(_) | Message::Ready);
                match message {
                    Message::ToggleOverlay => self.toggle_overlay(),
                    Message::ForOverlay(events) => for_overlay.extend(events),
                    Message::Wish(wish) => self.grant(wish),
                    Message::Captured(path) => {
                        self.report(path.map(|path| Some(format!("wrote `{}`", path.display()))))
                    }
                    Message::Stop => return self.ending = None,
                    Message::Files(event) => watcher.hear(&event),
                    Message::Ready => drop(self.next_step.get_or_insert_with(Instant::now)),
                    Message::Scrub(steps) => scrubbed += steps,
                    Message::TogglePause => self.toggle_pause(),
                    Message::CycleSpeed => self.slowdown = if self.slowdown < 16 { self.slowdown * 4 } else { 1 },
                    Message::Restart(_) if self.session.is_none() => untaken = Some(Vec::new()),
                    Message::Restart(restart) => {
                        self.rehearse(None, None).ok();
                        (self.stopped, self.is_paused, self.replay) = (None, false, None);
                        self.play(Some(restart));
                    }
                }
            }
            if scrubbed != 0 {
                self.scrub(scrubbed);
            }
            if is_stale {
                self.tend_overlay(for_overlay);
                self.publish();
            }
            if let Some(Saved { changed, emptied }) = watcher.poll(&self.library.files) {
                for file in emptied {
                    self.warn(fault!("`{file}` is empty, so the game keeps its last contents"));
                    self.publish();
                }
                if !changed.is_empty() {
                    untaken.get_or_insert_default().extend(changed);
                    continue;
                }
            }
            if let Some(due) = self.next_step.filter(|due| self.is_running() && *due <= Instant::now()) {
                let due = if due.elapsed() > LONGEST_CATCH_UP { Instant::now() } else { due };
                self.next_step = Some(due + self.step_length());
                self.play(None);
            }
            self.store.flush(false).unwrap_or_else(|problem| self.warn(problem));
        }
    }

    fn is_running(&self) -> bool {
        self.session.is_some() && self.stopped.is_none() && !self.is_paused
    }

    fn step_length(&self) -> Duration {
        Duration::from_secs_f64(STEP) * self.slowdown
    }

    /// Drops the presses and movement that gathered while the game stood still.
    fn forget_input(&self) {
        let mut input = lock(&self.shared.input);
        input.take();
        input.follow(&self.machine.live().world.input);
    }

    fn toggle_pause(&mut self) {
        self.is_paused = self.is_running();
        if self.session.is_some() {
            self.stopped = None;
        }
        self.forget_input();
    }

    fn scrub(&mut self, steps: i64) {
        self.rehearse(None, None).ok();
        let Some(session) = &mut self.session else { return };
        self.is_paused = true;
        if steps > 0 && !session.is_in_the_past() {
            self.stopped = None;
            return self.play(None);
        }
        session.seek(session.tick().saturating_add_signed(steps));
    }

    fn start(&mut self) -> Result<(), Failure> {
        let (mut session, effects) = match &mut self.replay {
            Some(replay) => replay.start(&self.machine, &self.library)?,
            None => {
                let (input, saves) = (lock(&self.shared.input).clone(), Arc::new(self.store.values.clone()));
                let world = World::new(self.options.seed, input, saves, self.options.root.args.as_slice().into());
                Session::start(
                    &self.machine,
                    Version::load(&self.machine, self.library.clone(), &Tests::default())?,
                    world,
                )?
            }
        };
        session.timeline.is_recorded = self.options.record.is_some();
        self.session = Some(session);
        self.deliver(effects);
        self.report_findings();
        Ok(())
    }

    fn step(&mut self, restart: Option<Restart>) -> Result<(), Failure> {
        let input = Input { restart, ..lock(&self.shared.input).take() };
        let Some(session) = &mut self.session else { return Ok(()) };
        // Only a real drop opens a file to the game, and not one that a recording tells of.
        input.dropped.iter().for_each(|path| self.library.files.allow_dropped(path));
        let effects = match self.replay.as_mut().filter(|replay| !replay.has_ended(session)) {
            Some(replay) => replay.step(&self.machine, session)?,
            None => session.advance(&input)?,
        };
        self.deliver(effects);
        Ok(())
    }

    /// One step of live play. Resuming from the past brings the newest code there first.
    fn play(&mut self, restart: Option<Restart>) {
        if let Some((rehearsal, session)) = self.rehearsal.as_mut().zip(self.session.as_mut()) {
            rehearsal.advance(session);
        } else {
            if self.refused.is_none()
                && let Some(caught_up) = self.session.as_mut().and_then(Session::catch_up)
            {
                self.conclude_edit(caught_up, "the newest version");
            }
            let had_departed = self.replay.as_ref().is_some_and(|replay| {
                replay.departure.is_some() && self.session.as_ref().is_some_and(|s| s.tick() > 0)
            });
            match self.step(restart) {
                Ok(()) => self.follow_replay(had_departed),
                Err(failure) => self.stop(
                    failure,
                    "the step was undone; save a fix to go on, F7 to look back, Shift+F6 for a recording of this",
                ),
            }
        }
        self.tend_overlay(Vec::new());
        self.publish();
    }

    fn follow_replay(&mut self, had_departed: bool) {
        let Some((replay, session)) = self.replay.as_ref().zip(self.session.as_ref()) else { return };
        let has_ended = replay.has_ended(session);
        replay.departure.clone().filter(|_| !had_departed).into_iter().for_each(|departure| self.warn(departure));
        if has_ended {
            (self.replay, self.is_paused) = (None, true);
            self.report(Ok(Some("the recording ends here; F6 plays on".into())));
        }
    }

    fn stop(&mut self, Failure { mut error, printed }: Failure, advice: &str) {
        // It is not the script's fault if the window is closing or a newer save has come.
        if !self.abandon_flag().load(Ordering::Relaxed) {
            error.notes.extend(printed.iter().rev().take(8).rev().map(|line| format!("printed just before: {line}")));
            let error = error.with_note(if self.options.is_packed { "press F10 to start again" } else { advice });
            self.say(Voice::Error, &format!("{error}\n"));
            self.stopped = Some(error);
        }
    }

    /// To the terminal and the console.
    fn say(&mut self, voice: Voice, text: &str) {
        eprintln!("{text}");
        self.log.add(voice, text);
    }

    fn show_notice(&mut self, text: String, is_warning: bool) {
        self.notice =
            Some(Notice { text, is_warning, until: Instant::now() + NOTICE_TIME * (1 + u32::from(is_warning)) });
    }

    fn deliver(&mut self, Effects { printed, saved, rumbles, ending }: Effects) {
        lock(&self.shared.rumbles).extend(rumbles);
        print_lines(&printed);
        printed.iter().for_each(|line| self.log.add(Voice::Game, line));
        self.store.put(saved);
        self.ending = ending;
        self.report_warnings();
    }

    fn report_warnings(&mut self) {
        let warnings = self.session.as_ref().map(|session| session.game.version().library.take_warnings());
        warnings.into_iter().flatten().for_each(|warning| self.warn(warning));
    }

    fn warn(&mut self, problem: Diagnostic) {
        let text = problem.into_warning().to_string();
        if self.notice.as_ref().is_none_or(|notice| notice.text != text) {
            self.say(Voice::Warning, &format!("{text}\n"));
        }
        self.show_notice(text, true);
    }

    fn publish(&mut self) {
        let is_heard = self.is_running() && self.next_step.is_some();
        self.mixer.hear(self.session.as_ref().filter(|_| is_heard).map_or(Vec::new(), |session| session.game.voices()));
        let session = self.session.as_ref();
        let status = Status {
            error: self
                .refused
                .as_ref()
                .or(self.stopped.as_ref())
                .or(self.rehearsal.as_ref().and_then(|looped| looped.error.as_ref()))
                .map(Diagnostic::to_string),
            notice: self.notice.clone(),
            paused: session
                .filter(|_| self.is_paused && !self.is_overlay_open)
                .map(|session| (session.tick(), session.timeline.span())),
            slowed: Some(self.slowdown).filter(|factor| *factor > 1),
            profile: None,
        };
        let pace =
            self.next_step.filter(|_| self.is_running()).map(|next| (next - self.step_length(), self.step_length()));
        let (mut frame, overlay) =
            (session.map(|session| session.game.frame()), self.overlay.as_ref().filter(|_| self.is_overlay_open));
        if let (Some(frame), Some(overlay), Some(subject)) = (&mut frame, overlay, self.subject()) {
            overlay.decorate(frame, subject);
        }
        let overlay = overlay.filter(|_| frame.is_some()).and_then(|overlay| overlay.painted.clone());
        let mut shown = lock(&self.shared.shown);
        let laps =
            self.session.as_mut().map(|session| &mut session.game.laps).filter(|laps| laps.runs() >= PROFILED_STEPS);
        let laps = std::mem::take(laps.unwrap_or(&mut shown.laps));
        *shown = Shown { frame, pace, status, laps, overlay, serial: shown.serial + 1 };
    }
}

/// A reader that has gone away, as `head` does, is no reason to end the game.
pub fn print_lines(lines: &[String]) {
    let mut output = std::io::stdout().lock();
    lines.iter().try_for_each(|line| writeln!(output, "{line}")).ok();
}
