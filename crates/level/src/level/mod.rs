//! A map resolved against prefabs: what to spawn, and where.

mod overrides;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hecs::{BuiltEntityClone, EntityBuilderClone};

use crate::loaded::Load;
use crate::{Loaded, Map, PrefabName, Prefabs, Problem, Properties, Source};
use overrides::Resolver;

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
    /// The map's own custom properties.
    pub properties: Properties,
    /// One for each visible object that has a class, in order of id.
    pub spawns: Vec<Spawn>,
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

    pub(crate) fn new(load: &mut Load<'_>, path: &Path, map: Map, prefabs: &Prefabs) -> Self {
        let file: Arc<Path> = path.into();
        let mut spawns = Vec::new();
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
                load,
            };
            spawns.extend(resolver.resolve().map(|(prefab, bundle)| Spawn {
                id: object.id,
                name: object.name.as_str().into(),
                prefab,
                center: object.center,
                size: object.size,
                rotation: object.rotation,
                bundle,
                file: file.clone(),
                line: object.line,
            }));
        }
        Self {
            size: map.size,
            properties: map.properties,
            spawns,
            file,
        }
    }

    /// A problem with the level as a whole.
    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::new(&*self.file, message.to_string())
    }
}

/// One thing that a [`Level`] puts in the world. Cloning does not allocate.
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
    /// Its components. An object that overrides nothing shares its prefab's bundle.
    pub bundle: Arc<BuiltEntityClone>,
    file: Arc<Path>,
    line: u32,
}

impl Spawn {
    /// A copy of its components, to inspect or to add the game's own to. This allocates.
    pub fn builder(&self) -> EntityBuilderClone {
        BuiltEntityClone::clone(&self.bundle).into()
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
