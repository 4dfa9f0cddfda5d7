//! Runs the check, and so real cargo, on small workspaces written to a temporary folder.

mod caught;
mod fixture;
mod innocent;
mod mistakes;
mod permissions;
mod report;
