use core::iter::{FusedIterator, Zip};
use core::{fmt, slice};

use crate::handle::Raw;
use crate::{Handle, Pool};

impl<T> Pool<T> {
    /// The live objects with their handles, in slice order. For the objects alone, take
    /// [`as_slice`](Self::as_slice).
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.table.live_handles().iter().zip(self.as_slice()))
    }

    /// The live objects, to change, with their handles, in slice order.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(
            self.table
                .live_handles()
                .iter()
                .zip(&mut self.objects[..self.table.live]),
        )
    }
}

/// What [`Pool::iter`] returns.
pub struct Iter<'a, T>(Zip<slice::Iter<'a, Raw>, slice::Iter<'a, T>>);

/// What [`Pool::iter_mut`] returns.
pub struct IterMut<'a, T>(Zip<slice::Iter<'a, Raw>, slice::IterMut<'a, T>>);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

macro_rules! iterator {
    ($name:ident, $method:ident $(, $mutable:tt)?) => {
        impl<'a, T> Iterator for $name<'a, T> {
            type Item = (Handle<T>, &'a $($mutable)? T);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.0.next().map(|(handle, object)| (handle.typed(), object))
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<T> DoubleEndedIterator for $name<'_, T> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.0.next_back().map(|(handle, object)| (handle.typed(), object))
            }
        }

        impl<T> ExactSizeIterator for $name<'_, T> {}

        impl<T> FusedIterator for $name<'_, T> {}

        impl<T> fmt::Debug for $name<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("left", &self.len()).finish()
            }
        }

        impl<'a, T> IntoIterator for &'a $($mutable)? Pool<T> {
            type Item = (Handle<T>, &'a $($mutable)? T);
            type IntoIter = $name<'a, T>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.$method()
            }
        }
    };
}

iterator!(Iter, iter);
iterator!(IterMut, iter_mut, mut);
