//! Bindings as text. Format 1 is format 2 without its `named` lines.
//!
//! ```text
//! kumiki-bindings 2
//! action 0 Z Space PadSouth
//! negative 0 Left
//! positive 0 Right
//! named X PadWest = fire
//! ```

use std::error::Error;
use std::fmt;

use super::bindings::{Bindings, Target};
use super::key::Key;
use super::{Action, Axis};
use crate::storage::{Storage, StorageError};

const HEADERS: [&str; 2] = ["kumiki-bindings 1", "kumiki-bindings 2"];

/// Why stored bindings could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum BindingsError {
    /// The storage failed.
    Storage(StorageError),
    /// A newer version of the program wrote them, or something else did.
    UnknownFormat,
    /// This line names no known target or key.
    BadLine(String),
}

impl fmt::Display for BindingsError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Storage(cause) => cause.fmt(f),
            Self::UnknownFormat => {
                f.write_str("a newer version or something else wrote the stored bindings")
            }
            Self::BadLine(line) => write!(f, "the line `{line}` is not a known binding"),
        }
    }
}

impl Error for BindingsError {}

impl Bindings {
    /// Stores the keys under `name`.
    ///
    /// # Errors
    /// If the storage refuses.
    #[inline]
    pub fn save(&self, storage: &mut dyn Storage, name: &str) -> Result<(), StorageError> {
        let mut text = format!("{}\n", HEADERS[1]);
        for target in self.targets() {
            let keys: String = self
                .keys(target)
                .iter()
                .map(|key| format!(" {key}"))
                .collect();
            text += &match (self.name(target), target) {
                (Some(name), _) => format!("named{keys} = {}\n", name.escape_default()),
                (_, Target::Action(Action(number))) => format!("action {number}{keys}\n"),
                (_, Target::Negative(Axis(number))) => format!("negative {number}{keys}\n"),
                (_, Target::Positive(Axis(number))) => format!("positive {number}{keys}\n"),
            };
        }
        storage.save(name, text.as_bytes())
    }

    /// Puts back the keys stored under `name`, if there are any. Bind the defaults first: a target
    /// that is newer than the save keeps them.
    ///
    /// # Errors
    /// If they are damaged or in a newer format. Nothing is changed then.
    #[inline]
    pub fn load(&mut self, storage: &mut dyn Storage, name: &str) -> Result<(), BindingsError> {
        let Some(bytes) = storage.load(name).map_err(BindingsError::Storage)? else {
            return Ok(());
        };
        let mut lines = str::from_utf8(&bytes).unwrap_or_default().lines();
        if !lines.next().is_some_and(|header| HEADERS.contains(&header)) {
            return Err(BindingsError::UnknownFormat);
        }
        let mut loaded = self.clone();
        for line in lines {
            loaded
                .read_line(line)
                .ok_or_else(|| BindingsError::BadLine(line.to_owned()))?;
        }
        *self = loaded;
        Ok(())
    }

    #[inline]
    fn read_line(&mut self, line: &str) -> Option<()> {
        let (line, name) = line.split_once(" = ").unwrap_or((line, ""));
        let mut words = line.split_whitespace();
        let target = match words.next()? {
            "action" => Some(Target::Action(Action(words.next()?.parse().ok()?))),
            "negative" => Some(Target::Negative(Axis(words.next()?.parse().ok()?))),
            "positive" => Some(Target::Positive(Axis(words.next()?.parse().ok()?))),
            // The game may no longer have an action of that name.
            "named" => self.targets().find(|&target| {
                self.name(target)
                    .is_some_and(|known| known.escape_default().eq(name.chars()))
            }),
            _ => return None,
        };
        let keys = words.map(|word| Key::ALL.iter().copied().find(|key| key.to_string() == word));
        let keys: Vec<Key> = keys.collect::<Option<_>>()?;
        if let Some(target) = target {
            self.bind(target, &keys);
        }
        Some(())
    }
}
