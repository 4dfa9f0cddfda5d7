use core::fmt;
use core::iter::FusedIterator;
use core::mem::ManuallyDrop;

use bumpalo::collections::vec;

/// Moves the elements out of a [`FrameVec`](crate::FrameVec). Like the vector, it has no destructor.
pub struct IntoIter<'frame, T>(ManuallyDrop<vec::IntoIter<'frame, T>>);

impl<'frame, T> IntoIter<'frame, T> {
    #[inline]
    pub(crate) fn new(items: vec::Vec<'frame, T>) -> Self {
        Self(ManuallyDrop::new(items.into_iter()))
    }
}

impl<T> Iterator for IntoIter<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for IntoIter<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back()
    }
}

impl<T> ExactSizeIterator for IntoIter<'_, T> {}

impl<T> FusedIterator for IntoIter<'_, T> {}

impl<T> fmt::Debug for IntoIter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IntoIter")
            .field("left", &self.len())
            .finish()
    }
}
