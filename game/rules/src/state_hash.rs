//! A hash of everything that can affect a later tick, the same on every platform.
//!
//! Values go in through `Serialize`, so a field that is added to a component is covered without
//! anyone having to remember it.

use kumiki_actor::{Actor, Actors, Timer};
use postcard::ser_flavors::Flavor;
use serde::{Serialize, Serializer};

use crate::mediator::Mediator;
use crate::registry::Types;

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
    pub(crate) fn add_actors(&mut self, actors: &Actors<Mediator>, types: &Types) {
        self.add(&(actors.tick(), actors.len()));
        for actor in actors.world() {
            self.add(&actor.entity().to_bits());
            for component in &types.components {
                (component.hash)(actor, self);
            }
        }
        for pending in actors.pending() {
            self.add(&(
                pending.message,
                pending.target.to_bits(),
                pending.sender.map(Actor::to_bits),
                pending.timer.map(Timer::to_bits),
                pending.due,
                pending.period,
            ));
            let known = types.messages.iter().any(|add| add(pending.payload, self));
            debug_assert!(known, "{} has no handler in the registry", pending.message);
        }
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

/// For `serialize_with`.
pub(crate) fn actor<S: Serializer>(actor: &Option<Actor>, to: S) -> Result<S::Ok, S::Error> {
    actor.map(Actor::to_bits).serialize(to)
}

/// For `serialize_with`.
pub(crate) fn timer<S: Serializer>(timer: &Option<Timer>, to: S) -> Result<S::Ok, S::Error> {
    timer.map(Timer::to_bits).serialize(to)
}
