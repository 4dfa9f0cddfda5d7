//! Why a value could not be written or read.

use std::fmt::{self, Display};

/// What went wrong, and in which field.
///
/// `Debug` gives the same text as `Display`, since that is what `unwrap` prints.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Clone, PartialEq, Eq)]
struct Fault {
    /// The fields that lead to it, innermost first.
    path: Vec<String>,
    reason: String,
}

/// A longer path is shown by its start.
const MOST_SHOWN: usize = 8;

impl Error {
    #[cold]
    pub(crate) fn new(reason: impl Display) -> Self {
        let (path, reason) = (Vec::new(), reason.to_string());
        Self(Box::new(Fault { path, reason }))
    }

    #[cold]
    pub(crate) fn within(mut self, field: &str) -> Self {
        if !field.is_empty() {
            self.0.path.push(field.into());
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { path, reason } = &*self.0;
        if !path.is_empty() {
            let shown = Vec::from_iter(path.iter().rev().take(MOST_SHOWN).map(String::as_str));
            write!(f, "in `{}`, ", shown.join("."))?;
        }
        f.write_str(reason)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}
