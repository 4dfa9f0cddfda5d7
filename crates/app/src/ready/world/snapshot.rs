//! Stepping, copying and hashing a game.

use kumiki_actor::StateError;
use kumiki_replay::{GameError, Pass, Simulation};
use kumiki_tiles::TileMap;
use serde::{Serialize, Serializer};

use super::{State, World};
use crate::Sounds;
use crate::ready::feel::Bursts;
use crate::ready::game::{Game, Progress};
use crate::ready::input::Inputs;
use crate::ready::name::Name;
use crate::ready::random::Random;

/// A copy of a [`World`], to go back to.
#[derive(Debug, Default)]
pub struct Snapshot<S> {
    actors: kumiki_actor::Snapshot,
    state: S,
    random: Option<Random>,
    progress: Progress,
    room: usize,
    tiles: TileMap,
    other_tiles: Vec<TileMap>,
    gone: Vec<(Name, u32)>,
    sounds: Sounds,
    bursts: Bursts,
    is_assisted: bool,
}

impl<S: State, P> Simulation for World<S, P> {
    type Input = Inputs;
    type Snapshot = Snapshot<S>;

    fn step(&mut self, inputs: &Inputs, _: Pass) {
        self.tick(*inputs);
    }

    fn ticks(&self) -> u64 {
        self.actors.tick() + self.game.progress.stop.ticks_in_all
    }

    fn snapshot(&self, to: &mut Snapshot<S>) -> Result<(), GameError> {
        let game = &self.game;
        self.actors.snapshot(&mut to.actors).map_err(advise)?;
        to.state.clone_from(&game.state);
        to.random = Some(game.random.clone());
        to.progress.clone_from(&game.progress);
        to.room = game.room;
        to.tiles.clone_from(&game.tiles);
        to.other_tiles.clone_from(&game.other_tiles);
        to.gone.clear();
        to.gone.reserve(game.gone.capacity());
        to.gone.extend_from_slice(&game.gone);
        to.sounds.clone_from(&game.sounds);
        to.bursts = game.bursts;
        to.is_assisted = game.is_assisted;
        Ok(())
    }

    fn restore(&mut self, from: &Snapshot<S>) -> Result<(), GameError> {
        let game = &mut self.game;
        self.actors.restore(&from.actors)?;
        game.state.clone_from(&from.state);
        game.random = from.random.clone().ok_or(StateError::Foreign)?;
        game.progress.clone_from(&from.progress);
        game.room = from.room;
        game.tiles.clone_from(&from.tiles);
        game.other_tiles.clone_from(&from.other_tiles);
        game.gone.clone_from(&from.gone);
        game.sounds.clone_from(&from.sounds);
        game.bursts = from.bursts;
        game.is_assisted = from.is_assisted;
        Ok(())
    }

    fn hash(&self) -> Result<u64, GameError> {
        let game = &self.game;
        let rest = (&game.progress, &game.random, &game.gone, ChangedTiles(game));
        let mut state = kumiki_value::Hasher::new();
        self.state_order.add(&game.state, &mut state)?;
        let hash = self.actors.state_hash(&(state.finish(), rest));
        hash.map_err(advise)
    }

    fn difference(expected: &Snapshot<S>, found: &Snapshot<S>) -> Option<String> {
        let state = |snapshot: &Snapshot<S>| kumiki_replay::Value::of(&snapshot.state).ok();
        expected.actors.difference(&found.actors).or_else(|| {
            let (expected, found) = state(expected).zip(state(found))?;
            (expected != found).then(|| format!("the game's state is {found}, not {expected}"))
        })
    }

    fn snapshot_bytes(snapshot: &Snapshot<S>) -> usize {
        let maps = snapshot.other_tiles.iter().chain([&snapshot.tiles]);
        let tiles = maps.map(|map| size_of::<TileMap>() + map.edits().bytes());
        size_of::<Snapshot<S>>()
            + snapshot.actors.bytes()
            + kumiki_value::heap_bytes(&snapshot.state)
            + tiles.sum::<usize>()
            + snapshot.gone.capacity() * size_of::<(Name, u32)>()
    }
}

/// Serializes the edits of each room that has any.
struct ChangedTiles<'a, S>(&'a Game<S>);

impl<S> Serialize for ChangedTiles<'_, S> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        use serde::ser::SerializeSeq;
        let mut list = to.serialize_seq(Some(self.0.changed_tiles().count()))?;
        for room in self.0.changed_tiles() {
            list.serialize_element(&room)?;
        }
        list.end()
    }
}

/// Says in an app's terms what to do about a type that is not registered.
pub(super) fn advise(error: StateError) -> GameError {
    match error {
        StateError::Unregistered(what) => {
            let component = "`app.component::<Type>(\"name\")`";
            format!("{what} is not registered; add {component}, or `app.register` for a message")
                .into()
        }
        other => other.into(),
    }
}
