//! Prefabs: named sets of components, read from TOML.

mod compose;
mod file;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hecs::{BuiltEntityClone, EntityBuilderClone};

use crate::loaded::Load;
use crate::prefab_name::{Names, PrefabName};
use crate::value::{Node, Part, References};
use crate::{Catalog, Loaded, Problem, Source, hint};

/// A game's prefabs, by name.
///
/// ```
/// use kumiki_level::{Catalog, Prefabs, Source};
///
/// #[derive(Clone, serde::Deserialize)]
/// struct Health { max: u32 }
///
/// let mut catalog = Catalog::new();
/// catalog.component::<Health>("health");
/// let source = Source::embedded([("rocks.toml", b"[prefab.rock]\nhealth.max = 3")]);
/// let prefabs = Prefabs::load(&source, "rocks.toml", &catalog).into_result()?;
///
/// let mut world = hecs::World::new();
/// let rock = world.spawn(&**prefabs.get("rock").unwrap().bundle());
/// assert_eq!(world.get::<&Health>(rock).unwrap().max, 3);
/// # Ok::<(), kumiki_level::Problems>(())
/// ```
#[derive(Clone, Default)]
pub struct Prefabs {
    by_name: BTreeMap<PrefabName, Prefab>,
    pub(crate) names: Names,
    pub(crate) catalog: Arc<Catalog>,
}

impl Prefabs {
    /// Reads one file, or every `.toml` file in a folder and the folders inside it.
    pub fn load(source: &Source, path: impl AsRef<Path>, catalog: &Catalog) -> Loaded<Self> {
        let path = path.as_ref();
        let mut load = Load::new(source);
        for kind in catalog.iter() {
            for error in kind
                .requirements()
                .iter()
                .filter(|name| catalog.get(name).is_none())
                .map(|name| catalog.unknown(name))
            {
                let message = format!("in the game's code, `{}` requires an {error}", kind.name());
                load.problems.push(Problem::new(path, message));
            }
        }
        let definitions = file::read_all(&mut load, source, path);
        let by_name = compose::compose(&definitions, catalog, &mut load);
        let legible = definitions.legible && by_name.len() == definitions.prefabs.len();
        let prefabs = Self {
            by_name,
            names: definitions.prefab_names,
            catalog: Arc::new(catalog.clone()),
        };
        load.finish(prefabs, legible)
    }

    /// The prefab called `name`, which may be a `&PrefabName`. It does not allocate.
    pub fn get(&self, name: &str) -> Option<&Prefab> {
        self.by_name.get(name)
    }

    /// Every prefab, in order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Prefab> + Clone {
        self.by_name.values()
    }

    /// The prefabs with these names, those that they name in turn, and so on; in order of name.
    ///
    /// Given the [references of a level's spawns](crate::Spawn::prefab_references), it is all that
    /// their data can bring into play, and so what to make room for or load the art of.
    pub fn reachable<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a PrefabName>,
    ) -> Vec<&'a Prefab> {
        let (mut waiting, mut found) = (Vec::from_iter(names), BTreeMap::new());
        while let Some(name) = waiting.pop() {
            if let Some(prefab) = self.get(name)
                && found.insert(name, prefab).is_none()
            {
                waiting.extend(prefab.prefab_references());
            }
        }
        found.into_values().collect()
    }

    /// How many prefabs there are. Mixins do not count.
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    /// Whether there are no prefabs.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }
}

impl fmt::Debug for Prefabs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A named set of components.
#[derive(Clone)]
pub struct Prefab {
    name: PrefabName,
    bundle: Arc<BuiltEntityClone>,
    file: Arc<Path>,
    line: u32,
    pub(crate) references: Arc<References>,
    pub(crate) components: BTreeMap<&'static str, Member>,
    /// Whether it may be meant to have more than it has, because of a problem already reported.
    pub(crate) incomplete: bool,
}

/// One component of a prefab.
#[derive(Clone)]
pub(crate) struct Member {
    /// The data, kept for objects to override.
    pub(crate) node: Node,
    /// `None` if the data has a problem.
    pub(crate) part: Option<Part>,
}

impl Prefab {
    /// Its name.
    pub fn name(&self) -> &PrefabName {
        &self.name
    }

    /// Its components. `world.spawn(&**prefab.bundle())` clones them into a new entity.
    pub fn bundle(&self) -> &Arc<BuiltEntityClone> {
        &self.bundle
    }

    /// One of its components, if it has it. This does not allocate.
    ///
    /// To spawn it with one field changed, start from this: `Health { max: 9, ..health.clone() }`.
    pub fn get<T: hecs::Component>(&self) -> Option<&T> {
        (self.components.values()).find_map(|member| member.part.as_ref()?.get())
    }

    /// A copy of its components, to inspect or to add the game's own to. This allocates.
    pub fn builder(&self) -> EntityBuilderClone {
        copy(&self.bundle)
    }

    /// The prefabs that its components name, each once and in order of name.
    pub fn prefab_references(&self) -> &[PrefabName] {
        &self.references.prefabs
    }

    /// A problem with this prefab, placed at its definition.
    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::at(
            &self.file,
            self.line,
            format!("prefab `{}`: {message}", hint::excerpt(&self.name)),
        )
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prefab")
            .field("name", &self.name)
            .field("components", &self.components.keys())
            .finish_non_exhaustive()
    }
}

pub(crate) fn bundle<'a>(parts: impl Iterator<Item = &'a Part>) -> Arc<BuiltEntityClone> {
    let mut builder = EntityBuilderClone::new();
    parts.for_each(|part| part.add_to(&mut builder));
    Arc::new(builder.build())
}

/// Not by `BuiltEntityClone::clone`, which drops uninitialised memory if a `Clone` panics.
pub(crate) fn copy(bundle: &BuiltEntityClone) -> EntityBuilderClone {
    let mut builder = EntityBuilderClone::new();
    builder.add_bundle(bundle);
    builder
}
