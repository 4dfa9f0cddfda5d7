use std::alloc::{GlobalAlloc, Layout, System};

use crate::ledger;

/// A global allocator that counts, for each thread, what it passes on to another allocator.
///
/// Install it once in a program or a test binary:
///
/// ```
/// #[global_allocator]
/// static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
///
/// assert!(kumiki_heap::is_installed());
/// ```
#[derive(Debug, Default)]
pub struct Counting<A = System>(A);

impl Counting {
    /// Counts on top of the system's allocator.
    pub const fn new() -> Self {
        Self(System)
    }
}

impl<A> Counting<A> {
    /// Counts on top of an allocator of your choice.
    pub const fn wrapping(inner: A) -> Self {
        Self(inner)
    }
}

// SAFETY: every request goes to the inner allocator unchanged, and its answer comes back unchanged.
// The ledger never unwinds and never touches the blocks.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller upholds the same contract.
        let block = unsafe { self.0.alloc(layout) };
        if !block.is_null() {
            ledger::allocated(layout.size());
        }
        block
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller upholds the same contract.
        let block = unsafe { self.0.alloc_zeroed(layout) };
        if !block.is_null() {
            ledger::allocated(layout.size());
        }
        block
    }

    #[inline]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: our caller upholds the same contract, and `old` came from the inner allocator.
        let block = unsafe { self.0.realloc(old, layout, new_size) };
        if !block.is_null() {
            ledger::freed(layout.size());
            ledger::allocated(new_size);
        }
        block
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: our caller upholds the same contract, and `block` came from the inner allocator.
        unsafe { self.0.dealloc(block, layout) };
        ledger::freed(layout.size());
    }
}
