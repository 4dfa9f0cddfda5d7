//! The only state that the allocator touches. It has a constant initialiser and no destructor, so reaching it
//! never allocates and works for the whole life of a thread.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::hint::black_box;
use std::mem::ManuallyDrop;

use crate::Counts;
use crate::capture::capture;

/// The first allocation made while a watch was armed.
pub(crate) struct Offender {
    pub(crate) size: usize,
    pub(crate) backtrace: Option<Backtrace>,
}

struct Ledger {
    totals: Cell<Counts>,
    /// The highest `totals.net_bytes()` since it was last replaced.
    peak: Cell<i64>,
    paused: Cell<bool>,
    armed: Cell<bool>,
    /// Whoever arms the watch takes this out again, so it needs no destructor.
    offender: ManuallyDrop<Cell<Option<Offender>>>,
}

thread_local! {
    static LEDGER: Ledger = const {
        Ledger {
            totals: Cell::new(Counts::ZERO),
            peak: Cell::new(0),
            paused: Cell::new(false),
            armed: Cell::new(false),
            offender: ManuallyDrop::new(Cell::new(None)),
        }
    };
}

#[inline]
pub(crate) fn allocated(size: usize) {
    LEDGER.with(|ledger| {
        if ledger.paused.get() {
            return;
        }
        let totals = ledger.totals.get()
            + Counts {
                allocations: 1,
                bytes: size as u64,
                ..Counts::ZERO
            };
        ledger.totals.set(totals);
        ledger.peak.set(ledger.peak.get().max(totals.net_bytes()));
        if ledger.armed.get() {
            record_offender(ledger, size);
        }
    });
}

#[inline]
pub(crate) fn freed(size: usize) {
    LEDGER.with(|ledger| {
        if !ledger.paused.get() {
            ledger.totals.set(
                ledger.totals.get()
                    + Counts {
                        frees: 1,
                        freed_bytes: size as u64,
                        ..Counts::ZERO
                    },
            );
        }
    });
}

#[cold]
fn record_offender(ledger: &Ledger, size: usize) {
    ledger.armed.set(false);
    uncounted(|| {
        ledger.offender.set(Some(Offender {
            size,
            backtrace: capture(),
        }))
    });
}

/// Keeps this crate's own bookkeeping out of the figures. `work` must not panic.
pub(crate) fn uncounted<R>(work: impl FnOnce() -> R) -> R {
    let was_paused = LEDGER.with(|ledger| ledger.paused.replace(true));
    // An optimiser takes the allocator for a function that reads no state, and would drop both stores.
    let result = black_box(black_box(work)());
    LEDGER.with(|ledger| ledger.paused.set(was_paused));
    result
}

pub(crate) fn peak() -> i64 {
    LEDGER.with(|ledger| ledger.peak.get())
}

pub(crate) fn replace_peak(peak: i64) -> i64 {
    LEDGER.with(|ledger| ledger.peak.replace(peak))
}

pub(crate) fn replace_watch(armed: bool, offender: Option<Offender>) -> (bool, Option<Offender>) {
    LEDGER.with(|ledger| {
        (
            ledger.armed.replace(armed),
            ledger.offender.replace(offender),
        )
    })
}

/// This thread's running totals, all zero unless [`Counting`](crate::Counting) is installed.
///
/// It costs a few loads and never allocates, so a game can read it round every tick.
#[inline]
pub fn thread_counts() -> Counts {
    LEDGER.with(|ledger| black_box(ledger).totals.get())
}

/// Whether [`Counting`](crate::Counting) is this program's global allocator.
pub fn is_installed() -> bool {
    let before = thread_counts();
    if before != Counts::ZERO {
        return true;
    }
    // A thread that has not used the heap yet has to try it, and then forget that it did.
    let (armed, offender) = replace_watch(false, None);
    drop(black_box(Box::new(0_u8)));
    replace_watch(armed, offender);
    let counted = thread_counts() != before;
    LEDGER.with(|ledger| ledger.totals.set(before));
    replace_peak(0);
    counted
}
