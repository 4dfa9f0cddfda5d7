//! From what a search has found to what it reports: short routes, their recordings, and pictures.

mod concluding;
mod picture;
mod report;
mod routes;
mod shrinking;

pub(super) use concluding::conclude;
pub use picture::Picture;
pub use report::{Finding, Goal, Report, Route};
