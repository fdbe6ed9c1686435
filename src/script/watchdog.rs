//! Stops scripts that would never finish.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::base::{Diagnostic, Result, bail, fault, memory};

pub(super) const DEEPEST_CALLS: usize = 10_000;
const TICKS_PER_LOOK: u32 = 64;
/// One long pause is a slow load or a stalled machine, and not the script's doing.
const LONGEST_COUNTED_GAP: Duration = Duration::from_millis(250);
/// Once time is up, how long to watch for the outermost loop that is still turning: it is the one to blame.
const GRACE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub enum Budget {
    Step,
    Setup,
    Test,
}

impl Budget {
    /// How much more memory one run may take.
    fn mebibytes(self) -> isize {
        if matches!(self, Self::Step) { 256 } else { 512 }
    }

    fn limit(self) -> (Duration, &'static str) {
        match self {
            Self::Step => (Duration::from_secs(2), "a step"),
            Self::Setup => (Duration::from_secs(15), "set-up"),
            Self::Test => (Duration::from_secs(15), "a test's own code"),
        }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    budget: Budget,
    spent: Duration,
    last_look: Instant,
    /// The shallowest (call level, block level) seen since time ran out.
    outermost: Option<(usize, usize)>,
}

#[derive(Default)]
pub struct Watchdog {
    watch: Cell<Option<Watch>>,
    until_look: Cell<u32>,
    /// Set from another thread when whatever is running is no longer wanted.
    pub abandon: Arc<AtomicBool>,
    pub is_deaf: Cell<bool>,
}

impl Watchdog {
    pub fn guard<T>(&self, budget: Budget, run: impl FnOnce() -> Result<T>) -> Result<T> {
        let fresh = Watch { budget, spent: Duration::ZERO, last_look: Instant::now(), outermost: None };
        let outer = self.watch.replace(Some(fresh));
        let result = memory::limited(budget.mebibytes(), matches!(budget, Budget::Step), run);
        let finished = self.watch.replace(outer.map(|outer| Watch { last_look: Instant::now(), ..outer }));
        // The script may have caught the error.
        let was_stopped = finished.is_some_and(|watch| watch.spent >= budget.limit().0 + GRACE);
        if was_stopped && result.is_ok() { Err(too_slow(budget)) } else { result }
    }

    #[inline]
    pub fn tick(&self, level: (usize, usize)) -> Result<()> {
        if level.0 > DEEPEST_CALLS {
            return Err(fault!("functions are nested too deeply").with_hint("does this function call itself for ever?"));
        }
        match self.until_look.get().checked_sub(1) {
            Some(left) => {
                self.until_look.set(left);
                Ok(())
            }
            None => self.look(level),
        }
    }

    #[cold]
    fn look(&self, level: (usize, usize)) -> Result<()> {
        let Some(mut watch) = self.watch.get() else { return Ok(()) };
        if self.abandon.load(Ordering::Relaxed) && !self.is_deaf.get() {
            bail!("this run was abandoned");
        }
        let (now, (limit, _)) = (Instant::now(), watch.budget.limit());
        watch.spent += (now - watch.last_look).min(LONGEST_COUNTED_GAP);
        watch.last_look = now;
        if watch.spent < limit {
            self.until_look.set(TICKS_PER_LOOK);
        } else {
            watch.outermost = Some(watch.outermost.map_or(level, |outermost| outermost.min(level)));
        }
        self.watch.set(Some(watch));
        let to_blame = watch.outermost == Some(level) && watch.spent >= limit + GRACE;
        if to_blame || watch.spent >= limit + 4 * GRACE { Err(too_slow(watch.budget)) } else { Ok(()) }
    }
}

fn too_slow(budget: Budget) -> Diagnostic {
    let (limit, what) = budget.limit();
    fault!("{what} ran for more than {} seconds and was stopped", limit.as_secs()).with_hint("is this an endless loop?")
}
