//! One thing that a level puts in the world.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hecs::{BuiltEntityClone, Entity, EntityBuilder, EntityBuilderClone};

use crate::prefab::copy;
use crate::value::{Node, References};
use crate::{Catalog, PrefabName, Problem};

/// One thing that a [`Level`](crate::Level) puts in the world. Cloning does not allocate.
#[derive(Clone)]
#[non_exhaustive]
pub struct Spawn {
    /// The object's id in Tiled.
    pub id: u32,
    /// The object's name; it may be empty.
    pub name: Arc<str>,
    /// The prefab that its class names.
    pub prefab: PrefabName,
    /// Its centre in map pixels; for a point, polyline or polygon, its origin.
    pub center: [f32; 2],
    /// Its width and height before rotation; zero for a point, polyline or polygon.
    pub size: [f32; 2],
    /// Its rotation in degrees, clockwise.
    pub rotation: f32,
    /// Whether its tile is mirrored left to right, and top to bottom.
    pub flipped: [bool; 2],
    /// From 0 to 1, with that of its layer and groups multiplied in.
    pub opacity: f32,
    /// The global id of its tile with its flips, as `kumiki_tiles::Tile` holds it.
    pub tile: Option<u32>,
    /// Its components. An object that overrides nothing shares its prefab's bundle.
    ///
    /// Each [`ObjectRef`](crate::ObjectRef) in it is empty; [`add_to`](Self::add_to) fills them.
    pub bundle: Arc<BuiltEntityClone>,
    pub(super) references: Arc<References>,
    pub(super) links: Option<Arc<Links>>,
    pub(super) file: Arc<Path>,
    pub(super) line: u32,
}

/// The data of the components that refer to objects.
///
/// Only serde can reach a field of a game's component, so these are read again once the entities
/// are known.
pub(super) struct Links {
    pub(super) catalog: Arc<Catalog>,
    /// Each with a bundle of what was read at load, in which the references are empty.
    pub(super) components: Vec<(&'static str, Node, Arc<BuiltEntityClone>)>,
    /// The other components. No type is added twice, since hecs would drop the first one twice if
    /// its `Drop` panicked.
    pub(super) rest: Arc<BuiltEntityClone>,
}

impl Spawn {
    /// A copy of its components, to inspect or to add the game's own to. This allocates.
    pub fn builder(&self) -> EntityBuilderClone {
        copy(&self.bundle)
    }

    /// A copy of one of its components, if it has it. This allocates.
    pub fn get<T: hecs::Component + Clone>(&self) -> Option<T> {
        self.builder().get::<&T>().cloned()
    }

    /// Adds its components to `builder`, with each [`ObjectRef`](crate::ObjectRef) set to what
    /// `entity_of` gives for the id of the object that it names.
    ///
    /// This is for a game that spawns a level bit by bit, and keeps its own table of what each
    /// object has become. To spawn it all at once, see [`Level::add_to`](crate::Level::add_to).
    ///
    /// A component with a reference is deserialized afresh. That allocates only if it holds a list,
    /// text or a prefab's name, or if a property spells out a value of it in brackets.
    pub fn add_to(&self, builder: &mut EntityBuilder, entity_of: impl Fn(u32) -> Option<Entity>) {
        let Some(links) = &self.links else {
            builder.add_bundle(&*self.bundle);
            return;
        };
        builder.add_bundle(&*links.rest);
        for (name, node, unlinked) in &links.components {
            let kind = links.catalog.get(name);
            if !kind.is_some_and(|kind| kind.data.link(node, &entity_of, builder)) {
                builder.add_bundle(&**unlinked);
            }
        }
    }

    /// The prefabs that its components name, each once and in order of name.
    pub fn prefab_references(&self) -> &[PrefabName] {
        &self.references.prefabs
    }

    /// The ids of the visible objects that its [`ObjectRef`](crate::ObjectRef)s name, each once and in order.
    pub fn object_references(&self) -> &[u32] {
        &self.references.objects
    }

    /// A problem with this object.
    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::at(&self.file, self.line, message.to_string()).of_object(self.id, &self.name)
    }
}

impl fmt::Debug for Spawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spawn")
            .field("id", &self.id)
            .field("name", &self.name)
            .field("prefab", &self.prefab)
            .field("center", &self.center)
            .finish_non_exhaustive()
    }
}
