//! The calls that make room at load.

use hecs::{BuiltEntityClone, DynamicBundle};

use super::owner::Actors;
use crate::id::Actor;
use crate::world::{Overlay, Storage, spawn_with};

/// Warming: do it at load, and nothing allocates in play.
///
/// The queue, the timers, the trace and every message type in the wiring are ready from the build.
/// What is left is hecs's storage, which depends on what will be spawned. An actor that was not
/// warmed for still spawns, and may allocate.
impl<G: 'static> Actors<G> {
    /// Makes room for `count` actors like this one, and for every form that
    /// [`Wiring::pluggable`](crate::Wiring::pluggable) lets them take.
    ///
    /// Give it what you will give `spawn`: a tuple of the same type, or a `&BuiltEntityClone`.
    /// Counts add up, so warm each prefab for its own number even if some have the same
    /// components. No hook runs and no id is used.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn warm(&mut self, components: impl DynamicBundle + Clone, count: usize) {
        self.warm_by(&|storage, id| storage.spawn(id, components.clone()), count);
    }

    /// Like [`warm`](Self::warm), for what you will give `spawn_from`. Only the overlay's types
    /// matter, and only those that the prefab lacks.
    pub fn warm_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay + Clone,
        count: usize,
    ) {
        self.warm_by(
            &|storage, id| spawn_with(storage, id, prefab, overlay.clone()),
            count,
        );
    }

    /// Fills hecs's cache for one of its own queries, as made through [`world`](Self::world) or
    /// [`query_mut`](Self::query_mut), and keeps it filled through later warming.
    pub fn warm_query<Q: hecs::Query>(&mut self) {
        self.warming
            .queries
            .push(|world| _ = world.query::<Q>().iter());
        self.warming.refresh(&self.dispatcher.storage);
    }

    fn warm_by(&mut self, spawn: &dyn Fn(&mut Storage, Actor), count: usize) {
        let rest = (&mut self.messages, &self.slots);
        self.warming.warm(spawn, count, &mut self.dispatcher, rest);
    }
}
