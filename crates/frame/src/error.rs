use core::error::Error;
use core::fmt;

/// A request did not fit in a frame's budget or a fixed pool, or the system had no memory for it.
///
/// What was lent before is untouched, and a smaller request may still succeed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FullError(pub(crate) Cause);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Budget {
        wanted: usize,
        left: usize,
        budget: usize,
    },
    System {
        wanted: usize,
    },
    Pool {
        capacity: usize,
    },
}

impl fmt::Display for FullError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Budget {
                wanted,
                left,
                budget,
            } => write!(
                f,
                "{wanted} bytes do not fit in the {left} left of the frame's budget of {budget}; \
                 raise the budget, or check that the frame is being reset"
            ),
            Cause::System { wanted } => write!(
                f,
                "the system has no room for {wanted} more bytes of frame memory"
            ),
            Cause::Pool { capacity } => write!(
                f,
                "all {capacity} objects of the frame pool are taken; make it larger, or check that it is being reset"
            ),
        }
    }
}

impl Error for FullError {}

#[inline]
#[track_caller]
pub(crate) fn or_panic<R>(result: Result<R, FullError>) -> R {
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}

#[cold]
#[track_caller]
fn fail(error: FullError) -> ! {
    panic!("{error}")
}
