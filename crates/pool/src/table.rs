//! The bookkeeping that turns handles into positions. It knows nothing of the objects and runs no user code but
//! `retain`'s, so a pool stays consistent by doing what can panic first and telling the table last.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU16;

use crate::handle::{INDEX_MASK, RETIRED, Raw, generation_of};
#[cfg(feature = "diagnostics")]
use crate::history::History;
use crate::{HandleError, HandleErrorKind, MAX_CAPACITY, identity};

/// The position of a retired slot. No pool is long enough to reach it.
pub(crate) const NOWHERE: usize = MAX_CAPACITY;

/// Slots set aside to replace retired ones, so that a warm pool need not allocate for that.
const REPLACEMENT_SLOTS: usize = 64;

/// One word that resolves a handle: the slot's current handle XOR that handle's position in `Table::handles`.
///
/// XOR with the right handle leaves the position. With another generation or pool it leaves high bits set, so
/// the one check that the position is among the live ones rejects stale, foreign and unissued handles alike.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u64);

impl Slot {
    #[inline]
    pub(crate) fn new(handle: Raw, position: usize) -> Self {
        Self(handle.0.get() ^ position as u64)
    }

    #[inline]
    fn position(self, handle: Raw) -> u64 {
        self.0 ^ handle.0.get()
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        generation_of(self.0)
    }
}

