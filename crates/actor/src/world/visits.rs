//! The order in which archetypes are visited.
//!
//! hecs visits them in the order that it made them, and reserving memory makes them. Here one joins
//! the order when it is first entered, so that reserving changes no result.

use hecs::World;

use crate::id::Actor;

pub(crate) struct Visits {
    order: Vec<u32>,
    /// By archetype: whether it is in the order.
    listed: Vec<bool>,
    /// Every archetype, the one last entered first.
    recent: Vec<u32>,
}

impl Visits {
    /// For a world that has this many archetypes, which are visited in turn.
    pub(super) fn new(archetypes: usize) -> Self {
        let order = Vec::from_iter(0..archetypes as u32);
        Self {
            listed: vec![true; archetypes],
            recent: order.clone(),
            order,
        }
    }

    /// How many archetypes it knows, in the order or not.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.listed.len()
    }

    #[inline]
    pub(super) fn order(&self) -> &[u32] {
        &self.order
    }

    #[inline]
    pub(super) fn latest(&self) -> u32 {
        self.recent[0]
    }

    /// Learns of a new archetype.
    pub(super) fn add(&mut self) {
        self.recent.insert(0, self.len() as u32);
        self.listed.push(false);
        self.order.reserve(self.len() - self.order.len());
    }

    /// Finds the archetype that an actor has just entered. hecs does not say, but the actor is its
    /// last row.
    pub(super) fn enter(&mut self, actor: Actor, world: &World) {
        let ends_with_actor = |&index: &u32| {
            let archetype = world.archetypes().nth(index as usize);
            archetype.is_some_and(|rows| rows.ids().last() == Some(&actor.id()))
        };
        let place = self.recent.iter().position(ends_with_actor);
        let place = place.expect("the actor has just moved");
        let archetype = self.recent[place];
        self.recent.copy_within(..place, 1);
        self.recent[0] = archetype;
        self.list(archetype);
    }

    /// Puts an archetype at the end of the order, unless it is in it.
    #[inline]
    pub(crate) fn list(&mut self, archetype: u32) {
        if !std::mem::replace(&mut self.listed[archetype as usize], true) {
            self.order.push(archetype);
        }
    }

    /// Keeps the first `len` of the order.
    pub(crate) fn truncate(&mut self, len: usize) {
        for archetype in self.order.drain(len..) {
            self.listed[archetype as usize] = false;
        }
    }
}
