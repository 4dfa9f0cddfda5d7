use core::mem::{self, ManuallyDrop};
use core::ops::{Deref, DerefMut};
use core::{fmt, slice};

use bumpalo::collections::Vec as BumpVec;

use crate::error::or_panic;
use crate::frame::refuse_destructor;
use crate::{Frame, FullError, IntoIter};

/// A vector's first buffer is a cache line. Frame memory is cheap and growing is not.
const FIRST_BYTES: usize = 64;

impl Frame {
    /// An empty vector that grows in this frame's memory.
    #[inline]
    pub fn vec<T>(&self) -> FrameVec<'_, T> {
        FrameVec::new(self)
    }

    /// Collects an iterator into a slice that lasts until the frame ends. The iterator may use the frame too.
    ///
    /// # Panics
    ///
    /// If it does not fit in the budget.
    #[inline]
    #[track_caller]
    pub fn collect<T>(&self, values: impl IntoIterator<Item = T>) -> &mut [T] {
        or_panic(self.try_collect(values))
    }

    /// Collects an iterator into a slice that lasts until the frame ends.
    ///
    /// # Errors
    ///
    /// If it does not fit in the budget. The room that the attempt took stays spent until the frame ends.
    #[inline]
    pub fn try_collect<T>(
        &self,
        values: impl IntoIterator<Item = T>,
    ) -> Result<&mut [T], FullError> {
        let values = values.into_iter();
        let mut vec = self.vec();
        vec.try_reserve(values.size_hint().0)?;
        vec.try_extend(values)?;
        Ok(vec.into_slice())
    }
}

/// A vector in frame memory, made by [`Frame::vec`]. It derefs to a slice.
///
/// Neither it nor its elements have a destructor, so it may stay in scope while the frame is reset, as long as it
/// is not used again.
///
/// ```
/// let mut frame = kumiki_frame::Frame::new();
/// let mut depths = frame.vec();
/// depths.push(3);
/// depths.extend([1, 2]);
/// depths.sort_unstable();
/// assert_eq!(*depths, [1, 2, 3]);
/// frame.reset();
/// ```
pub struct FrameVec<'frame, T> {
    items: ManuallyDrop<BumpVec<'frame, T>>,
    frame: &'frame Frame,
}

impl<'frame, T> FrameVec<'frame, T> {
    #[inline]
    pub(crate) fn new(frame: &'frame Frame) -> Self {
        refuse_destructor!(T);
        frame.note_alignment::<T>();
        Self {
            items: ManuallyDrop::new(BumpVec::new_in(&frame.bump)),
            frame,
        }
    }

    /// How many elements fit before it has to grow.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    /// Makes room for `more` elements. An empty vector takes exactly that much.
    ///
    /// # Panics
    ///
    /// If they do not fit in the frame's budget.
    #[inline]
    #[track_caller]
    pub fn reserve(&mut self, more: usize) {
        or_panic(self.try_reserve(more));
    }

    /// Makes room for `more` elements. An empty vector takes exactly that much.
    ///
    /// # Errors
    ///
    /// If they do not fit in the frame's budget. The vector is unchanged.
    #[inline]
    pub fn try_reserve(&mut self, more: usize) -> Result<(), FullError> {
        if self.capacity() - self.len() >= more {
            return Ok(());
        }
        self.grow(more, |items| reserve(items, more, 0))
    }

    /// Runs `grow` on a moved copy. That keeps this vector's address private, so that a loop of pushes can hold it
    /// in registers. It works only if this and its callers are inlined, hence `always`.
    #[inline(always)]
    fn grow(
        &mut self,
        more: usize,
        grow: impl FnOnce(&mut BumpVec<'frame, T>) -> bool,
    ) -> Result<(), FullError> {
        let empty = ManuallyDrop::new(BumpVec::new_in(&self.frame.bump));
        let mut items = mem::replace(&mut self.items, empty);
        let grown = grow(&mut items);
        self.items = items;
        if grown {
            Ok(())
        } else {
            Err(self.frame.refuse(more.saturating_mul(size_of::<T>())))
        }
    }

    /// Adds an element at the end.
    ///
    /// # Panics
    ///
    /// If it does not fit in the frame's budget.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, value: T) {
        or_panic(self.try_push(value));
    }

    /// Adds an element at the end.
    ///
    /// # Errors
    ///
    /// If it does not fit in the frame's budget. The vector is unchanged.
    #[inline(always)]
    pub fn try_push(&mut self, value: T) -> Result<(), FullError> {
        // A loop, so that the compiler knows there is room after it. Passing the value to the cold
        // call instead would make every push copy it through the stack.
        while self.items.len() == self.items.capacity() {
            self.grow(1, reserve_one)?;
        }
        self.items.push(value);
        Ok(())
    }

    /// Adds elements at the end. [`Extend`] is the form that panics.
    ///
    /// # Errors
    ///
    /// At the first element that does not fit in the frame's budget. Those before it stay.
    #[inline]
    pub fn try_extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<(), FullError> {
        values
            .into_iter()
            .try_for_each(|value| self.try_push(value))
    }

    pub(crate) fn try_extend_from_slice(&mut self, values: &[T]) -> Result<(), FullError>
    where
        T: Copy,
    {
        self.try_reserve(values.len())?;
        self.items.extend_from_slice_copy(values);
        Ok(())
    }

    /// Removes the last element.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Removes the element at `position` and moves the last one into its place.
    ///
    /// # Panics
    ///
    /// If there is no such element.
    #[inline]
    pub fn swap_remove(&mut self, position: usize) -> T {
        self.items.swap_remove(position)
    }

    /// Keeps only the first `len` elements.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Removes every element and keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Keeps, in order, the elements for which `keep` returns `true`.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// Removes every element that equals the one before it.
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.items.dedup();
    }

    /// The elements, as a slice that lasts until the frame ends.
    #[inline]
    pub fn into_slice(self) -> &'frame mut [T] {
        ManuallyDrop::into_inner(self.items).into_bump_slice_mut()
    }
}

#[cold]
#[inline(never)]
fn reserve_one<T>(items: &mut BumpVec<'_, T>) -> bool {
    reserve(items, 1, FIRST_BYTES / size_of::<T>().max(1))
}

/// Doubles the capacity, or, near the end of a budget, gets as close to that as fits.
#[inline]
fn reserve<T>(items: &mut BumpVec<'_, T>, more: usize, at_least: usize) -> bool {
    let mut asked = (items.capacity().saturating_mul(2).max(at_least) - items.len()).max(more);
    while items.try_reserve_exact(asked).is_err() {
        if asked == more {
            return false;
        }
        asked = (asked / 2).max(more);
    }
    true
}

impl<T> Deref for FrameVec<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for FrameVec<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T> AsRef<[T]> for FrameVec<'_, T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> AsMut<[T]> for FrameVec<'_, T> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

/// Panics at the first element that does not fit in the frame's budget.
impl<T> Extend<T> for FrameVec<'_, T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        or_panic(self.try_extend(values));
    }
}

/// Panics at the first element that does not fit in the frame's budget.
impl<'a, T: Copy> Extend<&'a T> for FrameVec<'_, T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
        or_panic(self.try_extend(values.into_iter().copied()));
    }
}

impl<'frame, T> IntoIterator for FrameVec<'frame, T> {
    type Item = T;
    type IntoIter = IntoIter<'frame, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(ManuallyDrop::into_inner(self.items))
    }
}

impl<'a, T> IntoIterator for &'a FrameVec<'_, T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut FrameVec<'_, T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: fmt::Debug> fmt::Debug for FrameVec<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
