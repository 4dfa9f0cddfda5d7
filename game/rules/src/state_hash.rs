//! A hash of everything that can affect a later tick, the same on every platform.
//!
//! `Actors::state_hash` would do for a new game. This one keeps the order that stored recordings were made with.

use kumiki_actor::{Actors, StateError};
use postcard::ser_flavors::Flavor;
use serde::Serialize;

use crate::registry::Named;

/// 64-bit FNV-1a.
#[derive(Debug)]
pub(crate) struct StateHash(u64);

impl StateHash {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        postcard::serialize_with_flavor(value, self).expect("state is plain data");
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
            let mut rest = all.iter();
            actors.components(actor, |value| {
                if value.hashed {
                    let lacking = rest.by_ref().take_while(|known| known.name != value.name);
                    lacking.for_each(|_| self.add(&None::<()>));
                    self.add(&Some(value));
                }
            })?;
            rest.for_each(|_| self.add(&None::<()>));
        }
        for pending in actors.pending() {
            self.add(&(pending.message, pending.target, pending.sender));
            self.add(&(pending.timer, pending.due, pending.period));
            self.add(&actors.message(&pending)?);
        }
        Ok(())
    }

    /// Folds the high bits into the low ones, where FNV alone mixes poorly.
    pub(crate) fn finish(self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}

impl Flavor for &mut StateHash {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
