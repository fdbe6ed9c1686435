//! A play-through as a file: how the game began, all its input, and checksums to tell where a replay departs.
//!
//! The file is the line `sandlot recording 1` and then [`Recording`] as gzipped JSON. A change to that, or to
//! [`Input`], needs a new number and a way to read the old.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::Session;
use super::timeline::{Happening, Scripts};
use crate::base::{Result, bail, fault};
use crate::world::{Input, SaveKey};

pub const MARK: &str = "sandlot recording ";
const FORMAT: u32 = 1;
const LARGEST: u64 = 1 << 28;
const MOST_VALUES: usize = 30_000_000;
/// A week of play.
const MOST_STEPS: u64 = 7 * 24 * 3600 * 60;

/// The scripts that differed from the files when the recording was written, by their paths from the game's folder.
pub(super) type Drafts = BTreeMap<String, String>;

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
    pub(super) drafts: Drafts,
    pub steps: u64,
    /// These three are in order of the number of steps done. An input holds until the next.
    inputs: Vec<(u64, Input)>,
    events: Vec<(u64, Event)>,
    pub(super) checks: Vec<(u64, u16)>,
}

impl Recording {
    /// All that has led to the session's present and, if that is a step that failed, the step too.
    pub(super) fn of(session: &Session) -> Self {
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
        // A check is of the game as a step left it, before any edit or console line.
        let is_as_stepped =
            session.happenings().all(|(tick, _)| tick < now) && timeline.checks.iter().all(|(tick, _)| *tick != now);
        let last_check = is_as_stepped.then(|| (now, session.game.machine.fingerprint()));
        Self {
            seed: opening.world.random.get_seed(),
            args: opening.world.args.to_vec(),
            saves: opening.world.saves.iter().map(|(key, value)| (key.clone(), value.clone())).collect(),
            first_input: opening.world.input.clone(),
            drafts: drafts(&opening.scripts),
            steps: now,
            inputs: inputs.collect(),
            events: events.collect(),
            checks: timeline.checks.iter().copied().filter(|(tick, _)| *tick <= now).chain(last_check).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut packer = GzEncoder::new(format!("{MARK}{FORMAT}\n").into_bytes(), Compression::default());
        let json = serde_json::to_vec(self).expect("a recording has only string keys");
        packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes every write")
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
        // Each number in a saved value takes many times its two characters.
        if memchr::memchr_iter(b',', &json).count() > MOST_VALUES {
            return Err(damaged(&"it holds more values than any recording can"));
        }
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
