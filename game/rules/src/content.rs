//! Levels and prefabs, made ready to spawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;
use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_level::{Catalog, Level, PrefabName, Prefabs, Spawn};

use crate::checks::{PLAYER, SCROLL_SPEED, is_player, scroll_speed, sky, title};
use crate::components::{Drops, Identity, Launcher, ObjectKey, Parts, Position};
use crate::media::Art;
use crate::registry::Registry;
use crate::units::FIELD;

/// Components that are ready to be cloned into an actor.
#[derive(Clone)]
pub(crate) struct Mould {
    bundle: Arc<BuiltEntityClone>,
    /// The prefabs that its components spawn.
    children: Vec<PrefabName>,
}

impl Mould {
    fn new(mut components: EntityBuilderClone, identity: Identity, at: Vec2) -> Self {
        let mut children = Vec::new();
        children.extend(components.get::<&Drops>().map(|drops| drops.prefab.clone()));
        children.extend(
            components
                .get::<&Launcher>()
                .map(|launcher| launcher.prefab.clone()),
        );
        if let Some(parts) = components.get::<&Parts>() {
            children.extend(parts.list.iter().map(|socket| socket.prefab.clone()));
        }
        components.add(identity).add(Position::at(at));
        Self {
            bundle: Arc::new(components.build()),
            children,
        }
    }

    pub(crate) fn bundle(&self) -> &Arc<BuiltEntityClone> {
        &self.bundle
    }
}

impl std::fmt::Debug for Mould {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mould").finish_non_exhaustive()
    }
}

/// Each prefab's mould, by name.
pub(crate) type Moulds = Arc<BTreeMap<String, Mould>>;

#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) title: String,
    pub(crate) sky: Art,
    pub(crate) height: f32,
    /// In pixels a second.
    pub(crate) scroll_speed: f32,
    pub(crate) player: Mould,
    pub(crate) player_start: Vec2,
    /// What waits for the view, in the order of waking.
    pub(crate) sleepers: Vec<Sleeper>,
}

/// An object of a level, other than the player.
#[derive(Debug)]
pub(crate) struct Sleeper {
    pub(crate) key: ObjectKey,
    pub(crate) center: Vec2,
    pub(crate) mould: Mould,
}

/// The stages and prefabs of a game. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Content {
    pub(crate) moulds: Moulds,
    pub(crate) stages: Arc<[Stage]>,
}

/// Every component that prefabs and levels may use.
pub fn catalog() -> Catalog {
    Registry::whole().catalog
}

impl Content {
    /// One stage for each level, in order. A stress scene needs none.
    ///
    /// # Panics
    /// If [`check_prefabs`](crate::check_prefabs) finds a problem.
    pub fn new(prefabs: &Prefabs, levels: &[Level]) -> Self {
        let moulds = prefabs.iter().map(|prefab| {
            let identity = Identity {
                name: Arc::default(),
                prefab: prefab.name().clone(),
                object: None,
            };
            let mould = Mould::new(prefab.builder(), identity, Vec2::ZERO);
            (prefab.name().as_str().to_owned(), mould)
        });
        let moulds: Moulds = Arc::new(moulds.collect());
        let stages = levels.iter().map(|level| stage(level, &moulds[PLAYER]));
        Self {
            stages: stages.collect(),
            moulds,
        }
    }

    /// The prefabs that actors of these stages can spawn in play, directly or not.
    pub(crate) fn offspring(&self) -> impl Iterator<Item = &Mould> {
        let placed = self.stages.iter().flat_map(|stage| {
            let sleepers = stage.sleepers.iter().map(|sleeper| &sleeper.mould);
            sleepers.chain([&stage.player])
        });
        let (mut parents, mut names): (Vec<_>, _) = (placed.collect(), BTreeSet::new());
        while let Some(parent) = parents.pop() {
            let new = parent
                .children
                .iter()
                .filter(|name| names.insert(name.as_str()));
            parents.extend(new.map(|name| &self.moulds[name.as_str()]));
        }
        names.into_iter().map(|name| &self.moulds[name])
    }
}

fn stage(level: &Level, default_player: &Mould) -> Stage {
    let mould = |spawn: &Spawn, object| {
        let identity = Identity {
            name: spawn.name.clone(),
            prefab: spawn.prefab.clone(),
            object,
        };
        Mould::new(spawn.builder(), identity, spawn.center.into())
    };
    let height = level.size[1];
    let (player, player_start) = match level.spawns.iter().find(|spawn| is_player(spawn)) {
        Some(spawn) => (mould(spawn, None), spawn.center.into()),
        None => (
            default_player.clone(),
            Vec2::new(FIELD.x / 2.0, height - 64.0),
        ),
    };
    let others = level.spawns.iter().filter(|spawn| !is_player(spawn));
    let mut seen = BTreeMap::new();
    let mut sleepers = Vec::from_iter(others.map(|spawn| {
        let earlier = seen.entry(spawn.id).and_modify(|n| *n += 1).or_insert(0);
        let key = (spawn.id, *earlier);
        Sleeper {
            key,
            center: spawn.center.into(),
            mould: mould(spawn, Some(key)),
        }
    }));
    sleepers.sort_by(|a, b| b.center.y.total_cmp(&a.center.y));
    Stage {
        title: title(level).unwrap_or_default().to_owned(),
        sky: sky(level).unwrap_or(Art::Sky1),
        height,
        scroll_speed: scroll_speed(level).unwrap_or(SCROLL_SPEED),
        player,
        player_start,
        sleepers,
    }
}
