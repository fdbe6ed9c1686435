//! Stops scripts that would never finish.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::{Diagnostic, Result, bail, clock, fault, memory};

pub(super) const DEEPEST_CALLS: usize = 10_000;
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
    began: Duration,
    /// As of the last look.
    spent: Duration,
    /// The shallowest (call level, block level) seen since time ran out.
    outermost: Option<(usize, usize)>,
}

#[derive(Default)]
pub struct Watchdog {
    watch: Cell<Option<Watch>>,
    /// The clock's beat at the last look, or `None` to look at every tick.
    looked_at: Cell<Option<u32>>,
    /// Set from another thread when whatever is running is no longer wanted.
    pub abandon: Arc<AtomicBool>,
    pub is_deaf: Cell<bool>,
}

impl Watchdog {
    pub fn guard<T>(&self, budget: Budget, run: impl FnOnce() -> Result<T>) -> Result<T> {
        let fresh = Watch { budget, began: clock::now(), spent: Duration::ZERO, outermost: None };
        let outer = self.watch.replace(Some(fresh));
        let result = memory::limited(budget.mebibytes(), matches!(budget, Budget::Step), run);
        // A run within a run is timed apart from it.
        let inner = clock::now() - fresh.began;
        let finished = self.watch.replace(outer.map(|outer| Watch { began: outer.began + inner, ..outer }));
        // The script may have caught the error.
        let was_stopped = finished.is_some_and(|watch| watch.spent >= budget.limit().0 + GRACE);
        if was_stopped && result.is_ok() { Err(too_slow(budget)) } else { result }
    }

    #[inline]
    pub fn tick(&self, level: (usize, usize)) -> Result<()> {
        if level.0 > DEEPEST_CALLS {
            return Err(fault!("functions are nested too deeply").with_hint("does this function call itself for ever?"));
        }
        if self.looked_at.get() == Some(clock::beat()) { Ok(()) } else { self.look(level) }
    }

    #[cold]
    fn look(&self, level: (usize, usize)) -> Result<()> {
        let Some(mut watch) = self.watch.get() else { return Ok(()) };
        self.looked_at.set(None);
        if self.abandon.load(Ordering::Relaxed) && !self.is_deaf.get() {
            bail!("this run was abandoned");
        }
        let (limit, _) = watch.budget.limit();
        watch.spent = clock::now() - watch.began;
        self.looked_at.set((watch.spent < limit).then(clock::beat));
        if watch.spent >= limit {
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
