//! Levels and prefabs, made ready to spawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_level::{Level, PrefabName, Prefabs, Spawn};

use crate::checks::{PLAYER, SCROLL_SPEED, is_player, scroll_speed, sky, title};
use crate::components::{Drops, Identity, Launcher, ObjectKey, Parts, Position};
use crate::media::Art;
use crate::units::FIELD;

/// Components that are ready to be cloned into an actor.
#[derive(Clone)]
pub(crate) struct Template {
    bundle: Arc<BuiltEntityClone>,
    /// The prefabs that its components spawn, each with the most that one actor spawns in its life.
    children: Vec<(PrefabName, usize)>,
}

impl Template {
    fn new(mut components: EntityBuilderClone, identity: Identity, at: Vec2) -> Self {
        let mut children = Vec::new();
        if let Some(drops) = components.get::<&Drops>() {
            children.push((drops.prefab.clone(), drops.count.into()));
        }
        if let Some(launcher) = components.get::<&Launcher>() {
            children.push((launcher.prefab.clone(), usize::MAX));
        }
        if let Some(parts) = components.get::<&Parts>() {
            children.extend(parts.list.iter().map(|socket| (socket.prefab.clone(), 1)));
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

impl std::fmt::Debug for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Template").finish_non_exhaustive()
    }
}

/// Each prefab's template, by name.
pub(crate) type Templates = Arc<BTreeMap<String, Template>>;

#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) title: String,
    pub(crate) sky: Art,
    pub(crate) height: f32,
    /// In pixels a second.
    pub(crate) scroll_speed: f32,
    pub(crate) player: Template,
    pub(crate) player_start: Vec2,
    /// What waits for the view, in the order of waking.
    pub(crate) sleepers: Vec<Sleeper>,
}

/// An object of a level, other than the player.
#[derive(Debug)]
pub(crate) struct Sleeper {
    pub(crate) key: ObjectKey,
    pub(crate) center: Vec2,
    pub(crate) template: Template,
}

/// The stages and prefabs of a game. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Content {
    pub(crate) templates: Templates,
    pub(crate) stages: Arc<[Stage]>,
}

impl Content {
    /// One stage for each level, in order. A stress scene needs none.
    ///
    /// # Panics
    /// If [`check_prefabs`](crate::check_prefabs) finds a problem.
    pub fn new(prefabs: &Prefabs, levels: &[Level]) -> Self {
        let templates = prefabs.iter().map(|prefab| {
            let identity = Identity {
                name: Arc::default(),
                prefab: prefab.name().clone(),
                object: None,
            };
            let template = Template::new(prefab.builder(), identity, Vec2::ZERO);
            (prefab.name().as_str().to_owned(), template)
        });
        let templates: Templates = Arc::new(templates.collect());
        let stages = levels.iter().map(|level| stage(level, &templates[PLAYER]));
        Self {
            stages: stages.collect(),
            templates,
        }
    }

    /// The prefabs that actors of these stages can spawn in play, directly or not, in order of name.
    /// Each comes with the most of it that can exist, if no more than `room` actors can.
    pub(crate) fn offspring(&self, room: usize) -> impl Iterator<Item = (&Template, usize)> {
        let placed = self.stages.iter().flat_map(|stage| {
            let sleepers = stage.sleepers.iter().map(|sleeper| &sleeper.template);
            sleepers.chain([&stage.player])
        });
        let mut parents = Vec::from_iter(placed.map(|template| (template, 1_usize)));
        let mut most = BTreeMap::<&str, usize>::new();
        while let Some((parent, count)) = parents.pop() {
            for (name, each) in &parent.children {
                let known = most.entry(name.as_str()).or_default();
                let more = count.saturating_mul(*each).max(1).min(room - *known);
                *known += more;
                if more > 0 {
                    parents.push((&self.templates[name.as_str()], more));
                }
            }
        }
        most.into_iter()
            .map(|(name, count)| (&self.templates[name], count))
    }
}

fn stage(level: &Level, default_player: &Template) -> Stage {
    let template = |spawn: &Spawn, object| {
        let identity = Identity {
            name: spawn.name.clone(),
            prefab: spawn.prefab.clone(),
            object,
        };
        Template::new(spawn.builder(), identity, spawn.center.into())
    };
    let height = level.size[1];
    let (player, player_start) = match level.spawns.iter().find(|spawn| is_player(spawn)) {
        Some(spawn) => (template(spawn, None), spawn.center.into()),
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
            template: template(spawn, Some(key)),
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
