//! The game's thread: steps it on time, takes saves and commands, and delivers its effects.

use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::messages::{Notice, Status};
use super::watcher::{Saved, Watcher};
use super::{Message, RunOptions, Shared, Shown, lock};
use crate::assets::Library;
use crate::audio::Mixer;
use crate::base::{Diagnostic, Files, Location, Result, Root, digest, fault};
use crate::game::{Applied, Failure, Session, Store, Version};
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
}

fn open(root: &Root) -> (Rc<Library>, Store) {
    let library = Rc::new(Library::new(Rc::new(Files::new(root.clone()))));
    let (store, problem) = Store::open(&root.main);
    problem.into_iter().for_each(|problem| library.warn(problem));
    (library, store)
}

impl Player {
    pub fn new(options: RunOptions, shared: Arc<Shared>, sender: Sender<Message>) -> Self {
        let (library, store) = open(&options.root);
        Self {
            machine: Rc::new(Machine::new(library.clone(), |_| {})),
            mixer: Mixer::new(shared.speaker.clone()),
            options,
            shared,
            sender,
            library,
            session: None,
            store,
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

    pub fn run(mut self, messages: &Receiver<Message>) -> Result<()> {
        if let Some(steps) = self.options.frames {
            let result = self.run_steps(steps, messages);
            self.close_store();
            return result;
        }
        let mut launchers = Vec::new();
        loop {
            self.run_live(messages);
            self.close_store();
            let next = match self.ending.take() {
                Some(Ending::Launch(main)) => {
                    launchers.push(self.options.root.clone());
                    Some(Root { main, folder: self.options.root.folder.clone(), args: Vec::new() })
                }
                Some(Ending::Quit) => launchers.pop(),
                None => None,
            };
            let Some(root) = next else { return Ok(()) };
            (self.library, self.store) = open(&root);
            (self.options.root, self.options.seed) = (root, digest(self.options.seed));
            (self.session, self.refused, self.is_paused) = (None, None, false);
            // A first picture can take seconds, while a software renderer compiles its shaders.
            let text = format!("loading {}", self.options.root.main.game_name());
            self.notice = Some(Notice { text, is_warning: false, until: Instant::now() + NOTICE_TIME });
            self.publish();
            self.notice = None;
        }
    }

    fn close_store(&mut self) {
        self.store.flush(true).unwrap_or_else(|problem| eprintln!("{problem}\n"));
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
        outcome.map_err(|Failure { error, printed }| {
            print_lines(&printed);
            error
        })
    }

    fn run_live(&mut self, messages: &Receiver<Message>) {
        let mut watcher = Watcher::new(self.sender.clone(), self.abandon_flag());
        // What has been saved since the game last took a save.
        let mut untaken = Some(Vec::new());
        while self.ending.is_none() {
            if let Some(changed) = untaken.take() {
                untaken = self.reload(&mut watcher, changed);
                self.publish();
            }
            let step_due = self.next_step.filter(|_| self.is_running());
            let deadline = step_due.map_or(watcher.deadline(), |due| due.min(watcher.deadline()));
            let first = messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
            let mut scrubbed = 0;
            for message in first.into_iter().chain(messages.try_iter()) {
                match message {
                    Message::Stop => return,
                    Message::Files(event) => watcher.hear(&event),
                    Message::Ready => drop(self.next_step.get_or_insert_with(Instant::now)),
                    Message::Scrub(steps) => scrubbed += steps,
                    Message::TogglePause => self.toggle_pause(),
                    Message::CycleSpeed => self.slowdown = if self.slowdown < 16 { self.slowdown * 4 } else { 1 },
                    Message::Restart(_) if self.session.is_none() => untaken = Some(Vec::new()),
                    Message::Restart(restart) => {
                        (self.stopped, self.is_paused) = (None, false);
                        self.play(Some(restart));
                    }
                }
            }
            if scrubbed != 0 {
                self.scrub(scrubbed);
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
        self.publish();
    }

    fn scrub(&mut self, steps: i64) {
        let Some(session) = &mut self.session else { return };
        self.is_paused = true;
        if steps > 0 && !session.is_in_the_past() {
            self.stopped = None;
            return self.play(None);
        }
        session.seek(session.tick().saturating_add_signed(steps));
        self.publish();
    }

    fn start(&mut self) -> Result<(), Failure> {
        let version = Version::load(&self.machine, self.library.clone(), &Tests::default());
        let version = version.map_err(|error| Failure { error, printed: Vec::new() })?;
        let input = lock(&self.shared.input).clone();
        let world = World::new(
            self.options.seed,
            input,
            Arc::new(self.store.values.clone()),
            self.options.root.args.as_slice().into(),
        );
        let (session, effects) = Session::start(&self.machine, version, world)?;
        self.session = Some(session);
        self.deliver(effects);
        Ok(())
    }

    fn step(&mut self, restart: Option<Restart>) -> Result<(), Failure> {
        let input = Input { restart, ..lock(&self.shared.input).take() };
        let Some(session) = &mut self.session else { return Ok(()) };
        let effects = session.advance(&input)?;
        self.deliver(effects);
        Ok(())
    }

    /// One step of live play. Resuming from the past brings the newest code there first.
    fn play(&mut self, restart: Option<Restart>) {
        if self.refused.is_none()
            && let Some(caught_up) = self.session.as_mut().and_then(Session::catch_up)
        {
            self.conclude_edit(caught_up, "the newest version");
        }
        if let Err(failure) = self.step(restart) {
            self.stop(failure, "the step was undone; save a fix to go on, or press F7 to look back");
        }
        self.publish();
    }

    fn stop(&mut self, Failure { mut error, printed }: Failure, advice: &str) {
        // It is not the script's fault if the window is closing or a newer save has come.
        if !self.abandon_flag().load(Ordering::Relaxed) {
            error.notes.extend(printed.iter().rev().take(8).rev().map(|line| format!("printed just before: {line}")));
            eprintln!("{}\n", self.stopped.insert(error.with_note(advice)));
        }
    }

    /// Takes the files as they now are. Returns `changed` again if a newer save cut that short.
    fn reload(&mut self, watcher: &mut Watcher, changed: Vec<Location>) -> Option<Vec<Location>> {
        self.library = match self.session.is_some() || self.stopped.is_some() {
            // The running game's library has whatever was loaded during play.
            true => Rc::new(
                self.session.as_ref().map_or(&self.library, |session| &session.game.version().library).refreshed(),
            ),
            false => self.library.clone(),
        };
        let files = self.library.files.clone();
        let finished = watcher.interruptibly(&files, || match &mut self.session {
            None => {
                self.stopped = None;
                self.start().unwrap_or_else(|failure| self.stop(failure, "save a fix to start the game"));
            }
            Some(session) => {
                let version = Version::load(&self.machine, self.library.clone(), &Tests::default());
                let applied = version.and_then(|version| session.edit(version));
                if applied.is_err() {
                    session.take_back_partial_save();
                }
                let names: Vec<_> =
                    changed.iter().map(|file| file.path().file_name().unwrap_or_default().to_string_lossy()).collect();
                self.conclude_edit(applied, &names.join(", "));
            }
        });
        finished.is_none().then_some(changed)
    }

    fn conclude_edit(&mut self, applied: Result<Applied>, what: &str) {
        match applied {
            Ok(applied) => {
                if !self.is_running() {
                    self.forget_input();
                }
                (self.refused, self.stopped) = (None, None);
                let (text, is_warning) = (format!("applied {what}{applied}"), !applied.overwritten.is_empty());
                // The frame comes first, so that whoever reads the line can count on it.
                self.notice = Some(Notice {
                    text: text.clone(),
                    is_warning,
                    until: Instant::now() + NOTICE_TIME * (1 + u32::from(is_warning)),
                });
                self.publish();
                eprintln!("{text}");
                self.report_warnings();
            }
            Err(_) if self.abandon_flag().load(Ordering::Relaxed) => {}
            Err(error) => {
                self.notice = None;
                eprintln!(
                    "{}\n",
                    self.refused.insert(
                        error.with_note("this save was not applied: the game keeps the last version that loaded")
                    )
                );
            }
        }
    }

    fn deliver(&mut self, Effects { printed, saved, rumbles, ending }: Effects) {
        lock(&self.shared.rumbles).extend(rumbles);
        print_lines(&printed);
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
            eprintln!("{text}\n");
        }
        self.notice = Some(Notice { text, is_warning: true, until: Instant::now() + 2 * NOTICE_TIME });
    }

    fn publish(&mut self) {
        let is_heard = self.is_running() && self.next_step.is_some();
        self.mixer.hear(self.session.as_ref().filter(|_| is_heard).map_or(Vec::new(), |session| session.game.voices()));
        let session = self.session.as_ref();
        let status = Status {
            error: self.refused.as_ref().or(self.stopped.as_ref()).map(Diagnostic::to_string),
            notice: self.notice.clone(),
            paused: session.filter(|_| self.is_paused).map(|session| (session.tick(), session.timeline.span())),
            slowed: Some(self.slowdown).filter(|factor| *factor > 1),
            profile: None,
        };
        let pace =
            self.next_step.filter(|_| self.is_running()).map(|next| (next - self.step_length(), self.step_length()));
        let frame = session.map(|session| session.game.frame());
        let mut shown = lock(&self.shared.shown);
        let laps =
            self.session.as_mut().map(|session| &mut session.game.laps).filter(|laps| laps.runs() >= PROFILED_STEPS);
        let laps = std::mem::take(laps.unwrap_or(&mut shown.laps));
        *shown = Shown { frame, pace, status, laps, serial: shown.serial + 1 };
    }
}

/// A reader that has gone away, as `head` does, is no reason to end the game.
pub fn print_lines(lines: &[String]) {
    let mut output = std::io::stdout().lock();
    lines.iter().try_for_each(|line| writeln!(output, "{line}")).ok();
}
