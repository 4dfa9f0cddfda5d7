//! The order of handlers, what can be wrong with it, and the report of it. Nothing here knows a
//! handler's types.

mod problem;
mod report;
mod stage;

pub use problem::{Problem, WiringError};
pub use report::{HandlerReport, MessageReport, Report};
pub use stage::Stage;
pub(crate) use stage::{Place, Stages, sort};
