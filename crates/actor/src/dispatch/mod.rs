//! Running handlers: routing each message, landing structural changes, and warming for both.

mod dispatcher;
mod router;
mod warm;

pub(crate) use dispatcher::Dispatcher;
pub(crate) use router::{AnyRouter, Router};
pub(crate) use warm::{Pluggable, Warming};
#[cfg(feature = "snapshots")]
pub(crate) use warm::{Samples, placeholder};
