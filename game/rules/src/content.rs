//! Levels and prefabs, checked against this game's rules and made ready to spawn.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_level::{Catalog, Level, Prefabs, Problem, Problems, Property, Spawn};

use crate::components::{Identity, Part, Parts, Pilot, Position};
use crate::media::Art;
use crate::registry::Registry;
use crate::units::{FIELD, per_tick};

/// The prefab that every stage starts with.
pub(crate) const PLAYER: &str = "player";
const SKIES: [Art; 3] = [Art::Sky1, Art::Sky2, Art::Sky3];
/// Beyond this, an `f32` is too coarse to scroll smoothly.
const TALLEST: f32 = 1_000_000.0;

/// Components that are ready to be cloned into an actor.
#[derive(Clone)]
pub(crate) struct Mould(Arc<BuiltEntityClone>);

impl Mould {
    fn new(mut components: EntityBuilderClone, identity: Identity, at: Vec2) -> Self {
        components.add(identity).add(Position::at(at));
        Self(Arc::new(components.build()))
    }

    pub(crate) fn bundle(&self) -> &Arc<BuiltEntityClone> {
        &self.0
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
    /// In pixels a tick.
    pub(crate) scroll_speed: f32,
    pub(crate) player: Mould,
    pub(crate) player_start: Vec2,
    /// What waits for the view, with its `y`, in the order of waking.
    pub(crate) sleepers: Vec<(f32, Mould)>,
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
    /// One stage for each level, in order.
    ///
    /// # Panics
    /// If there is no level, or if [`check_prefabs`](Self::check_prefabs) finds a problem.
    pub fn new(prefabs: &Prefabs, levels: &[Level]) -> Self {
        assert!(!levels.is_empty(), "a game needs a stage");
        let moulds = prefabs.iter().map(|prefab| {
            let identity = Identity {
                name: Arc::default(),
                prefab: prefab.name().clone(),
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

    /// Adds what this game has against the prefabs that were loaded from `place`.
    pub fn check_prefabs(prefabs: &Prefabs, place: &Path, problems: &mut Problems) {
        match prefabs.get(PLAYER) {
            None => problems.push(Problem::new(place, "there is no prefab `player`; add one")),
            Some(player) if !player.builder().has::<Pilot>() => {
                problems.push(player.problem("the player needs a `pilot` component"));
            }
            Some(_) => {}
        }
        for prefab in prefabs.iter() {
            let components = prefab.builder();
            let sockets = components.get::<&Parts>().map(|parts| parts.list.iter());
            for part in sockets
                .into_iter()
                .flatten()
                .filter_map(|socket| prefabs.get(&socket.prefab))
            {
                let components = part.builder();
                if !components.has::<Part>() || components.has::<Parts>() {
                    problems.push(prefab.problem(format_args!(
                        "`{}` is in `parts.list`, so it needs a `part` component and no `parts` of its own",
                        part.name().as_str()
                    )));
                }
            }
        }
    }

    /// Adds what this game has against a level.
    pub fn check_level(level: &Level, problems: &mut Problems) {
        let [width, height] = level.size;
        if width != FIELD.x {
            problems.push(level.problem(format_args!(
                "the map is {width} pixels wide, and the field is {}; use Map > Resize Map",
                FIELD.x
            )));
        }
        if height > TALLEST {
            problems.push(level.problem(format_args!(
                "the map is {height} pixels tall, and the limit is {TALLEST}; split it into stages"
            )));
        }
        let wrong = [
            title(level).err(),
            sky(level).err(),
            scroll_speed(level).err(),
        ];
        for message in wrong.into_iter().flatten() {
            problems.push(level.problem(message));
        }
        for second in level.spawns.iter().filter(|spawn| is_player(spawn)).skip(1) {
            problems.push(second.problem("this is a second `player`; a level has at most one"));
        }
    }
}

fn is_player(spawn: &Spawn) -> bool {
    spawn.prefab.as_str() == PLAYER
}

fn title(level: &Level) -> Result<&str, &'static str> {
    let title = level.properties.get("title");
    title
        .map_or(Some(""), Property::as_str)
        .ok_or("the map's property `title` must be a string")
}

fn sky(level: &Level) -> Result<Art, &'static str> {
    let number = level
        .properties
        .get("sky")
        .map_or(Some(1.0), Property::as_f64);
    let mut skies = (1..).zip(SKIES);
    skies
        .find_map(|(index, sky)| (number == Some(f64::from(index))).then_some(sky))
        .ok_or("the map's property `sky` must be the number 1, 2 or 3")
}

fn scroll_speed(level: &Level) -> Result<f32, &'static str> {
    let speed = level.properties.get("scroll_speed");
    speed
        .map_or(Some(40.0), Property::as_f64)
        .filter(|speed| (5.0..=1000.0).contains(speed))
        .map(|speed| speed as f32)
        .ok_or("the map's property `scroll_speed` must be a number from 5 to 1000")
}

fn stage(level: &Level, default_player: &Mould) -> Stage {
    let mould = |spawn: &Spawn| {
        let identity = Identity {
            name: spawn.name.clone(),
            prefab: spawn.prefab.clone(),
        };
        Mould::new(spawn.builder(), identity, spawn.center.into())
    };
    let height = level.size[1];
    let (player, player_start) = match level.spawns.iter().find(|spawn| is_player(spawn)) {
        Some(spawn) => (mould(spawn), spawn.center.into()),
        None => (
            default_player.clone(),
            Vec2::new(FIELD.x / 2.0, height - 64.0),
        ),
    };
    let others = level.spawns.iter().filter(|spawn| !is_player(spawn));
    let mut sleepers: Vec<_> = others
        .map(|spawn| (spawn.center[1], mould(spawn)))
        .collect();
    sleepers.sort_by(|a, b| b.0.total_cmp(&a.0));
    Stage {
        title: title(level).unwrap_or_default().to_owned(),
        sky: sky(level).unwrap_or(Art::Sky1),
        height,
        scroll_speed: per_tick(scroll_speed(level).unwrap_or(40.0)),
        player,
        player_start,
        sleepers,
    }
}
