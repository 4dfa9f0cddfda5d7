//! A map resolved against prefabs: what to spawn, and where.

mod defaults;
mod notes;
mod overrides;
mod spawn;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hecs::{Entity, EntityBuilder, World};

use crate::loaded::Load;
use crate::{Loaded, Map, Object, Prefabs, Problem, Properties, Source};
use notes::Notes;
use overrides::Resolver;

pub use spawn::Spawn;

/// A Tiled map made ready to play. The crate's first example loads one.
///
/// A game adds rules of its own with [`Loaded::check`]:
///
/// ```
/// # use kumiki_level::{Level, Prefabs, Source};
/// # let prefabs = Prefabs::default();
/// # let map = br#"<map width="10" height="20" tilewidth="32" tileheight="32"/>"#;
/// # let source = Source::embedded([("stage1.tmx", map)]);
/// let level = Level::load(&source, "stage1.tmx", &prefabs).check(|level, problems| {
///     if level.size[0] != 480.0 {
///         problems.push(level.problem("the map must be 480 pixels wide"));
///     }
///     for extra in level.spawns.iter().filter(|spawn| spawn.prefab == "player").skip(1) {
///         problems.push(extra.problem("there is a player already"));
///     }
/// });
/// assert_eq!(level.problems().to_string(), "stage1.tmx: the map must be 480 pixels wide");
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The width and height of the map, in pixels.
    pub size: [f32; 2],
    /// The map's own custom properties, with the defaults of its class.
    pub properties: Properties,
    /// One for each visible object that has a class, in order of id.
    pub spawns: Vec<Spawn>,
    /// The visible objects that have a name and no class, in order of id: where a door leads, say.
    pub places: Vec<Object>,
    file: Arc<Path>,
}

impl Level {
    /// Reads a `.tmx` file, and gives each object its prefab's components with its own overrides.
    ///
    /// If `prefabs` is the [`partial`](Loaded::partial) result of a failed load, its problems are
    /// not repeated here, and the level is good for checking only.
    pub fn load(source: &Source, path: impl AsRef<Path>, prefabs: &Prefabs) -> Loaded<Self> {
        let mut load = Load::new(source);
        let map = Map::read(&mut load, path.as_ref());
        let legible = map.is_some();
        let level = Self::new(&mut load, path.as_ref(), map.unwrap_or_default(), prefabs);
        load.finish(level, legible)
    }

    pub(crate) fn new(load: &mut Load<'_>, path: &Path, mut map: Map, prefabs: &Prefabs) -> Self {
        let file: Arc<Path> = path.into();
        let (mut spawns, mut notes) = (Vec::new(), Notes::new(prefabs));
        for object in map.objects.iter().filter(|object| object.visible) {
            if load.problems.is_full() {
                break;
            }
            if let Err(limit) = load.check_size() {
                load.problems.push(Problem::new(&*file, limit));
                break;
            }
            let resolver = Resolver {
                file: &file,
                map: &map,
                object,
                prefabs,
                notes: &mut notes,
                load,
            };
            spawns.extend(resolver.resolve());
        }
        map.objects
            .retain(|object| object.visible && object.class.is_empty() && !object.name.is_empty());
        let map = map.published(load);
        Self {
            size: map.size,
            properties: map.properties,
            spawns,
            places: map.objects,
            file,
        }
    }

    /// Spawns everything, and returns the entities in the order of [`spawns`](Self::spawns).
    ///
    /// `extra` adds the game's own components, such as a position, to each.
    pub fn spawn_into(
        &self,
        world: &mut World,
        mut extra: impl FnMut(&Spawn, &mut EntityBuilder),
    ) -> Vec<Entity> {
        let ids: Vec<_> = self.spawns.iter().map(|_| world.reserve_entity()).collect();
        let mut builder = EntityBuilder::new();
        for (index, &id) in ids.iter().enumerate() {
            extra(self.add_to(index, &ids, &mut builder), &mut builder);
            (world.insert(id, builder.build())).expect("the entity was reserved above");
        }
        ids
    }

    /// Adds the components of `spawns[index]` to `builder`, and returns that spawn.
    ///
    /// `ids` are the entities that [`spawns`](Self::spawns) become, in the same order, and each
    /// [`ObjectRef`](crate::ObjectRef) is set from them. [`Spawn::add_to`] says what allocates.
    ///
    /// With `kumiki-actor`, call it from the closure of `Actors::spawn_group`.
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    pub fn add_to(&self, index: usize, ids: &[Entity], builder: &mut EntityBuilder) -> &Spawn {
        let spawn = &self.spawns[index];
        spawn.add_to(builder, |object| {
            // The game is free to have put them in another order.
            let sorted = self.spawns.binary_search_by_key(&object, |spawn| spawn.id);
            let any = || self.spawns.iter().position(|spawn| spawn.id == object);
            ids.get(sorted.ok().or_else(any)?).copied()
        });
        spawn
    }

    /// A problem with the level as a whole.
    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::new(&*self.file, message.to_string())
    }
}
