//! Lets the window say what the game's thread is busy loading.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Location;

/// A load shorter than this is over before anyone could read of it.
const WORTH_SHOWING: Duration = Duration::from_millis(300);

struct Load {
    name: String,
    started: Instant,
    share: f64,
}

/// Outermost first: a model, then the texture that it names.
static LOADS: Mutex<Vec<Load>> = Mutex::new(Vec::new());

fn with_loads<T>(work: impl FnOnce(&mut Vec<Load>) -> T) -> T {
    work(&mut LOADS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The file counts as loading until this is dropped.
pub struct Loading;

impl Loading {
    pub fn begin(file: &Location) -> Self {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy().into();
        with_loads(|loads| loads.push(Load { name, started: Instant::now(), share: 0.0 }));
        Self
    }

    /// How much of the innermost load is done, from 0 to 1.
    pub fn reach(share: f64) {
        with_loads(|loads| loads.last_mut().map(|load| load.share = share));
    }

    pub fn report() -> Option<String> {
        with_loads(|loads| {
            let Load { name, started, share } = loads.first().filter(|load| load.started.elapsed() > WORTH_SHOWING)?;
            let done = if *share > 0.0 {
                format!("{:.0}%", share * 100.0)
            } else {
                format!("{} s", started.elapsed().as_secs())
            };
            Some(format!("loading {name}: {done}"))
        })
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        with_loads(Vec::pop);
    }
}
