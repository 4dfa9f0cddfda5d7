use alloc::boxed::Box;
use core::cell::{Cell, OnceCell, RefCell, RefMut};
use core::fmt;
use core::mem::{self, ManuallyDrop};

use crate::error::{Cause, or_panic};
use crate::{Frame, FullError, PoolStats};

/// The home of one object; empty until the object is first needed.
type Berth<T> = RefCell<Option<T>>;

type Clear<T> = Box<dyn Fn(&mut T) + Send>;

/// Temporaries that own heap memory. Take one and never give it back: all return at [`reset`](Self::reset),
/// cleared but with their buffers.
///
/// The same calls get the same objects in every frame, so a buffer that has grown for a job meets that job again.
/// Each object is dropped exactly once, when the pool is dropped or shrunk.
///
/// ```
/// use kumiki_frame::FramePool;
///
/// let mut lines = FramePool::new(String::new, String::clear);
/// let (top, bottom) = (lines.take(), lines.take());
/// top.push_str("STAGE 1");
/// bottom.push_str("READY");
/// lines.reset();
///
/// let again = lines.take();
/// assert!(again.is_empty() && again.capacity() >= 7);
/// ```
pub struct FramePool<T> {
    /// Block `n` has 2ⁿ berths. Adding a block moves no object, so the pool can grow while some are out.
    blocks: [OnceCell<Box<[Berth<T>]>>; u32::BITS as usize],
    /// The borrow of each taken berth is parked here until the frame ends, which is what lets `take` return a
    /// plain reference.
    borrows: Frame,
    make: Box<dyn Fn() -> T + Send>,
    clear: Clear<T>,
    limit: Option<usize>,
    stats: Cell<PoolStats>,
}

impl<T> FramePool<T> {
    /// A pool that grows as needed. `make` builds an object, and `clear` makes a used one like new.
    pub fn new(
        make: impl Fn() -> T + Send + 'static,
        clear: impl Fn(&mut T) + Send + 'static,
    ) -> Self {
        Self {
            blocks: Default::default(),
            borrows: Frame::new(),
            make: Box::new(make),
            clear: Box::new(clear),
            limit: None,
            stats: Cell::default(),
        }
    }

    /// A pool of `capacity` objects, all made now, that refuses to lend more in one frame.
    pub fn fixed(
        capacity: usize,
        make: impl Fn() -> T + Send + 'static,
        clear: impl Fn(&mut T) + Send + 'static,
    ) -> Self {
        let mut pool = Self::new(make, clear);
        pool.warm(capacity);
        pool.limit = Some(capacity);
        pool
    }

    /// Ends the frame, and makes objects until there are `count`, so that taking that many allocates nothing. A
    /// fixed pool stops at its capacity.
    pub fn warm(&mut self, count: usize) {
        self.reset();
        let count = count.min(self.limit.unwrap_or(usize::MAX));
        for position in 0..count {
            self.borrow(position);
        }
        let bytes = count * size_of::<RefMut<'_, T>>();
        if self.borrows.stats().capacity < bytes {
            self.borrows = Frame::with_capacity(bytes);
        }
    }

    /// Lends an object until the frame ends.
    ///
    /// # Panics
    ///
    /// If the pool is fixed and all are taken.
    #[track_caller]
    pub fn take(&self) -> &mut T {
        or_panic(self.try_take())
    }

    /// Lends an object until the frame ends.
    ///
    /// # Errors
    ///
    /// If the pool is fixed and all are taken, which is counted as a refusal, or the system has no memory left.
    #[allow(clippy::mut_from_ref, reason = "each call lends another object")]
    pub fn try_take(&self) -> Result<&mut T, FullError> {
        let position = self.stats.get().live;
        if self.limit == Some(position) {
            self.count(|stats| stats.refused += 1);
            return Err(FullError(Cause::Pool { capacity: position }));
        }
        let parked = self
            .borrows
            .try_alloc(ManuallyDrop::new(self.borrow(position)));
        self.count(|stats| {
            stats.live += 1;
            stats.peak = stats.peak.max(stats.live);
        });
        Ok(&mut ***parked?)
    }

    /// Ends the frame: every object that was taken is cleared and can be taken again.
    ///
    /// If `clear` panics, that object is dropped, and the next reset sees to those not yet cleared.
    pub fn reset(&mut self) {
        self.borrows.reset();
        while let Some(position) = self.stats.get().live.checked_sub(1) {
            self.stats.get_mut().live = position;
            if let Some(mut object) = self.evict(position) {
                (self.clear)(&mut object);
                *self.berth(position).borrow_mut() = Some(object);
                self.stats.get_mut().capacity += 1;
            }
        }
    }

    /// Ends the frame, and drops all objects but `count`, with their buffers. A fixed pool keeps them all.
    pub fn shrink_to(&mut self, count: usize) {
        self.reset();
        if self.limit.is_some() {
            return;
        }
        for block in (0..self.blocks.len()).rev() {
            let first = (1 << block) - 1;
            let berths = self.blocks[block].get().map_or(0, |berths| berths.len());
            for position in first.max(count)..first + berths {
                self.evict(position);
            }
            if first >= count {
                self.blocks[block].take();
            }
        }
        self.borrows
            .shrink_to(count.saturating_mul(size_of::<RefMut<'_, T>>()));
    }

    /// The live, peak and capacity figures.
    pub fn stats(&self) -> PoolStats {
        self.stats.get()
    }

    fn count(&self, change: impl FnOnce(&mut PoolStats)) {
        let mut stats = self.stats.get();
        change(&mut stats);
        self.stats.set(stats);
    }

    fn berth(&self, position: usize) -> &Berth<T> {
        let (block, offset) = locate(position);
        &self.blocks[block]
            .get_or_init(|| (0..1_usize << block).map(|_| Berth::default()).collect())[offset]
    }

    /// Borrows the object at `position`, making it first if need be.
    fn borrow(&self, position: usize) -> RefMut<'_, T> {
        RefMut::map(self.berth(position).borrow_mut(), |berth| {
            berth.get_or_insert_with(|| {
                let object = (self.make)();
                self.count(|stats| stats.capacity += 1);
                object
            })
        })
    }

    /// Takes an object out, and leaves a new berth, because the old one may count as borrowed for ever.
    fn evict(&mut self, position: usize) -> Option<T> {
        let (block, offset) = locate(position);
        let object = mem::take(&mut self.blocks[block].get_mut()?[offset]).into_inner()?;
        self.stats.get_mut().capacity -= 1;
        Some(object)
    }
}

/// The block that holds a position, and the offset in it.
fn locate(position: usize) -> (usize, usize) {
    let block = (position + 1).ilog2() as usize;
    (block, position + 1 - (1 << block))
}

impl<T> fmt::Debug for FramePool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FramePool")
            .field("limit", &self.limit)
            .field("stats", &self.stats())
            .finish()
    }
}
