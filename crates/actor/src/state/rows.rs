//! Putting every actor back in the row that it had in a snapshot.
//!
//! hecs can only add a row at the end, and remove one by moving the last into its place. Those two
//! steps together replace a row. An actor cannot be in two rows, so each wrong row first gets a
//! placeholder, and then its own actor. The components' values are overwritten afterwards.

use hecs::EntityBuilder;

use super::snapshot::State;
use crate::dispatch::placeholder;
use crate::id::Actor;
use crate::world::{Location, Slots, Storage};

pub(super) struct Rows<'a> {
    state: &'a State,
    storage: &'a mut Storage,
    slots: &'a Slots,
    builder: &'a mut EntityBuilder,
    placeholders: usize,
}

impl<'a> Rows<'a> {
    #[inline]
    pub(super) fn new(
        state: &'a State,
        storage: &'a mut Storage,
        slots: &'a Slots,
        builder: &'a mut EntityBuilder,
    ) -> Self {
        Self {
            state,
            storage,
            slots,
            builder,
            placeholders: 0,
        }
    }

    #[inline]
    pub(super) fn arrange(mut self) {
        for (archetype, wanted) in self.state.archetypes() {
            self.evict(archetype, wanted);
        }
        for (archetype, wanted) in self.state.archetypes() {
            self.fill(archetype, wanted);
        }
    }

    /// Leaves an archetype with only right rows and placeholders. If it has any placeholder, it is
    /// short of its last row, so that replacing one needs no more room than the snapshot had.
    #[inline]
    fn evict(&mut self, archetype: u32, wanted: &[u32]) {
        let len = self.storage.archetype(archetype).len() as usize;
        let shared = len.min(wanted.len());
        let is_right = self.last_wrong(archetype, &wanted[..shared]).is_none();
        let kept = shared - usize::from(!is_right);
        for row in (kept..len).rev() {
            self.remove(archetype, row);
        }
        // Actors tend to die in the order of their rows, and to leave their slots to ones that end up in
        // later rows. Going backwards frees most slots before they are wanted, and spares their placeholders.
        let mut unchecked = if is_right { 0 } else { kept };
        while let Some(row) = self.last_wrong(archetype, &wanted[..unchecked]) {
            let actor = self.state.slots.actor(wanted[row]);
            let is_placed = self.slots.location(self.slots.actor(actor.id())).is_some();
            if is_placed {
                self.push(archetype, placeholder(self.slots, self.placeholders));
                self.placeholders += 1;
                self.remove(archetype, row);
            } else {
                self.replace(archetype, row, actor);
            }
            unchecked = row;
        }
    }

    #[inline]
    fn last_wrong(&self, archetype: u32, wanted: &[u32]) -> Option<usize> {
        let ids = &self.storage.archetype(archetype).ids()[..wanted.len()];
        ids.iter().zip(wanted).rposition(|(&id, &wanted)| {
            id != wanted || self.slots.actor(id) != self.state.slots.actor(id)
        })
    }

    #[inline]
    fn fill(&mut self, archetype: u32, wanted: &[u32]) {
        let len = self.storage.archetype(archetype).len() as usize;
        if len == wanted.len() {
            return;
        }
        for (row, &id) in wanted.iter().enumerate() {
            if row >= len {
                self.push(archetype, self.state.slots.actor(id));
                self.place(id, archetype, row);
            } else if self.storage.archetype(archetype).ids()[row] != id {
                self.replace(archetype, row, self.state.slots.actor(id));
            }
        }
    }

    #[inline]
    fn replace(&mut self, archetype: u32, row: usize, actor: Actor) {
        self.push(archetype, actor);
        self.remove(archetype, row);
        self.place(actor.id(), archetype, row);
    }

    #[inline]
    fn push(&mut self, archetype: u32, actor: Actor) {
        for &number in &self.state.layout.archetypes[archetype as usize] {
            self.state.components[number].add_sample(self.builder);
        }
        self.storage.spawn_built(actor, self.builder);
    }

    #[inline]
    fn remove(&mut self, archetype: u32, row: usize) {
        let id = self.storage.archetype(archetype).ids()[row];
        let at = Location {
            archetype,
            row: row as u32,
        };
        match (id as usize).checked_sub(self.slots.ids()) {
            Some(number) => self.storage.despawn_at(placeholder(self.slots, number), at),
            None => {
                self.storage.despawn_at(self.slots.actor(id), at);
                self.slots.place(id, Location::default());
            }
        }
    }

    #[inline]
    fn place(&self, id: u32, archetype: u32, row: usize) {
        let row = row as u32;
        self.slots.place(id, Location { archetype, row });
    }
}
