//! The clock that scripts are timed by. Reading it costs one load, so every turn of every loop can.
//!
//! It counts the beats of a thread of its own, and so stands still while the machine sleeps or the process is stopped.

use std::cell::Cell;
use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

const BEAT: Duration = Duration::from_millis(25);

static BEATS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static UNCOUNTED: Cell<u32> = const { Cell::new(0) };
}

/// Changes whenever [`now`] may have.
#[inline]
pub fn beat() -> u32 {
    BEATS.load(Relaxed)
}

/// This thread's time so far, less what was [`uncounted`].
pub fn now() -> Duration {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(BEAT);
                BEATS.fetch_add(1, Relaxed);
            }
        });
    });
    BEAT * (beat() - UNCOUNTED.get())
}

/// For work that is not the script's doing, such as loading a file.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let (began, before) = (beat(), UNCOUNTED.get());
    let result = work();
    UNCOUNTED.set(before + (beat() - began));
    result
}
