//! A component's reference to another object of its level.

use std::fmt;

use hecs::Entity;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, Serializer};

/// A reference to another object of the level, such as a lever's door. It is 8 bytes, and `Copy`.
///
/// As a component's field it is read from a Tiled property of type `object`, and checked at load.
/// It becomes that object's entity in [`Level::spawn_into`](crate::Level::spawn_into) or
/// [`Level::add_to`](crate::Level::add_to). It is empty if nobody sets it, if the object is hidden,
/// or if the object is not among those being spawned; so it needs no `Option` round it.
///
/// Like any [`Entity`], it stays as it is when its target is despawned. It serializes as the
/// entity's bits, or as 0.
///
/// ```
/// use kumiki_level::{Catalog, Level, ObjectRef, Prefabs, Source, hecs};
///
/// #[derive(Clone, serde::Deserialize)]
/// struct Lever { door: ObjectRef }
///
/// let mut catalog = Catalog::new();
/// catalog.component::<Lever>("lever");
/// let source = Source::embedded([
///     ("prefabs.toml", "[prefab.door]\n[prefab.lever]\nlever = true".as_bytes()),
///     ("hall.tmx", r#"
///         <map width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>
///           <object id="1" type="lever">
///             <properties><property name="lever.door" type="object" value="2"/></properties>
///           </object>
///           <object id="2" type="door"/>
///         </objectgroup></map>"#.as_bytes()),
/// ]);
/// let prefabs = Prefabs::load(&source, "prefabs.toml", &catalog).into_result()?;
/// let level = Level::load(&source, "hall.tmx", &prefabs).into_result()?;
///
/// let mut world = hecs::World::new();
/// let ids = level.spawn_into(&mut world, |_, _| {});
/// assert_eq!(world.get::<&Lever>(ids[0]).unwrap().door.get(), Some(ids[1]));
/// # Ok::<(), kumiki_level::Problems>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectRef(Option<Entity>);

impl ObjectRef {
    /// The entity that the object became, unless the reference is empty.
    pub fn get(self) -> Option<Entity> {
        self.0
    }

    pub(crate) fn bits(self) -> u64 {
        self.0.map_or(0, |entity| entity.to_bits().get())
    }
}

impl From<Entity> for ObjectRef {
    fn from(entity: Entity) -> Self {
        Self(Some(entity))
    }
}

impl From<Option<Entity>> for ObjectRef {
    fn from(entity: Option<Entity>) -> Self {
        Self(entity)
    }
}

/// The newtype name by which this crate's deserializer knows that a reference is wanted.
pub(crate) const MARKER: &str = "kumiki_level_ObjectRef";

// It is read as an option, because that is what lets serde leave the field out. It is never
// written as `None`, because most formats would then read `Some(empty)` back as `None`.
impl Serialize for ObjectRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Bits(u64);
        impl Serialize for Bits {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_newtype_struct(MARKER, &self.0)
            }
        }
        serializer.serialize_some(&Bits(self.bits()))
    }
}

impl<'de> Deserialize<'de> for ObjectRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(RefVisitor)
    }
}

struct RefVisitor;

impl<'de> Visitor<'de> for RefVisitor {
    type Value = ObjectRef;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a reference to an object")
    }

    fn visit_none<E: de::Error>(self) -> Result<ObjectRef, E> {
        Ok(ObjectRef(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<ObjectRef, D::Error> {
        inner.deserialize_newtype_struct(MARKER, self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<ObjectRef, D::Error> {
        if inner.is_human_readable() {
            inner.deserialize_any(self)
        } else {
            inner.deserialize_u64(self)
        }
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<ObjectRef, E> {
        match Entity::from_bits(bits) {
            None if bits != 0 => Err(E::invalid_value(de::Unexpected::Unsigned(bits), &self)),
            entity => Ok(ObjectRef(entity)),
        }
    }

    /// This is how it arrives through serde's buffer, where a bare number would fit other fields.
    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<ObjectRef, A::Error> {
        match table.next_key::<String>()? {
            Some(key) if key == MARKER => self.visit_u64(table.next_value()?),
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}
