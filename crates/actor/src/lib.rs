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
mod wiring;
mod world;

pub use hecs;

pub use actors::Actors;
pub use handler::{Added, Context, Died, Handler, Hook, Removed};
pub use id::Actor;
pub use limits::{Limits, Stats};
pub use message::{BudgetError, Cause, Outcome, Pending, Timer, TraceEntry};
pub use order::{HandlerReport, MessageReport, Problem, Report, Stage, WiringError};
pub use wiring::{Registration, Wiring};
pub use world::{Others, Overlay, Query, With, Without};