/// Where the caller stands; nothing without the feature `diagnostics`.
#[derive(Clone, Copy)]
pub(crate) struct Caller(#[cfg(feature = "diagnostics")] &'static core::panic::Location<'static>);

impl Caller {
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub(crate) fn here() -> Self {
        Self(
            #[cfg(feature = "diagnostics")]
            core::panic::Location::caller(),
        )
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) identity: NonZeroU16,
    /// By slot index. It never shrinks, since it is what remembers that a handle is dead.
    pub(crate) slots: Vec<Slot>,
    /// The handles of the live objects by position, then those to be issued next. Never longer than `limit`.
    pub(crate) handles: Vec<Raw>,
    pub(crate) live: usize,
    pub(crate) limit: Option<usize>,
    pub(crate) peak: usize,
    pub(crate) refused: u64,
    #[cfg(feature = "diagnostics")]
    pub(crate) history: History,
}

impl Table {
    pub(crate) fn new(limit: Option<usize>) -> Self {
        Self {
            identity: identity::next(),
            slots: Vec::new(),
            handles: Vec::new(),
            live: 0,
            limit,
            peak: 0,
            refused: 0,
            #[cfg(feature = "diagnostics")]
            history: History::default(),
        }
    }

    /// `clone_from`, which a derived `Clone` would not pass on to the vectors.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.identity = source.identity;
        self.slots.clone_from(&source.slots);
        self.handles.clone_from(&source.handles);
        (self.live, self.limit) = (source.live, source.limit);
        (self.peak, self.refused) = (source.peak, source.refused);
        #[cfg(feature = "diagnostics")]
        self.history.copy_from(&source.history);
    }

    pub(crate) fn retired(&self) -> usize {
        self.slots.len() - self.handles.len()
    }

    /// Makes room for `total` live objects.
    pub(crate) fn try_reserve(&mut self, total: usize) -> Result<(), TryReserveError> {
        if total == 0 {
            return Ok(());
        }
        let more = total.saturating_sub(self.handles.len());
        self.handles.try_reserve_exact(more)?;
        self.slots.try_reserve_exact(more + REPLACEMENT_SLOTS)?;
        #[cfg(feature = "diagnostics")]
        self.history.try_reserve(more + REPLACEMENT_SLOTS)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn live_handles(&self) -> &[Raw] {
        &self.handles[..self.live]
    }

    #[inline]
    pub(crate) fn position(&self, handle: Raw) -> Result<usize, HandleError> {
        match self
            .slots
            .get(handle.index())
            .map(|slot| slot.position(handle))
        {
            Some(position) if position < self.live as u64 => Ok(position as usize),
            _ => Err(self.explain(handle)),
        }
    }

    // Inline and free of panics, so that it vanishes where the caller ignores the error.
    #[cold]
    #[inline]
    fn explain(&self, handle: Raw) -> HandleError {
        let kind = match self.slots.get(handle.index()) {
            _ if handle.pool() == 0 => HandleErrorKind::NeverIssued,
            _ if handle.pool() != self.identity.get() => HandleErrorKind::Foreign,
            Some(slot) if handle.generation() < slot.generation() => HandleErrorKind::Released,
            _ => HandleErrorKind::NeverIssued,
        };
        let error = HandleError::new(kind, handle);
        #[cfg(feature = "diagnostics")]
        let error = self.history.annotate(error, handle);
        error
    }

    /// Whether one more object fits. A refusal is counted.
    #[inline]
    pub(crate) fn admit(&mut self) -> bool {
        let fits = self.live < self.handles.len()
            || (self.live < self.limit.unwrap_or(MAX_CAPACITY) && self.slots.len() < MAX_CAPACITY);
        if !fits {
            self.refused = self.refused.saturating_add(1);
        }
        fits
    }

    /// Makes the object at position `live` live. [`admit`](Self::admit) must have agreed.
    #[inline]
    pub(crate) fn issue(&mut self, _caller: Caller) -> Raw {
        let position = self.live;
        let handle = match self.handles.get(position) {
            Some(&handle) => handle,
            None => self.add_slot(),
        };
        self.live = position + 1;
        #[cfg(feature = "diagnostics")]
        self.history.acquired(handle, _caller.0);
        handle
    }

    fn add_slot(&mut self) -> Raw {
        let handle = Raw::new(self.identity, 0, self.slots.len());
        self.slots.push(Slot::new(handle, self.handles.len()));
        self.handles.push(handle);
        #[cfg(feature = "diagnostics")]
        self.history.add_slot();
        // A slot is added only when all the others are in use, so a new peak always passes here.
        self.peak = self.peak.max(self.handles.len());
        handle
    }

    /// Kills `released`, the live handle at `position`, and swaps its object with the last live one to keep the
    /// live ones together.
    #[inline]
    pub(crate) fn release<T>(
        &mut self,
        released: Raw,
        position: usize,
        objects: &mut [T],
        _caller: Caller,
    ) {
        let last = self.live - 1;
        let (handles, slots) = (&mut self.handles[..self.live], &mut self.slots[..]);
        let (moved, next) = (handles[last], released.next_generation());
        handles[position] = moved;
        handles[last] = next;
        slots[moved.index()] = Slot::new(moved, position);
        slots[released.index()] = Slot::new(next, last);
        // Unlike `slice::swap`, this needs no copy on the stack, because the two cannot overlap.
        if let [gap, .., last] = &mut objects[position..self.live] {
            mem::swap(gap, last);
        }
        self.live = last;
        #[cfg(feature = "diagnostics")]
        self.history.released(released, _caller.0);
        if next.generation() == RETIRED {
            self.retire(last);
        }
    }

    #[cold]
    fn retire(&mut self, position: usize) {
        let retired = self.handles.swap_remove(position);
        self.slots[retired.index()] = Slot::new(retired, NOWHERE);
        if let Some(&moved) = self.handles.get(position) {
            self.slots[moved.index()] = Slot::new(moved, position);
        }
    }

    /// Visits the live objects in order, then releases those that `keep` turned down.
    #[inline]
    pub(crate) fn retain<T>(
        &mut self,
        objects: &mut [T],
        caller: Caller,
        mut keep: impl FnMut(Raw, &mut T) -> bool,
    ) {
        let live = self.live;
        let mut doomed = Doomed {
            table: self,
            objects,
            latest: NOWHERE,
            caller,
        };
        let Table { handles, slots, .. } = &mut *doomed.table;
        for (position, (&handle, object)) in handles[..live]
            .iter()
            .zip(&mut doomed.objects[..live])
            .enumerate()
        {
            if !keep(handle, object) {
                slots[handle.index()] = Slot::new(handle, doomed.latest);
                doomed.latest = position;
            }
        }
    }
}

/// The objects that `retain` will release, even if its closure panics. Each one's slot holds the position of the
/// one before, so the list needs no memory; working from the back, a swap never moves one that is still listed.
struct Doomed<'a, T> {
    table: &'a mut Table,
    objects: &'a mut [T],
    latest: usize,
    caller: Caller,
}

impl<T> Drop for Doomed<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let mut position = self.latest;
        while position != NOWHERE {
            let handle = self.table.handles[position];
            let earlier = (self.table.slots[handle.index()].position(handle) & INDEX_MASK) as usize;
            self.table
                .release(handle, position, self.objects, self.caller);
            position = earlier;
        }
    }
}
