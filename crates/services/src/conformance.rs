//! Checks that any implementation of a service can run from a test of its own.
//!
//! Each goes through the rules that the trait states, and reports the first that is broken. The null services and
//! [`ScriptedCollision`](crate::ScriptedCollision) do not do the work, so they do not pass.
//!
//! ```
//! use kumiki_services::{MemoryStorage, NullStorage, conformance};
//!
//! conformance::storage(&mut MemoryStorage::new())?;
//!
//! let error = conformance::storage(&mut NullStorage).unwrap_err();
//! assert_eq!(error.rule, "a saved value loads unchanged");
//! # Ok::<(), conformance::ConformanceError>(())
//! ```

mod audio;
mod canvas;
mod collision;
mod input;
mod storage;

use std::error::Error;
use std::fmt::{self, Debug};

pub use audio::audio;
pub use canvas::canvas;
pub use collision::collision;
pub use input::{InputEvents, input};
pub use storage::storage;

/// A rule that an implementation breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConformanceError {
    /// The rule, in words.
    pub rule: &'static str,
    /// What it calls for.
    pub expected: String,
    /// What happened.
    pub found: String,
}

impl ConformanceError {
    fn new(rule: &'static str, expected: impl Debug, found: impl Debug) -> Self {
        Self {
            rule,
            expected: format!("{expected:?}"),
            found: format!("{found:?}"),
        }
    }
}

impl fmt::Display for ConformanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "broke the rule that {}: expected {}, found {}",
            self.rule, self.expected, self.found
        )
    }
}

impl Error for ConformanceError {}

fn expect<T: PartialEq + Debug>(
    rule: &'static str,
    found: T,
    expected: T,
) -> Result<(), ConformanceError> {
    if found == expected {
        Ok(())
    } else {
        Err(ConformanceError::new(rule, expected, found))
    }
}

fn succeed<T>(rule: &'static str, result: Result<T, impl Error>) -> Result<T, ConformanceError> {
    result.map_err(|error| {
        ConformanceError::new(rule, format_args!("success"), format_args!("{error}"))
    })
}
