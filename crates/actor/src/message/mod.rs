//! Messages on their way: the queue, the timers and the trace. Nothing here runs a handler.

mod budget;
mod envelope;
mod messages;
mod payloads;
mod queue;
mod round;
mod schedule;
mod tagged;
mod timers;
mod trace;
mod types;

pub use budget::BudgetError;
pub(crate) use envelope::{Envelope, Origin};
pub(crate) use messages::Messages;
pub use messages::Pending;
pub(crate) use payloads::{AnyPayloads, Batch, Payloads};
#[cfg(feature = "snapshots")]
pub(crate) use queue::Queued;
pub(crate) use schedule::Owner;
pub use schedule::{Schedule, Timer};
pub(crate) use tagged::Tagged;
#[cfg(feature = "snapshots")]
pub(crate) use timers::Timers;
pub use trace::{Cause, Outcome, TraceEntry};
pub(crate) use trace::{Record, Subject};
pub(crate) use types::{MessageType, MessageTypes};
