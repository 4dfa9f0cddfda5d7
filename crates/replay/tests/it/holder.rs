//! A game that only holds things: components of one type, and a state of its own.

use kumiki_actor::{Actors, Limits, Save, Snapshot, Wiring};
use kumiki_replay::{GameError, OldSave, Origin, Pass, Saveable, Simulation, heap_bytes};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) trait Held: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Held for T {}

/// Its state is its latest input.
pub(crate) struct Holder<S = ()> {
    pub(crate) actors: Actors<()>,
    pub(crate) state: S,
    pub(crate) rules: u32,
    pub(crate) migration: fn(&OldSave<'_>) -> Result<(Save, S), GameError>,
}

impl<S: Held + Default> Holder<S> {
    /// With an actor for each of these components, whose name is `thing`.
    pub(crate) fn new<T: Held>(things: impl IntoIterator<Item = T>) -> Self {
        let mut wiring = Wiring::new();
        wiring.register::<T>("thing");
        let mut actors = wiring.build(Limits::new(16)).unwrap();
        for thing in things {
            actors.spawn((thing,), &mut ());
        }
        Self {
            actors,
            state: S::default(),
            rules: 1,
            migration: |old| old.read(),
        }
    }

    pub(crate) fn things<T: Held>(&self) -> Vec<T> {
        let mut things = Vec::new();
        self.actors.each::<&T>(|thing| things.push(thing.clone()));
        things
    }
}

impl<S: Held + Default> Simulation for Holder<S> {
    type Input = S;
    type Snapshot = (Snapshot, S);

    fn step(&mut self, input: &S, _: Pass) {
        self.actors.advance();
        self.state.clone_from(input);
    }

    fn ticks(&self) -> u64 {
        self.actors.tick()
    }

    fn snapshot(&self, (actors, state): &mut Self::Snapshot) -> Result<(), GameError> {
        state.clone_from(&self.state);
        Ok(self.actors.snapshot(actors)?)
    }

    fn restore(&mut self, (actors, state): &Self::Snapshot) -> Result<(), GameError> {
        self.state.clone_from(state);
        Ok(self.actors.restore(actors)?)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.actors.state_hash(&self.state)?)
    }

    fn snapshot_bytes((actors, state): &Self::Snapshot) -> usize {
        actors.bytes() + heap_bytes(state)
    }
}

impl<S: Held + Default> Saveable for Holder<S> {
    type Save = (Save, S);

    fn origin(&self) -> Origin {
        Origin::new("holder", self.rules)
    }

    fn save(&self) -> Result<Self::Save, GameError> {
        Ok((self.actors.save()?, self.state.clone()))
    }

    fn load(&mut self, (actors, state): Self::Save) -> Result<(), GameError> {
        self.state = state;
        Ok(self.actors.load(&actors)?)
    }

    fn migrate(&self, old: &OldSave<'_>) -> Result<Self::Save, GameError> {
        (self.migration)(old)
    }
}

pub(crate) fn holding<T: Held>(things: impl IntoIterator<Item = T>) -> Holder {
    Holder::new(things)
}
