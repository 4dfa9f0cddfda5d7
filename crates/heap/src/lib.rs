#![doc = include_str!("../README.md")]

#[allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]
mod allocator;
mod capture;
mod counts;
mod ledger;
mod measure;
mod scope;

pub use allocator::Counting;
pub use counts::Counts;
pub use ledger::{is_installed, thread_counts};
pub use measure::{assert_none, count, peak_bytes};
pub use scope::{ScopeGuard, scope, scope_counts, scopes};
