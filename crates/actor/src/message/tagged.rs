//! A downcast that needs no call. `Any` asks a value for its type through a vtable, which is a
//! tenth of a message's cost.

#![allow(unsafe_code)]

use std::any::TypeId;
use std::ops::{Deref, DerefMut};

/// A value beside the id of its type. A pointer to one coerces to a pointer to `Tagged<dyn Trait>`.
#[repr(C)]
pub(crate) struct Tagged<T: ?Sized> {
    id: TypeId,
    value: T,
}

impl<T: 'static> Tagged<T> {
    #[inline]
    pub(crate) fn new(value: T) -> Self {
        let id = TypeId::of::<T>();
        Self { id, value }
    }
}

impl<T: ?Sized> Tagged<T> {
    #[inline]
    pub(crate) fn is<U: 'static>(&self) -> bool {
        self.id == TypeId::of::<U>()
    }

    #[inline]
    pub(crate) fn downcast<U: 'static>(&mut self) -> Option<&mut U> {
        if !self.is::<U>() {
            return None;
        }
        // SAFETY: Only `new` writes the id, so this was made as a `Tagged<U>`. The crate makes one
        // only of a type parameter, which cannot be coerced to a supertype with another id.
        Some(unsafe { &mut (*std::ptr::from_mut(self).cast::<Tagged<U>>()).value })
    }
}

impl<T: ?Sized> Deref for Tagged<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> DerefMut for Tagged<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
