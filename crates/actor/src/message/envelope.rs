//! What goes with every message: its target, its sender and its cause.

use crate::id::Actor;

/// Where a message goes and where it comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub(crate) target: Actor,
    pub(crate) sender: Option<Actor>,
    pub(crate) origin: Origin,
}

impl Envelope {
    /// From a call on `Actors`.
    #[inline]
    pub(crate) fn outside(target: Actor) -> Self {
        Self {
            target,
            sender: None,
            origin: Origin::OUTSIDE,
        }
    }
}

/// A [`Cause`](crate::Cause) in eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// Zero if the cause has no entry.
    pub(crate) id: u32,
    pub(crate) kind: u16,
    pub(crate) handler: u16,
}

impl Origin {
    /// MessageTypes and handlers are numbered below this, which leaves room for the marks that follow.
    pub(crate) const MOST: usize = u16::MAX as usize - 2;
    pub(crate) const OUTSIDE: Self = Self::of(u16::MAX, 0);
    pub(crate) const REQUEST: Self = Self::of(u16::MAX - 1, 0);
    pub(crate) const TIMER: Self = Self::of(u16::MAX - 2, 0);
    pub(crate) const SWEEP: Self = Self {
        handler: 1,
        ..Self::OUTSIDE
    };

    pub(crate) const fn of(kind: u16, id: u32) -> Self {
        Self {
            id,
            kind,
            handler: 0,
        }
    }
}
