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
    /// The queue is at a [hard](crate::Limits::hard) [`Limits::queue`](crate::Limits::queue).
    QueueFull,
    /// The timers are at 2²⁴, or at a hard [`Limits::timers`](crate::Limits::timers).
    TimersFull,
    /// The actors are at 2²⁴, or at a hard limit given to [`Limits::new`](crate::Limits::new).
    ActorsFull,
    /// The waiting changes are at a hard [`Limits::changes`](crate::Limits::changes).
    TooManyChanges,
    /// Hooks have asked for more changes than [`Limits::budget`](crate::Limits::budget) allows.
    Runaway,
    /// Delivery left over twice its budget in a queue that was still growing, and at least 2²¹
    /// messages. The queue has been emptied.
    Flood,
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
            Self::Runaway => "hooks kept asking for changes, and the rest were refused: end the loop, or raise `Limits::budget`",
            Self::Flood => "messages kept multiplying, and the queue was emptied: end the loop, or raise `Limits::budget`",
            Self::NoOwner => "the target lacks the component that was to own the timer",
            Self::Cycle => "the child would be its own ancestor",
        })
    }
}
