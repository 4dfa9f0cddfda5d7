//! A running game, as the runner sees it.

mod draw;
mod exploring;
mod menus;
mod patch;
mod playable;
mod reconcile;
mod room_art;
mod rooms;
mod rules;
mod save;
mod sequences;
mod snapshot;
mod tick;

use std::fmt;
use std::rc::Rc;

use kumiki_actor::hecs::Component;
use kumiki_actor::{Actor, Actors, Limits, Wiring, With};
use kumiki_frame::Frame;
use kumiki_replay::GameError;
use kumiki_tiles::Solids;
use kumiki_value::OrderCheck;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::draw::layers;
use self::room_art::RoomArt;
pub(super) use self::rules::Rules;
pub use self::save::Save;
pub use self::snapshot::Snapshot;
use super::content::Content;
use super::game::Game;
use super::stock::{Body, Place, Room, Spawned};

/// How many actors of a prefab have memory reserved, beside those that rooms place.
const RESERVED: usize = 16;
/// The frame memory that a tick has for each actor: its touches, its bumps and its room's lists.
const FRAME_BYTES: usize = 512;

/// What a game's own struct and its profile must be: `#[derive(Clone, Default, Serialize, Deserialize)]`.
pub trait State: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> State for T {}

/// An [`App`](crate::App)'s rules and loaded files, from which each of its games is made.
pub struct Data<S, P> {
    pub(super) content: Rc<Content>,
    pub(super) rules: Rc<Rules<S, P>>,
    pub(super) wiring: Rc<dyn Fn() -> Wiring<Game<S>>>,
    pub(super) is_pixel_art: bool,
}

/// One running game of an [`App`](crate::App): what drawing, bots and tests look at.
pub struct World<S = (), P = ()> {
    /// The actors.
    pub actors: Actors<Game<S>>,
    /// All the rest.
    pub game: Game<S>,
    data: Data<S, P>,
    seed: u64,
    frame: Frame,
    solids: Solids,
    art: RoomArt,
    /// What the player has chosen on a page, for the next tick's input.
    choice: Option<(u8, u8)>,
    state_order: OrderCheck,
}

impl<S: State, P> World<S, P> {
    fn start(data: &Data<S, P>, seed: u64) -> Result<Self, GameError> {
        let content = &data.content;
        let objects = content.rooms.iter().map(|room| room.objects.len());
        let spawned = content.templates.iter();
        let spawned = spawned.map(|template| data.rules.reserved(&template.name, RESERVED));
        let room = objects.max().unwrap_or(0) + spawned.sum::<usize>() + 1;
        for (prefab, _) in &data.rules.reserved {
            content.template(prefab);
        }

        let mut world = Self {
            actors: (data.wiring)().build(Limits::new(room))?,
            game: Game::new(S::default(), content.clone(), seed),
            data: data.clone(),
            seed,
            choice: None,
            state_order: OrderCheck::default(),
            frame: Frame::with_capacity((1 << 16) + FRAME_BYTES * room),
            solids: Solids::with_capacity(room),
            art: RoomArt::new(data.is_pixel_art),
        };
        world.game.collision.warm(room);
        world.game.strikes.reserve(room);
        world.game.ways.get_mut().solids.reserve(room);
        world.game.progress.absent[1..].fill(data.rules.join_by.is_some());
        world.reserve();
        world.reserve_paths()?;
        world.enter(&content.first_room, "")?;
        Ok(world)
    }

    /// Makes room for every room's actors at once, so that going between rooms allocates nothing.
    fn reserve(&mut self) {
        let Data { content, rules, .. } = &self.data;
        for room in &content.rooms {
            let placed = room.objects.iter().map(|object| (object.bundle(), 1));
            let spawned = content.templates.iter().map(|template| {
                let count = rules.reserved(&template.name, RESERVED);
                (&*template.bundle, count)
            });
            let stock = (Place::default(), Spawned::default());
            self.actors.reserve(placed.chain(spawned), stock);
        }
        let mut room = kumiki_actor::hecs::EntityBuilderClone::new();
        room.add(Room);
        self.actors.reserve([(&room.build(), 1)], ());
    }

    fn reserve_paths(&mut self) -> Result<(), GameError> {
        let Data { content, rules, .. } = &self.data;
        let prefabs = rules
            .path_finders
            .iter()
            .filter_map(|name| content.template(name));
        for body in prefabs.filter_map(|prefab| prefab.parts.get::<&Body>()) {
            for room in &content.rooms {
                self.game.ways.get_mut().reserve(body.size, &room.tiles)?;
            }
        }
        Ok(())
    }

    /// The seed that this run's random numbers began from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The first actor that has a `T`, such as the hero.
    pub fn find<T: Component>(&self) -> Option<Actor> {
        let mut found = None;
        self.actors
            .each::<(Actor, With<T>)>(|(actor, _)| found = found.or(Some(actor)));
        found
    }

    /// The first actor whose object has this name in Tiled.
    pub fn named(&self, name: &str) -> Option<Actor> {
        let mut found = None;
        self.actors.each::<(Actor, &Spawned)>(|(actor, spawned)| {
            if spawned.name == name {
                found = found.or(Some(actor));
            }
        });
        found
    }

    /// How many actors have a `T`.
    pub fn count<T: Component>(&self) -> usize {
        let mut count = 0;
        self.actors.each::<With<T>>(|_| count += 1);
        count
    }

    /// Whether this run was rewound or edited, or is a bot's or a designer's. Its score should not count.
    pub fn is_assisted(&self) -> bool {
        self.game.is_assisted
    }
}

impl<S, P> Clone for Data<S, P> {
    fn clone(&self) -> Self {
        Self {
            content: self.content.clone(),
            rules: self.rules.clone(),
            wiring: self.wiring.clone(),
            is_pixel_art: self.is_pixel_art,
        }
    }
}

impl<S, P> fmt::Debug for Data<S, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.content.fmt(f)
    }
}

impl<S: 'static, P> fmt::Debug for World<S, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("actors", &self.actors)
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
