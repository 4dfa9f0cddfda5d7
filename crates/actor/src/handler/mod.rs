//! What a handler is, and what it is lent.

mod changes;
mod context;
mod function;
mod hook;

pub(crate) use changes::{Action, Changes};
pub use context::Context;
pub use function::Handler;
pub(crate) use function::{AnyHandler, erase};
pub(crate) use hook::is_hook;
pub(crate) use hook::sealed::Trigger;
pub use hook::{Added, Died, Hook, Removed};
