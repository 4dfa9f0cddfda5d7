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
mod dispatch;
mod handler;
mod id;
mod limits;
mod message;
mod name;
mod order;
mod refused;
#[cfg(feature = "snapshots")]
mod registry;
#[cfg(feature = "snapshots")]
mod state;
mod wiring;
mod world;

pub use hecs;
#[cfg(feature = "serde")]
pub use kumiki_value::Value;

pub use actors::{Actors, Lending};
pub use handler::{Added, Context, Died, Handler, Hook, Removed};
pub use id::Actor;
pub use limits::{Limits, Stats};
pub use message::{BudgetError, Cause, Outcome, Pending, Schedule, Timer, TraceEntry};
pub use order::{
    HandlerReport, MessageReport, Problem, Registration, Report, Stage, Tie, WiringError,
};
pub use refused::Refused;
#[cfg(feature = "snapshots")]
pub use registry::{Registered, StateError};
#[cfg(feature = "snapshots")]
pub use state::Snapshot;
#[cfg(feature = "serde")]
pub use state::{Save, ValueRef};
pub use wiring::{HandlerList, Wiring};
pub use world::{Others, OthersMut, Overlay, Query, With, Without};
