//! Why a call did nothing.

use std::error::Error;
use std::fmt;

/// Why a send, a timer, a spawn or an attachment was refused. Nothing has changed but the counts
/// in [`Stats`](crate::Stats).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refused {
    /// The actor is dead.
    Dead,
    /// The wiring has no message type of this name.
    Undeclared(&'static str),
    /// The queue is at [`Limits::queue`](crate::Limits::queue).
    QueueFull,
    /// The timers are at [`Limits::timers`](crate::Limits::timers).
    TimersFull,
    /// The actors are at the limit given to [`Limits::new`](crate::Limits::new).
    ActorsFull,
    /// The waiting changes are at [`Limits::changes`](crate::Limits::changes).
    TooManyChanges,
    /// [`Actors::clear`](crate::Actors::clear) is running, and its hooks can spawn nothing.
    Clearing,
    /// The target lacks the component that was to own the timer.
    NoOwner,
    /// The child would be its own ancestor.
    Cycle,
}

impl Error for Refused {}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Undeclared(message) => {
                return write!(
                    f,
                    "{message} is not in the wiring: give it a handler, or `declare` it"
                );
            }
            Self::Dead => "the actor is dead",
            Self::QueueFull => "the queue is full: deliver it, or raise `Limits::queue`",
            Self::TimersFull => "the timers are full: raise `Limits::timers`",
            Self::ActorsFull => "the actors are at their limit: raise it in `Limits::new`",
            Self::TooManyChanges => "too many changes are waiting: raise `Limits::changes`",
            Self::Clearing => "nothing can be spawned while the actors are being cleared",
            Self::NoOwner => "the target lacks the component that was to own the timer",
            Self::Cycle => "the child would be its own ancestor",
        })
    }
}
