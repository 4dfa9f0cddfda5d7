//! The calls that make room at load.

use hecs::{BuiltEntityClone, DynamicBundle};

use super::owner::Actors;
use crate::id::Actor;
use crate::world::{Overlay, Storage, spawn_with};

/// Making room: do it at load, and nothing allocates in play.
///
/// The queue, the timers, the trace and every message type in the wiring are ready from the build.
/// What is left is hecs's storage, which depends on what will be spawned. An actor that no room was
/// made for still spawns, and may allocate.
impl<G: 'static> Actors<G> {
    /// Makes room for so many actors of each prefab, as [`spawn_from`](Self::spawn_from) makes
    /// them with this overlay, and for every form that
    /// [`Wiring::pluggable`](crate::Wiring::pluggable) lets them take.
    ///
    /// It changes no result: no order of visits, hash or save. The counts of one call add up, as
    /// far as the room for actors. A later call only adds what is missing, so make one whenever a
    /// level starts, and after a save is loaded.
    ///
    /// The exception is hecs's own queries, whose order follows its memory. In a tick, use sweeps,
    /// [`each`](Self::each) and [`each_mut`](Self::each_mut).
    pub fn reserve<'a>(
        &mut self,
        prefabs: impl IntoIterator<Item = (&'a BuiltEntityClone, usize)>,
        overlay: impl Overlay + Clone,
    ) {
        let listed = self.dispatcher.storage.order().len();
        let mut sums = Vec::<usize>::new();
        for (prefab, count) in prefabs {
            let spawn =
                |storage: &mut Storage, id| spawn_with(storage, id, prefab, overlay.clone());
            self.warm_by(&spawn, &mut |archetype, wanted| {
                sums.resize(sums.len().max(archetype as usize + 1), 0);
                let sum = &mut sums[archetype as usize];
                *sum = sum.saturating_add(count);
                wanted.max(*sum)
            });
        }
        self.dispatcher.storage.visits_mut().truncate(listed);
    }

    /// Makes room for `count` more actors like this one, in every form that pluggables give them,
    /// and gives their kind its place in the order of visits.
    ///
    /// Sweeps and queries visit each set of components in the order that it was first warmed or
    /// spawned. So warming the same things in another order can change a game, though their counts
    /// cannot. [`reserve`](Self::reserve) leaves the order alone.
    ///
    /// Give it what you will give `spawn`: a tuple of the same type, or a `&BuiltEntityClone`.
    /// Counts add up, so warm each prefab for its own number even if some have the same
    /// components. No hook runs and no id is used.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn warm(&mut self, components: impl DynamicBundle + Clone, count: usize) {
        self.warm_by(
            &|storage, id| storage.spawn(id, components.clone()),
            &mut more(count),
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

    fn warm_by(
        &mut self,
        spawn: &dyn Fn(&mut Storage, Actor),
        count: &mut dyn FnMut(u32, usize) -> usize,
    ) {
        self.guarded(|actors| {
            let rest = (&mut actors.messages, &actors.slots);
            actors
                .warming
                .warm(spawn, count, &mut actors.dispatcher, rest);
        });
    }
}

fn more(count: usize) -> impl FnMut(u32, usize) -> usize {
    move |_, wanted| wanted.saturating_add(count)
}
