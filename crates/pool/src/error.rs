use core::error::Error;
use core::fmt;
#[cfg(feature = "diagnostics")]
use core::panic::Location;

use crate::handle::Raw;
#[cfg(feature = "diagnostics")]
use crate::places::Places;

/// Why a handle was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HandleErrorKind {
    /// Its object has been released.
    Released,
    /// Another pool issued it.
    Foreign,
    /// This pool has not issued it: it was made from stray bits, or comes from a clone or a later save.
    NeverIssued,
    /// It was given twice to [`get_disjoint_mut`](crate::Pool::get_disjoint_mut).
    Repeated,
}

/// A handle names no object that can be lent. The pool is unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HandleError {
    kind: HandleErrorKind,
    index: u32,
    generation: u32,
    #[cfg(feature = "diagnostics")]
    pub(crate) places: Places,
}

impl HandleError {
    #[inline]
    pub(crate) fn new(kind: HandleErrorKind, handle: Raw) -> Self {
        Self {
            kind,
            index: handle.index() as u32,
            generation: handle.generation(),
            #[cfg(feature = "diagnostics")]
            places: Places::default(),
        }
    }

    /// Why the handle was refused.
    pub fn kind(&self) -> HandleErrorKind {
        self.kind
    }

    /// Where a released object was acquired. A slot remembers only the last object that it released, and a save
    /// holds no places; beyond that the answer is `None`. It needs the feature `diagnostics`.
    #[cfg(feature = "diagnostics")]
    pub fn acquired_at(&self) -> Option<&'static Location<'static>> {
        self.places.acquired
    }

    /// Where the object was released, if that is still known, as for [`acquired_at`](Self::acquired_at).
    #[cfg(feature = "diagnostics")]
    pub fn released_at(&self) -> Option<&'static Location<'static>> {
        self.places.released
    }
}

impl fmt::Display for HandleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.kind {
            HandleErrorKind::Released => "names an object that has been released",
            HandleErrorKind::Foreign => "belongs to another pool",
            HandleErrorKind::NeverIssued => "was never issued by this pool",
            HandleErrorKind::Repeated => "was given twice where each object can be lent only once",
        };
        write!(f, "handle {}v{} {reason}", self.index, self.generation)?;
        #[cfg(feature = "diagnostics")]
        if self.kind == HandleErrorKind::Released {
            write!(f, " ({})", self.places)?;
        }
        Ok(())
    }
}

impl Error for HandleError {}

/// The pool had no room. It holds the value that was refused, if there was one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FullError<T = ()> {
    pub(crate) value: T,
    pub(crate) live: usize,
}

impl<T> FullError<T> {
    /// The value that did not fit.
    pub fn into_inner(self) -> T {
        self.value
    }
}

// By hand, so that `unwrap` and `?` ask nothing of `T`.
impl<T> fmt::Debug for FullError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FullError")
            .field("live", &self.live)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Display for FullError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the pool is full at {} live; release an object or make the pool larger",
            self.live
        )
    }
}

impl<T> Error for FullError<T> {}
