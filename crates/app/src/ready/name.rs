//! A name that a component can hold.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name of a sheet, a sound, a room or the like, as a field of a component.
///
/// Unlike a `String`, it is cloned, or made from a literal, with no allocation.
///
/// ```
/// let sound = kumiki_app::Name::from("coin");
/// assert_eq!(&*sound.clone(), "coin");
/// ```
#[derive(Clone)]
pub struct Name(Text);

#[derive(Clone)]
enum Text {
    Literal(&'static str),
    Shared(Arc<str>),
}

impl Name {
    /// A name that is not a literal. This allocates.
    pub fn new(text: &str) -> Self {
        Self(Text::Shared(text.into()))
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::from("")
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Self {
        Self(Text::Literal(text))
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            Text::Literal(text) => text,
            Text::Shared(text) => text,
        }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        &**self == *other
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Sharing)
    }
}

/// Gives a name that has been read before the same memory again. A component that refers to another object
/// is read anew whenever its room is entered, and that tick may not allocate.
struct Sharing;

impl Visitor<'_> for Sharing {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<Name, E> {
        thread_local! {
            /// The names, and the number of them at which to drop those that nothing uses.
            static READ: RefCell<(BTreeSet<Arc<str>>, usize)> = const { RefCell::new((BTreeSet::new(), 0)) };
        }
        let shared = READ.with_borrow_mut(|(names, most)| {
            if let Some(name) = names.get(text) {
                return name.clone();
            }
            if names.len() >= *most {
                names.retain(|name| Arc::strong_count(name) > 1);
                *most = 2 * names.len();
            }
            let name = Arc::<str>::from(text);
            names.insert(name.clone());
            name
        });
        Ok(Name(Text::Shared(shared)))
    }
}
