//! The order of handlers, what can be wrong with it, and the report of it. Nothing here calls a
//! handler.

mod plan;
mod problem;
mod registration;
mod report;
mod stage;

pub(crate) use plan::{Handlers, Plan, Rules};
pub use problem::{Problem, WiringError};
pub use registration::Registration;
pub use report::{HandlerReport, MessageReport, Report, Tie};
pub use stage::Stage;
pub(crate) use stage::sort;
