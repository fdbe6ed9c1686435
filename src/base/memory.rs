//! The allocator, which keeps count so that a script can be stopped before it exhausts the machine.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

// Rhai boxes every vector, so scripts spend much of their time in the allocator.
use mimalloc::MiMalloc;

use super::{Diagnostic, Result, fault};

const MIB: isize = 1 << 20;
/// What Sandlot may hold in all during a step, unless the set-up has already taken much of it.
const USUAL_CEILING: isize = 768 * MIB;
/// Room for the timeline and for play, above whatever the set-up took.
const HEADROOM: isize = 384 * MIB;

const LARGEST_LOAD: isize = 4096 * MIB;

static TOTAL: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// Threads add to the total a mebibyte at a time, which keeps them from fighting over it.
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
    /// The total at which the running script is stopped.
    static LIMIT: Cell<isize> = const { Cell::new(isize::MAX) };
    static CEILING: Cell<isize> = const { Cell::new(USUAL_CEILING) };
}

pub struct Counting;

#[inline]
fn count(bytes: isize) {
    let unreported = UNREPORTED.get() + bytes;
    let is_much = unreported.abs() > MIB;
    if is_much {
        TOTAL.fetch_add(unreported, Relaxed);
    }
    UNREPORTED.set(if is_much { 0 } else { unreported });
}

// SAFETY: every call is passed on unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { MiMalloc.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { MiMalloc.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { MiMalloc.realloc(block, layout, size) }
    }
}

pub fn bytes_in_use() -> usize {
    TOTAL.load(Relaxed).max(0) as usize
}

/// Runs a script that may take so many more mebibytes, and a step no more than its ceiling.
pub fn limited<T>(mebibytes: isize, is_step: bool, run: impl FnOnce() -> T) -> T {
    let (before, ceiling) = (TOTAL.load(Relaxed), if is_step { CEILING.get() } else { isize::MAX });
    let outer = LIMIT.replace((before + mebibytes * MIB).min(ceiling));
    let result = run();
    // What the steps of a test take is not the test's own.
    LIMIT.set(outer.saturating_add(TOTAL.load(Relaxed) - before));
    result
}

/// What a file takes once it is loaded is not held against the script. The load has a limit of its own.
pub fn excused<T>(load: impl FnOnce() -> T) -> T {
    let (before, limits) = (TOTAL.load(Relaxed), [&LIMIT, &CEILING].map(|limit| (limit, limit.get())));
    LIMIT.set(before + LARGEST_LOAD);
    let loaded = load();
    limits.into_iter().for_each(|(limit, was)| limit.set(was.saturating_add((TOTAL.load(Relaxed) - before).max(0))));
    loaded
}

/// Call after a game has started or been edited, so that it has room to go on.
pub fn settle_ceiling() {
    CEILING.set(USUAL_CEILING.max(TOTAL.load(Relaxed) + HEADROOM));
}

/// Fails if the running script cannot have this much more.
#[inline]
pub fn allow(bytes: usize) -> Result<()> {
    if TOTAL.load(Relaxed).saturating_add_unsigned(bytes) > LIMIT.get() { Err(exhausted(bytes)) } else { Ok(()) }
}

#[cold]
fn exhausted(bytes: usize) -> Diagnostic {
    match bytes.div_ceil(1 << 20) {
        0 => {
            // Catching the error must not let it go on.
            LIMIT.set(isize::MIN);
            fault!("the script has used too much memory and was stopped")
                .with_hint("does something here grow for ever?")
        }
        wanted => fault!("this would need {wanted} MiB, which is more memory than a script may use"),
    }
}
