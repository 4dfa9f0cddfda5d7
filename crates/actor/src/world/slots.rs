//! Which ids are alive, and where.
//!
//! Ids are handed out here, and hecs is told which to use, so that a handler can have a
//! spawn's id while the world is borrowed.

#[cfg(feature = "snapshots")]
mod copy;

use std::cell::{Cell, RefCell};

use hecs::World;

#[cfg(feature = "snapshots")]
pub(crate) use self::copy::SlotsCopy;
use super::family::Family;
use super::table::Table;
use crate::id::{self, Actor, generation};
use crate::refused::Refused;

/// The archetype of an id that is free, or promised to a spawn that has not landed.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Free,
    Taken,
    /// A despawn is waiting to land.
    Dying,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    location: Location,
}

/// Where an actor's components are. hecs knows too, but does not say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub(crate) archetype: u32,
    pub(crate) row: u32,
}

impl Default for Location {
    /// In no archetype.
    #[inline]
    fn default() -> Self {
        Self {
            archetype: NOWHERE,
            row: 0,
        }
    }
}

impl Slot {
    fn empty(generation: u32) -> Self {
        let location = Location::default();
        Self {
            generation,
            location,
        }
    }
}

/// Handlers share it with their queries, hence the cells.
pub(crate) struct Slots {
    slots: Table<Slot>,
    states: Table<State>,
    /// The slots that have been used and are free again, the next to be taken last.
    free: RefCell<Vec<u32>>,
    /// The slots from this one on have never been used. They are taken when no other is free.
    used: Cell<u32>,
    family: Family,
    live: Cell<usize>,
    peak: Cell<usize>,
    /// How many actors room was reserved for.
    capacity: usize,
    /// How many may be alive.
    limit: usize,
}

impl Slots {
    /// Takes over the ids of `world`, with room for at least `capacity` actors and a
    /// limit of at least `limit`.
    pub(crate) fn new(world: &mut World, capacity: usize, limit: usize) -> Self {
        world.flush();
        let capacity = capacity.max(world.len() as usize);
        let known = || {
            world
                .iter()
                .map(|entity| entity.entity())
                .chain(world.freelist())
        };
        let used = known().map(|actor| actor.id() + 1).fold(0, u32::max);
        let len = capacity.max(used as usize);
        let (slots, states) = (
            Table::new(Slot::empty(1), len),
            Table::new(State::Free, len),
        );
        for actor in known() {
            slots.set(actor.id(), Slot::empty(generation(actor)));
        }
        for &id in world.archetypes().flat_map(|members| members.ids()) {
            states.set(id, State::Taken);
        }
        let mut free = Vec::with_capacity(len);
        free.extend((0..used).rev().filter(|&id| {
            // The last generation may be that of a slot that has retired.
            states.at(id) == State::Free && slots.at(id).generation != u32::MAX
        }));
        let slots = Self {
            slots,
            states,
            free: RefCell::new(free),
            used: Cell::new(used),
            family: Family::new(len),
            live: Cell::new(world.len() as usize),
            peak: Cell::new(world.len() as usize),
            capacity,
            limit: limit.max(capacity),
        };
        slots.place_rows(world);
        slots
    }

    fn place_rows(&self, world: &World) {
        for (archetype, members) in (0..).zip(world.archetypes()) {
            for (row, &id) in (0..).zip(members.ids()) {
                self.place(id, Location { archetype, row });
            }
        }
    }

    /// Learns from the world where everyone is, and forgets who was to die. Gives the actors that
    /// the world lacks.
    pub(crate) fn place_again(&self, world: &World) -> Vec<Actor> {
        for id in 0..self.ids() as u32 {
            self.place(id, Location::default());
            if self.states.at(id) == State::Dying {
                self.states.set(id, State::Taken);
            }
        }
        self.place_rows(world);
        let all = (0..self.used.get()).map(|id| self.actor(id));
        Vec::from_iter(all.filter(|&actor| self.contains(actor) && self.location(actor).is_none()))
    }

    #[cold]
    fn add_slot(&self) {
        self.slots.push(Slot::empty(1));
        self.states.push(State::Free);
        self.family.add_slot();
    }

