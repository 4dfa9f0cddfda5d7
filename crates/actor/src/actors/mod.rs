//! `Actors`, and the calls that a game makes on it from outside handlers.

mod access;
mod delivery;
mod lending;
mod owner;
mod sending;
mod structure;
mod unwinding;
mod warm;

pub use lending::Lending;
pub use owner::Actors;
