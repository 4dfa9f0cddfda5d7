use core::alloc::Layout;
use core::cell::Cell;
use core::fmt;

use bumpalo::Bump;

use crate::error::{Cause, or_panic};
use crate::{FullError, Stats};

/// Alignments up to this are assumed, so that only rare types pay for being noted.
const USUAL_ALIGNMENT: usize = 16;

/// Stops the build if `T` has a destructor, which frame memory would never run.
///
/// These three differ from the fourth only in having one:
///
/// ```compile_fail,E0080
/// kumiki_frame::Frame::new().alloc(String::new());
/// ```
///
/// ```compile_fail,E0080
/// kumiki_frame::Frame::new().vec().push(String::new());
/// ```
///
/// ```compile_fail,E0080
/// kumiki_frame::Frame::new().collect([String::new()]);
/// ```
///
/// ```
/// kumiki_frame::Frame::new().alloc("");
/// kumiki_frame::Frame::new().vec().push("");
/// kumiki_frame::Frame::new().collect([""]);
/// ```
macro_rules! refuse_destructor {
    ($type:ty) => {
        const {
            assert!(
                !core::mem::needs_drop::<$type>(),
                "frame memory never runs destructors, so this type would leak; take it from a `FramePool` instead"
            )
        }
    };
}
pub(crate) use refuse_destructor;

/// Memory for temporaries, all reclaimed at once by [`reset`](Self::reset).
///
/// Destructors never run here, so a type that has one is refused when the program is built (`cargo check` alone
/// does not see it). Take such values from a [`FramePool`](crate::FramePool).
///
/// Allocating takes `&self`, so many temporaries can be alive together. Resetting takes `&mut self`, so the
/// compiler proves that none is left.
///
/// Until then nothing is reclaimed, not even a buffer that a vector has outgrown. Sort with
/// `sort_unstable`, since the stable `sort` may allocate.
///
/// ```
/// let mut frame = kumiki_frame::Frame::with_budget(64);
/// let corners = frame.alloc([[0.0_f32; 2]; 4]);
/// corners[1][0] = 480.0;
/// assert_eq!(frame.stats().used, 32);
/// assert!(frame.try_alloc([0_u8; 33]).is_err());
///
/// frame.reset();
/// assert!(frame.try_alloc([0_u8; 64]).is_ok());
/// ```
pub struct Frame {
    pub(crate) bump: Bump,
    budget: Option<usize>,
    /// The size of the one block that this frame began with.
    first_block: usize,
    /// The size that was asked for that block, before rounding up. Asking for as much again would gain nothing.
    asked: usize,
    /// No type that was ever kept here needs more.
    alignment: Cell<usize>,
    peak: usize,
    refused: Cell<u64>,
}