    /// Makes the slots that were added past the room as quick to reach as the rest.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if !self.slots.is_settled() {
            self.settle_added();
        }
    }

    #[cold]
    fn settle_added(&mut self) {
        self.slots.settle();
        self.states.settle();
        self.family.settle();
        let free = self.free.get_mut();
        free.reserve(self.slots.len() - free.len());
    }

    /// One more than the highest id that there is a slot for.
    pub(crate) fn ids(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn live(&self) -> usize {
        self.live.get()
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak.get()
    }

    #[cfg(feature = "snapshots")]
    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    /// How many actors there is room for.
    pub(crate) fn capacity(&self) -> usize {
        self.capacity.max(self.peak())
    }

    /// The actor that has this slot now.
    #[inline]
    pub(crate) fn actor(&self, id: u32) -> Actor {
        id::from_parts(id, self.slots.at(id).generation)
    }

    /// Where the actor is, if it is in the world.
    #[inline]
    pub(crate) fn location(&self, actor: Actor) -> Option<Location> {
        Some(self.location_or_nowhere(actor)).filter(|location| location.archetype != NOWHERE)
    }

    /// Like [`location`](Self::location), with an archetype past the end of any table for `None`.
    #[inline]
    pub(crate) fn location_or_nowhere(&self, actor: Actor) -> Location {
        match self.slots.get(actor.id()) {
            Some(slot) if slot.generation == generation(actor) => slot.location,
            _ => Location::default(),
        }
    }

    /// Whether the actor is in the world or promised to it.
    #[inline]
    pub(crate) fn contains(&self, actor: Actor) -> bool {
        let slot = self.slots.get(actor.id());
        slot.is_some_and(|slot| slot.generation == generation(actor))
            && self.states.at(actor.id()) != State::Free
    }

    /// The actors in the world, in order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Actor, Location)> {
        (0..self.used.get())
            .map(|id| (id, self.slots.at(id)))
            .filter(|(_, slot)| slot.location.archetype != NOWHERE)
            .map(|(id, slot)| (id::from_parts(id, slot.generation), slot.location))
            .take(self.live())
    }

    /// The id that each slot that is no longer in use would give next.
    pub(crate) fn free_ids(&self) -> impl Iterator<Item = Actor> {
        let free = (0..self.used.get()).filter(|&id| self.states.at(id) == State::Free);
        free.map(|id| self.actor(id))
    }

    /// How many more ids can be reserved.
    pub(crate) fn room(&self) -> usize {
        self.limit - self.live()
    }

    pub(crate) fn reserve(&self) -> Option<Actor> {
        if self.room() == 0 {
            return None;
        }
        let freed = self.free.borrow_mut().pop();
        let id = freed.unwrap_or_else(|| self.used.replace(self.used.get() + 1));
        if id as usize == self.ids() {
            self.add_slot();
        }
        self.states.set(id, State::Taken);
        self.live.set(self.live() + 1);
        self.peak.set(self.peak().max(self.live()));
        Some(self.actor(id))
    }

    pub(crate) fn place(&self, id: u32, location: Location) {
        let slot = self.slots.at(id);
        self.slots.set(id, Slot { location, ..slot });
    }

    /// Marks the actor for death; false if it is dead or marked already.
    pub(crate) fn mark_dying(&self, actor: Actor) -> bool {
        let marks = self.contains(actor) && self.states.at(actor.id()) == State::Taken;
        if marks {
            self.states.set(actor.id(), State::Dying);
        }
        marks
    }

    pub(crate) fn release(&self, actor: Actor) {
        let id = actor.id();
        self.family.isolate(id);
        let next = generation(actor).checked_add(1);
        self.slots.set(id, Slot::empty(next.unwrap_or(u32::MAX)));
        self.states.set(id, State::Free);
        self.live.set(self.live() - 1);
        // An id that has used up its generations retires, since wrapping would revive old ones.
        if next.is_some() {
            self.free.borrow_mut().push(actor.id());
        }
    }
}

/// Parents and children. An actor counts as alive from when its spawn is asked for.
impl Slots {
    #[inline]
    pub(crate) fn attach(&self, child: Actor, parent: Actor) -> Result<(), Refused> {
        if !(self.contains(child) && self.contains(parent)) {
            return Err(Refused::Dead);
        }
        let attached = self.family.attach(child.id(), parent.id());
        attached.then_some(()).ok_or(Refused::Cycle)
    }

    #[inline]
    pub(crate) fn detach(&self, child: Actor) -> bool {
        self.contains(child) && self.family.detach(child.id())
    }

    #[inline]
    pub(crate) fn parent(&self, child: Actor) -> Option<Actor> {
        let parent = self.contains(child).then(|| self.family.parent(child.id()));
        Some(self.actor(parent??))
    }

    #[inline]
    pub(crate) fn children(&self, parent: Actor) -> impl Iterator<Item = Actor> {
        let mut children = self
            .contains(parent)
            .then(|| self.family.children(parent.id()));
        std::iter::from_fn(move || Some(self.actor(children.as_mut()?.next()?)))
    }
}
