//! The names of prefabs: as a field's value, and as a set to check against.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::hint;

/// The name of a prefab. Cloning does not allocate.
///
/// As a component's field, such as what a rock splits into, it is checked at load, so
/// [`Prefabs::get`](crate::Prefabs::get) will find it. In an `Option<PrefabName>`, `""` is `None`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefabName(Arc<str>);

impl PrefabName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Makes a name without checking that there is such a prefab.
impl From<&str> for PrefabName {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Deref for PrefabName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for PrefabName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for PrefabName {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for PrefabName {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Debug for PrefabName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for PrefabName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Serialize for PrefabName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(MARKER, self.as_str())
    }
}

/// The newtype name by which this crate's deserializer knows to check a name.
pub(crate) const MARKER: &str = "kumiki_level_PrefabName";

impl<'de> Deserialize<'de> for PrefabName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(MARKER, NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = PrefabName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a prefab")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<PrefabName, E> {
        Ok(name.into())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<PrefabName, D::Error> {
        inner.deserialize_str(self)
    }
}

/// The names that are defined, and those that might be, in files that could not be understood.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub(crate) defined: BTreeSet<String>,
    /// Every word in the files with syntax errors.
    glimpsed: BTreeSet<String>,
    /// Whether a file could not be read at all, and so might define anything.
    pub(crate) blind: bool,
}

impl Names {
    pub(crate) fn glimpse(&mut self, text: &str) {
        self.glimpsed.extend(words(text).map(str::to_owned));
    }

    /// What to tell someone who uses `name`, if it is certainly not defined.
    pub(crate) fn objection(&self, kind: &str, name: &str) -> Option<String> {
        let glimpsed =
            || !self.glimpsed.is_empty() && words(name).all(|word| self.glimpsed.contains(word));
        if self.defined.contains(name) || self.blind || glimpsed() {
            return None;
        }
        Some(hint::unknown(
            kind,
            name,
            self.defined.iter().map(String::as_str),
        ))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}
