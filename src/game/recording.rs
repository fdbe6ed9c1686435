//! A play-through as a file: how the game began, all its input, and checksums to tell where a replay departs.
//!
//! The file is the line `sandlot recording 1` and then [`Recording`] as gzipped JSON. A change to that, or to
//! [`Input`], needs a new number and a way to read the old.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::timeline::{Happening, Scripts};
use super::{Failure, Session, Version};
use crate::assets::Library;
use crate::base::{Diagnostic, Result, bail, fault};
use crate::script::{Machine, Tests};
use crate::world::{Effects, Input, SaveKey, World};

const MARK: &str = "sandlot recording ";
const FORMAT: u32 = 1;
const LARGEST: u64 = 1 << 29;
/// A week of play.
const MOST_STEPS: u64 = 7 * 24 * 3600 * 60;

/// The scripts that differed from the files when the recording was written, by their paths from the game's folder.
type Drafts = BTreeMap<String, String>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Edit(Drafts),
    Line(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub seed: u64,
    pub args: Vec<String>,
    pub saves: Vec<(SaveKey, serde_json::Value)>,
    /// As the set-up saw it.
    pub first_input: Input,
    drafts: Drafts,
    pub steps: u64,
    /// These three are in order of the number of steps done. An input holds until the next.
    inputs: Vec<(u64, Input)>,
    events: Vec<(u64, Event)>,
    checks: Vec<(u64, u16)>,
}

impl Recording {
    /// All that has led to the session's present and, if that is a step that failed, the step too.
    pub fn of(session: &Session) -> Self {
        let mut recording = Self::up_to_now(session);
        recording.inputs.extend(session.failed_input().map(|input| (session.tick(), input.clone())));
        Self { steps: recording.steps + u64::from(session.failed_input().is_some()), ..recording }
    }

    pub fn up_to_now(session: &Session) -> Self {
        let (on_disk, now) = (session.game.version().library.refreshed(), session.tick());
        let drafts = |scripts: &Scripts| -> Drafts {
            let folder = on_disk.files.root.main.path().parent().unwrap_or(Path::new(""));
            let differing =
                scripts.iter().filter(|(file, source)| !on_disk.text(file).is_ok_and(|now| now.text == source.text));
            let named = differing.filter_map(|(file, source)| {
                Some((file.path().strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/"), source.text.clone()))
            });
            named.collect()
        };
        let timeline = &session.timeline;
        let events = session.happenings().map(|(tick, happening)| match happening {
            Happening::Edit(scripts) => (tick, Event::Edit(drafts(scripts))),
            Happening::Line(line) => (tick, Event::Line(line.clone())),
        });
        let inputs = timeline.inputs.iter().filter(|(tick, _)| *tick < now).cloned();
        let opening = &timeline.opening;
        Self {
            seed: opening.world.random.get_seed(),
            args: opening.world.args.to_vec(),
            saves: opening.world.saves.iter().map(|(key, value)| (key.clone(), value.clone())).collect(),
            first_input: opening.world.input.clone(),
            drafts: drafts(&opening.scripts),
            steps: now,
            inputs: inputs.collect(),
            events: events.collect(),
            checks: timeline.checks.iter().copied().filter(|(tick, _)| *tick <= now).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut packer = GzEncoder::new(format!("{MARK}{FORMAT}\n").into_bytes(), Compression::default());
        let json = serde_json::to_vec(self).expect("a recording has only string keys");
        packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes every write")
    }

    /// Whether writing a recording here would destroy something else.
    pub fn would_destroy(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MARK.len() as u64).read_to_end(&mut start));
        read.is_ok_and(|length| length > 0) && start != MARK.as_bytes()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let file = std::fs::File::open(path).map_err(|error| fault!("cannot read `{name}`: {error}"))?;
        let (mut file, mut first_line) = (std::io::BufReader::new(file), Vec::new());
        std::io::BufRead::read_until(&mut (&mut file).take(40), b'\n', &mut first_line).ok();
        let format =
            str::from_utf8(&first_line).ok().and_then(|line| line.strip_prefix(MARK)?.trim().parse::<u32>().ok());
        match format {
            Some(FORMAT) => {}
            Some(newer @ 2..) => {
                bail!("`{name}` was recorded by a newer Sandlot: it has format {newer}, and this one reads {FORMAT}")
            }
            _ => bail!("`{name}` is not a Sandlot recording"),
        }
        let damaged =
            |cause: &dyn std::fmt::Display| fault!("the recording `{name}` is damaged").with_note(cause.to_string());
        let mut json = Vec::new();
        GzDecoder::new(file).take(LARGEST).read_to_end(&mut json).map_err(|error| damaged(&error))?;
        let recording: Self = serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        if recording.is_sound() { Ok(recording) } else { Err(damaged(&"it holds input that no device gives")) }
    }

    fn is_sound(&self) -> bool {
        self.steps <= MOST_STEPS
            && self.inputs.iter().map(|(_, input)| input).chain([&self.first_input]).all(Input::is_possible)
            && self.inputs.is_sorted_by_key(|(tick, _)| *tick)
            && self.events.is_sorted_by_key(|(tick, _)| *tick)
            && self.checks.is_sorted()
    }

    /// The input of the step that leaves from `tick`.
    pub fn input_from(&self, tick: u64) -> &Input {
        let number = self.inputs.partition_point(|(first, _)| *first <= tick).checked_sub(1);
        number.map_or(&self.first_input, |number| &self.inputs[number].1)
    }

    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = &Event> {
        let first = self.events.partition_point(|(at, _)| *at < tick);
        self.events[first..].iter().take_while(move |(at, _)| *at == tick).map(|(_, event)| event)
    }
}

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
