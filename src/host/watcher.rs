//! Notices saves, and waits until an editor has finished with them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{Message, lock};
use crate::base::{Files, Location};

/// Long enough for "save all" to arrive as one edit.
const QUIET: Duration = Duration::from_millis(6);
/// Editors that delete and recreate, or truncate and write, do so within this.
const ABSENCE: Duration = Duration::from_millis(400);
/// How long to wait for a writer to close a file.
const WRITING: Duration = Duration::from_secs(2);
/// Events miss links, network folders, and folders that are replaced whole, so files are also looked at this often.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A load that has taken this long is given up for a newer save.
const PATIENCE: Duration = Duration::from_millis(300);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok()
}

/// What a settled save did.
pub struct Saved {
    pub changed: Vec<Location>,
    /// These keep their last contents: an empty file is far more often a save in progress than a wish.
    pub emptied: Vec<Location>,
}

/// What the thread that hears events needs, to interrupt a load.
#[derive(Default)]
struct Loading {
    since: Option<Instant>,
    files: BTreeSet<PathBuf>,
}

pub struct Watcher {
    events: Option<RecommendedWatcher>,
    stamps: BTreeMap<PathBuf, Stamp>,
    suspects: BTreeSet<PathBuf>,
    being_written: BTreeSet<PathBuf>,
    last_activity: Instant,
    next_heartbeat: Instant,
    loading: Arc<Mutex<Loading>>,
    abandon: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(sender: Sender<Message>, abandon: Arc<AtomicBool>) -> Self {
        let loading = Arc::<Mutex<Loading>>::default();
        let (in_progress, flag) = (loading.clone(), abandon.clone());
        let hear = move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access() || is_close(event)) else { return };
            let loading = lock(&in_progress);
            if loading.since.is_some_and(|since| since.elapsed() > PATIENCE)
                && event.paths.iter().any(|path| loading.files.contains(path))
            {
                flag.store(true, Ordering::Relaxed);
            }
            sender.send(Message::Files(event)).ok();
        };
        Self {
            events: notify::recommended_watcher(hear).ok(),
            stamps: BTreeMap::new(),
            suspects: BTreeSet::new(),
            being_written: BTreeSet::new(),
            last_activity: Instant::now(),
            next_heartbeat: Instant::now(),
            loading,
            abandon,
        }
    }

    /// Runs a load that a newer save can cut short, which gives `None`.
    pub fn interruptibly<T>(&mut self, files: &Files, load: impl FnOnce() -> T) -> Option<T> {
        self.follow(files);
        *lock(&self.loading) = Loading { since: Some(Instant::now()), files: self.stamps.keys().cloned().collect() };
        let result = load();
        lock(&self.loading).since = None;
        (!self.abandon.swap(false, Ordering::Relaxed)).then_some(result)
    }

    pub fn hear(&mut self, event: &Event) {
        for file in self.stamps.keys().filter(|file| event.paths.iter().any(|path| file.starts_with(path))) {
            // Only Linux reports that a file has been closed.
            if cfg!(target_os = "linux") && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) {
                self.being_written.insert(file.clone());
            } else if !matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_))) {
                self.being_written.remove(file);
            }
            self.suspects.insert(file.clone());
            self.last_activity = Instant::now();
        }
    }

    /// When [`Self::poll`] should next be called.
    pub fn deadline(&self) -> Instant {
        if self.suspects.is_empty() {
            self.next_heartbeat
        } else {
            (self.last_activity + QUIET).max(Instant::now() + QUIET / 4)
        }
    }

    fn follow(&mut self, files: &Files) {
        if files.watched_count() != self.stamps.len() {
            for file in files.watched().into_iter().filter(|file| !self.stamps.contains_key(file)).collect::<Vec<_>>() {
                self.watch_folder_of(&file);
                // It may have been saved between being read and being watched.
                self.stamps.insert(file.clone(), stamp(&file));
                self.suspects.insert(file);
            }
        }
    }

    /// Editors replace files, so it is the folder that must be watched. Watching one twice is harmless.
    fn watch_folder_of(&mut self, file: &Path) {
        if let Some((events, folder)) =
            self.events.as_mut().zip(file.ancestors().skip(1).find(|folder| folder.is_dir()))
        {
            events.watch(folder, RecursiveMode::NonRecursive).ok();
        }
    }

    pub fn poll(&mut self, files: &Files) -> Option<Saved> {
        self.follow(files);
        if Instant::now() >= self.next_heartbeat {
            self.next_heartbeat = Instant::now() + HEARTBEAT;
            for (file, known) in &mut self.stamps {
                let now = stamp(file);
                if std::mem::replace(known, now) != now {
                    self.suspects.insert(file.clone());
                    self.last_activity = Instant::now();
                }
            }
        }
        let quiet = self.last_activity.elapsed();
        if self.suspects.is_empty() || quiet < QUIET || quiet < WRITING && !self.being_written.is_empty() {
            return None;
        }
        let has_vanished = |file: &PathBuf| files.last_seen(file).is_some() && stamp(file).is_none();
        let is_emptied = |file: &PathBuf| stamp(file).is_some_and(|(_, length)| length == 0) && !files.was_empty(file);
        if quiet < ABSENCE && self.suspects.iter().any(|file| has_vanished(file) || is_emptied(file)) {
            return None;
        }
        self.being_written.clear();
        let (emptied, suspects): (Vec<PathBuf>, Vec<PathBuf>) =
            std::mem::take(&mut self.suspects).into_iter().partition(is_emptied);
        for file in emptied.iter().chain(&suspects) {
            self.stamps.insert(file.clone(), stamp(file));
        }
        let changed = files.look_again(suspects);
        changed.iter().for_each(|file| self.watch_folder_of(file.path()));
        Some(Saved { changed, emptied: emptied.into_iter().map(Location::Disk).collect() })
    }
}

fn is_close(event: &Event) -> bool {
    event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}
