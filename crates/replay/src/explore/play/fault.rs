//! What can be found wrong, and catching a panic with its place.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::trail::Trail;

/// What sort of thing a [`Finding`](crate::explore::Finding) is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// The game panicked.
    Panic,
    /// A tick did not return.
    Hang,
    /// The game reported a [mistake](crate::Observation::mistake), such as a runaway or a wrong name.
    Mistake,
    /// A [rule](crate::Observation::rule) did not hold.
    BrokenRule,
    /// A state could not be copied, hashed or saved, or was another after loading.
    BadSave,
    /// The same state and input gave another state.
    OutOfSync,
    /// Nothing that was tried led out of some places.
    DeadEnd,
}

impl Kind {
    /// Its name in JSON, such as `broken_rule`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Panic => "panic",
            Self::Hang => "hang",
            Self::Mistake => "mistake",
            Self::BrokenRule => "broken_rule",
            Self::BadSave => "bad_save",
            Self::OutOfSync => "out_of_sync",
            Self::DeadEnd => "dead_end",
        }
    }
}

/// Something wrong, and the way to it.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub(crate) kind: Kind,
    /// The same for all the faults of a kind that have one cause.
    pub(crate) cause: String,
    pub(crate) text: String,
    pub(crate) trail: Trail,
    /// For [`Kind::OutOfSync`], how many ticks before the end the second play began.
    pub(crate) replayed: usize,
}

impl Fault {
    /// Numbers in a text are mostly ids and ticks, so they make no other cause.
    pub(crate) fn new(kind: Kind, text: String, trail: Trail) -> Self {
        let cause = match kind {
            Kind::OutOfSync | Kind::Hang => String::new(),
            Kind::BrokenRule | Kind::DeadEnd => text.clone(),
            _ => text.replace(|letter: char| letter.is_ascii_digit(), ""),
        };
        Self {
            kind,
            cause,
            text,
            trail,
            replayed: 0,
        }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.cause) == (other.kind, &other.cause)
    }
}

#[derive(Debug, Default)]
pub(super) struct Panic {
    /// The file, line and column.
    pub(super) location: String,
    pub(super) text: String,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// Only a hook is told the file and the line.
    static LOCATION: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `work`, and prints nothing if it panics. Whatever it was changing may then be half changed.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(location) if IS_CATCHING.get() => LOCATION.set(location.to_string()),
            _ => usual(panic),
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let location = LOCATION.take();
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or(payload.downcast_ref::<String>().map(String::as_str));
        let text = format!(
            "panicked at {location}: {}",
            message.unwrap_or("no message")
        );
        Panic { location, text }
    })
}

/// Runs `work`, and turns a panic into words.
pub(super) fn panic_text<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    caught(work).map_err(|panic| panic.text)
}