impl Frame {
    /// Frame memory that grows as needed. It allocates nothing yet.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// Frame memory that grows as needed, with at least `bytes` to begin with.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn with_capacity(bytes: usize) -> Self {
        let bump = Bump::with_capacity(bytes);
        Self {
            first_block: bump.allocated_bytes(),
            asked: bytes,
            bump,
            budget: None,
            alignment: Cell::new(USUAL_ALIGNMENT),
            peak: 0,
            refused: Cell::new(0),
        }
    }

    /// Frame memory of exactly `bytes`, taken now. It never touches the heap again: past the budget, the `try_`
    /// methods return an error and the others panic.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn with_budget(bytes: usize) -> Self {
        let mut frame = Self::with_capacity(bytes);
        frame.budget = Some(bytes);
        frame.bump.set_allocation_limit(Some(frame.first_block));
        frame.reset();
        frame
    }

    /// Ends the frame and reclaims everything in it.
    ///
    /// If the frame had to grow, this may allocate once more, to join its blocks into one that holds it all.
    /// A repeat of that frame then allocates nothing.
    pub fn reset(&mut self) {
        let used = self.used();
        self.peak = self.peak.max(used);
        if self.bump.allocated_bytes() > self.first_block {
            self.join_blocks(used);
        } else {
            self.bump.reset();
        }
        // bumpalo rounds a block's size up. Spending the surplus at once makes the budget exact at no cost later.
        if let Some(budget) = self.budget
            && let Ok(surplus) = Layout::array::<u8>(self.first_block - budget)
        {
            self.bump.alloc_layout(surplus);
        }
    }

    /// Leaves one empty block that holds what took `used` bytes of several.
    fn join_blocks(&mut self, used: usize) {
        // Each block's contents will start at another address, which can cost one alignment's worth of padding.
        let padding = self.bump.iter_allocated_chunks().count() * self.alignment.get();
        let wanted = used.saturating_add(padding);
        self.bump.reset();
        self.first_block = self.bump.allocated_bytes();
        self.asked = self.first_block;
        if self.first_block < wanted {
            self.replace_block(wanted);
        }
    }

    #[inline]
    pub(crate) fn note_alignment<T>(&self) {
        if align_of::<T>() > USUAL_ALIGNMENT {
            self.alignment.update(|most| most.max(align_of::<T>()));
        }
    }

    /// Ends the frame, as [`reset`](Self::reset) does, and gives back the memory beyond about `bytes`. Call it after
    /// a spike, such as loading a level. A frame with a budget keeps its memory.
    pub fn shrink_to(&mut self, bytes: usize) {
        self.reset();
        if self.budget.is_none() && bytes < self.asked {
            self.replace_block(bytes);
        }
    }

    /// Keeps the old block if there is no memory for the new one, since the old one still works.
    fn replace_block(&mut self, bytes: usize) {
        if let Ok(bump) = Bump::try_with_capacity(bytes) {
            self.first_block = bump.allocated_bytes();
            self.asked = bytes;
            self.bump = bump;
        }
    }

    /// Bytes used, the high-water mark and the capacity.
    pub fn stats(&self) -> Stats {
        let used = self.used();
        Stats {
            used,
            peak: self.peak.max(used),
            capacity: self.capacity(),
            refused: self.refused.get(),
        }
    }

    fn capacity(&self) -> usize {
        self.budget.unwrap_or_else(|| self.bump.allocated_bytes())
    }

    fn used(&self) -> usize {
        self.capacity().saturating_sub(self.bump.chunk_capacity())
    }

    /// Counts a refusal and describes it.
    #[cold]
    pub(crate) fn refuse(&self, wanted: usize) -> FullError {
        self.refused.set(self.refused.get() + 1);
        FullError(match self.budget {
            Some(budget) => Cause::Budget {
                wanted,
                left: self.bump.chunk_capacity(),
                budget,
            },
            None => Cause::System { wanted },
        })
    }

    /// Keeps a value until the frame ends.
    ///
    /// # Panics
    ///
    /// If it does not fit in the budget.
    #[inline]
    #[track_caller]
    pub fn alloc<T>(&self, value: T) -> &mut T {
        or_panic(self.try_alloc(value))
    }

    /// Keeps a value until the frame ends.
    ///
    /// # Errors
    ///
    /// If it does not fit in the budget.
    #[inline]
    pub fn try_alloc<T>(&self, value: T) -> Result<&mut T, FullError> {
        refuse_destructor!(T);
        self.note_alignment::<T>();
        self.bump
            .try_alloc(value)
            .map_err(|_| self.refuse(size_of::<T>()))
    }

    /// Keeps a copy of a slice until the frame ends.
    ///
    /// # Panics
    ///
    /// If it does not fit in the budget.
    #[inline]
    #[track_caller]
    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> &mut [T] {
        or_panic(self.try_alloc_slice(values))
    }

    /// Keeps a copy of a slice until the frame ends.
    ///
    /// # Errors
    ///
    /// If it does not fit in the budget.
    #[inline]
    pub fn try_alloc_slice<T: Copy>(&self, values: &[T]) -> Result<&mut [T], FullError> {
        self.note_alignment::<T>();
        self.bump
            .try_alloc_slice_copy(values)
            .map_err(|_| self.refuse(size_of_val(values)))
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame")
            .field("budget", &self.budget)
            .field("stats", &self.stats())
            .finish()
    }
}
