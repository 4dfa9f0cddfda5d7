//! A hash of everything that can affect a later tick, the same on every platform.
//!
//! `Actors::state_hash` would do for a new game. This one keeps the order that stored recordings were made with.

use kumiki_actor::{Actors, StateError};
use kumiki_value::Hasher;
use serde::Serialize;

use crate::setup::Named;

#[derive(Debug)]
pub(crate) struct StateHash(Hasher);

impl StateHash {
    pub(crate) fn new() -> Self {
        Self(Hasher::new())
    }

    pub(crate) fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        self.0.add(value).expect("state is plain data");
    }

    /// Adds the actors in the order that sweeps visit them, and what is on its way to them.
    pub(crate) fn add_actors<G: 'static>(
        &mut self,
        actors: &Actors<G>,
        all: &[Named],
    ) -> Result<(), StateError> {
        self.add(&(actors.tick(), actors.len()));
        for actor in actors.world().iter().map(|actor| actor.entity()) {
            self.add(&actor);
            // Every component of the game goes in, as an `Option`.
            let (mut rest, mut added) = (all.iter(), Ok(()));
            actors.components(actor, |value| {
                if value.hashed {
                    let lacking = rest.by_ref().take_while(|known| known.name != value.name);
                    lacking.for_each(|_| self.add(&None::<()>));
                    self.add(&Some(()));
                    added = added.clone().and(value.hash(&mut self.0));
                }
            })?;
            added?;
            rest.for_each(|_| self.add(&None::<()>));
        }
        for pending in actors.pending() {
            self.add(&(pending.message, pending.target, pending.sender));
            self.add(&(pending.timer, pending.due, pending.period));
            actors.message(&pending)?.hash(&mut self.0)?;
        }
        Ok(())
    }

    /// Folds the high bits into the low ones, where FNV alone mixes poorly.
    pub(crate) fn finish(self) -> u64 {
        let hash = self.0.unmixed();
        hash ^ (hash >> 32)
    }
}
