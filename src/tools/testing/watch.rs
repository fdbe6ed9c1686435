//! Waits until the tests are worth running again.

use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::Files;

/// Long enough for an editor to finish saving.
const SETTLING: Duration = Duration::from_millis(100);
/// Events miss links, network folders and files outside the folder, so files are also looked at this often.
const HEARTBEAT: Duration = Duration::from_secs(1);

pub struct Watch {
    activity: Receiver<()>,
    /// The sender keeps the channel open where there can be no events.
    _source: (Option<RecommendedWatcher>, Sender<()>),
}

impl Watch {
    pub fn new(folder: &Path) -> Self {
        let (sender, activity) = channel();
        let bell = sender.clone();
        let hear = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                bell.send(()).ok();
            }
        };
        let mut events = notify::recommended_watcher(hear).ok();
        events.take_if(|events| events.watch(folder, RecursiveMode::Recursive).is_err());
        Self { activity, _source: (events, sender) }
    }

    /// Returns once a file that was read has new contents, or `has_other_suites` says so.
    pub fn wait(&self, read: &[Rc<Files>], has_other_suites: impl Fn() -> bool) {
        loop {
            self.activity.recv_timeout(HEARTBEAT).ok();
            std::thread::sleep(SETTLING);
            self.activity.try_iter().for_each(drop);
            if read.iter().any(|files| !files.look_again(files.watched()).is_empty()) || has_other_suites() {
                return;
            }
        }
    }
}
