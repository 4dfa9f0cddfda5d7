//! Where an object was acquired and released, for the feature `diagnostics`.

use core::fmt;
use core::panic::Location;

pub(crate) type Place = Option<&'static Location<'static>>;

/// Prints a place, or admits to not knowing it.
pub(crate) struct Shown(pub(crate) Place);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(location) => location.fmt(f),
            None => f.write_str("an unknown place"),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Places {
    pub(crate) acquired: Place,
    pub(crate) released: Place,
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "acquired at {}, released at {}",
            Shown(self.acquired),
            Shown(self.released)
        )
    }
}
