//! Going back to a snapshot.

use hecs::{ColumnBatchType, World};

use super::rows::Rows;
use super::snapshot::{Snapshot, State};
use crate::actors::Actors;
use crate::registry::{Layout, StateError};
use crate::world::Location;

impl<G: 'static> Actors<G> {
    /// Goes back, or forward, to a snapshot. The same calls then give the same ids, the same order
    /// of iteration and the same messages as they did the first time.
    ///
    /// No hook runs. The trace is emptied, and the [`stats`](Self::stats) count on. The ids and
    /// timers of the abandoned future will be given out again, so drop any that you hold outside
    /// the state that you restore.
    ///
    /// It allocates only where cloning a component does, unless a new set of components has been
    /// spawned since the snapshot. hecs cannot forget such an archetype, so the world is then built
    /// and warmed anew, and hecs may allocate once more for each type of tuple that is spawned.
    /// [Reserve](Self::reserve) for everything at load, and that never happens.
    ///
    /// # Errors
    ///
    /// [`StateError::Foreign`] if the snapshot is empty, is of actors with other types, or does not
    /// fit under a [hard](crate::Limits::hard) limit.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        let state = snapshot.0.as_deref().filter(|state| self.fits(state));
        self.restore_state(state.ok_or(StateError::Foreign)?);
        Ok(())
    }

    /// Whether the state is of actors with the same types, and within the limits.
    fn fits(&self, state: &State) -> bool {
        let most = self.limits.most();
        state.registry.agrees_with(&self.registry)
            && state.rows.len() <= self.slots.limit()
            && state.queue.len() <= most.queue
            && state.timers.len() <= most.timers
    }

    pub(super) fn restore_state(&mut self, state: &State) {
        self.guarded(|actors| {
            actors.messages.forget();
            actors.restore_actors(state);
            actors.restore_messages(state);
        });
    }

    fn restore_actors(&mut self, state: &State) {
        self.slots.make_room_for(&state.slots);
        let keeps_world = (state.layout).describes(&self.dispatcher.storage, &self.registry);
        if !keeps_world {
            self.replace_world(&state.layout);
        }
        let storage = &mut self.dispatcher.storage;
        let is_in_place = |(index, ids)| storage.archetype(index).ids() == ids;
        let nobody_came_or_went = keeps_world
            && state.archetypes().all(is_in_place)
            && self.slots.has_generations_of(&state.slots);
        if !nobody_came_or_went {
            Rows::new(state, storage, &self.slots, &mut self.warming.builder).arrange();
            self.slots.restore_generations(&state.slots);
        }
        self.slots.restore(&state.slots, state.rows.len());
        let visits = storage.visits_mut();
        visits.truncate(0);
        state.order().for_each(|archetype| visits.list(archetype));
        for (values, holders) in state.components.iter().zip(&state.layout.holders) {
            let mut read = 0;
            for &index in holders
                .iter()
                .filter(|&&index| state.lens[index as usize] != 0)
            {
                values.restore_column(read, storage.archetype(index));
                read += state.lens[index as usize] as usize;
            }
        }
    }

    /// The timers come after their payloads, so that none lacks one if a `Clone` panics.
    fn restore_messages(&mut self, state: &State) {
        let messages = &mut self.messages;
        let (queued, timed) = state.pending.split_at(state.queue.len());
        for (queued, &[number, index]) in state.queue.iter().zip(queued) {
            let (kind, values) = (queued.kind as usize, &state.payloads[number as usize]);
            let ticket = values.restore_queued(index as usize, &mut *messages.types[kind].payloads);
            messages.enqueue(kind, queued.envelope, ticket);
        }
        for ((entry, _), &[number, index]) in state.timers.iter().zip(timed) {
            let payloads = &mut *messages.types[usize::from(entry.kind)].payloads;
            state.payloads[number as usize].restore_timed(
                index as usize,
                entry.timer.slot(),
                payloads,
            );
        }
        messages.timers.make_lists(self.slots.ids());
        messages.timers.copy_from(&state.timers);
        messages.tick = state.tick;
    }

    /// Changes to an empty world that has the layout's archetypes, in order.
    #[cold]
    fn replace_world(&mut self, layout: &Layout) {
        let mut world = World::new();
        for types in &layout.archetypes {
            let mut columns = ColumnBatchType::new();
            for &number in types {
                (self.registry[number].add_column)(&mut columns);
            }
            let empty = columns.into_batch(0).build();
            world.spawn_column_batch(empty.expect("there is no row to fill"));
        }
        let mut storage = self.dispatcher.storage.successor(world);
        storage.reserve_ids(2 * self.slots.ids());
        let old = self.dispatcher.replace_storage(storage, &mut self.messages);
        for &id in old.archetypes().flat_map(|archetype| archetype.ids()) {
            self.slots.place(id, Location::default());
        }
        let new = (&mut self.dispatcher.storage, layout);
        self.warming.warm_again(&old, new, &self.slots);
    }
}
