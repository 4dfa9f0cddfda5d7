#![doc = include_str!("../README.md")]

/// Calls a macro with the type parameters of each tuple of up to twelve.
macro_rules! for_each_tuple {
    ($call:ident) => { for_each_tuple!($call: A B C D E F G H I J K L); };
    ($call:ident:) => { $call!(); };
    ($call:ident: $first:ident $($rest:ident)*) => {
        $call!($first $($rest)*);
        for_each_tuple!($call: $($rest)*);
    };
}

mod actors;
mod cast;
mod changes;
mod context;
mod error;
mod handler;
mod held;
mod hook;
mod kind;
mod lane;
mod lend;
mod limits;
mod mailbox;
mod name;
mod order;
mod overlay;
mod post;
mod query;
mod queue;
mod report;
mod roster;
mod router;
mod run;
mod share;
mod timer;
mod trace;
mod warm;
mod wiring;

pub use hecs;

pub use actors::Actors;
pub use context::Context;
pub use error::{BudgetError, Problem, WiringError};
pub use handler::Handler;
pub use hook::{Added, Died, Hook, Removed};
pub use limits::{Limits, Stats};
pub use order::Stage;
pub use overlay::Overlay;
pub use post::Pending;
pub use query::{Others, Query, With, Without};
pub use report::{HandlerReport, MessageReport, Report};
pub use timer::Timer;
pub use trace::{Cause, Outcome, TraceEntry};
pub use wiring::{Registration, Wiring};

/// The id of an actor, which is its entity in the hecs world.
///
/// An id goes stale when its actor dies, and never comes to mean another actor.
///
/// Where a plain number is wanted, as for the id of a collision body, use its bits:
///
/// ```
/// use kumiki_actor::{Actor, Limits, Wiring};
///
/// let mut actors = Wiring::new().build(Limits::default())?;
/// let actor = actors.spawn((), &mut ()).expect("there is room");
/// let id: u64 = actor.to_bits().get();
/// assert_eq!(Actor::from_bits(id), Some(actor));
/// # Ok::<(), kumiki_actor::WiringError>(())
/// ```
pub type Actor = hecs::Entity;
