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
#[derive(Debug)]
pub(crate) struct Slots {
    slots: Box<[Cell<Slot>]>,
    states: Box<[Cell<State>]>,
    /// The slots that have been used and are free again, the next to be taken last.
    free: RefCell<Vec<u32>>,
    /// The slots from this one on have never been used. They are taken when no other is free.
    used: Cell<u32>,
    family: Family,
    live: Cell<usize>,
    peak: Cell<usize>,
    capacity: usize,
}

impl Slots {
    /// Takes over the ids of `world`, with room for at least `capacity` actors.
    pub(crate) fn new(world: &mut World, capacity: usize) -> Self {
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
        let mut slots = vec![Slot::empty(1); len];
        let mut states = vec![State::Free; len];
        for actor in known() {
            slots[actor.id() as usize].generation = generation(actor);
        }
        for (archetype, members) in (0..).zip(world.archetypes()) {
            for (row, &id) in (0..).zip(members.ids()) {
                slots[id as usize].location = Location { archetype, row };
                states[id as usize] = State::Taken;
            }
        }
        let mut free = Vec::with_capacity(len);
        free.extend((0..used).rev().filter(|&id| {
            // The last generation may be that of a slot that has retired.
            states[id as usize] == State::Free && slots[id as usize].generation != u32::MAX
        }));
        Self {
            slots: slots.into_iter().map(Cell::new).collect(),
            states: states.into_iter().map(Cell::new).collect(),
            free: RefCell::new(free),
            used: Cell::new(used),
            family: Family::new(len),
            live: Cell::new(world.len() as usize),
            peak: Cell::new(world.len() as usize),
            capacity,
        }
    }

    /// One more than the highest id that an actor can have.
    pub(crate) fn ids(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn live(&self) -> usize {
        self.live.get()
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak.get()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The actor that has this slot now.
    #[inline]
    pub(crate) fn actor(&self, id: u32) -> Actor {
        id::from_parts(id, self.slots[id as usize].get().generation)
    }

    /// Where the actor is, if it is in the world.
    #[inline]
    pub(crate) fn location(&self, actor: Actor) -> Option<Location> {
        Some(self.location_or_nowhere(actor)).filter(|location| location.archetype != NOWHERE)
    }

    /// Like [`location`](Self::location), with an archetype past the end of any table for `None`.
    #[inline(always)]
    pub(crate) fn location_or_nowhere(&self, actor: Actor) -> Location {
        match self.slots.get(actor.id() as usize).map(Cell::get) {
            Some(slot) if slot.generation == generation(actor) => slot.location,
            _ => Location::default(),
        }
    }

    /// Whether the actor is in the world or promised to it.
    #[inline]
    pub(crate) fn contains(&self, actor: Actor) -> bool {
        let id = actor.id() as usize;
        self.slots
            .get(id)
            .is_some_and(|slot| slot.get().generation == generation(actor))
            && self.states[id].get() != State::Free
    }

    /// The actors in the world, in order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Actor, Location)> {
        (0..)
            .zip(self.slots.iter().map(Cell::get))
            .filter(|(_, slot)| slot.location.archetype != NOWHERE)
            .map(|(id, slot)| (id::from_parts(id, slot.generation), slot.location))
            .take(self.live())
    }

    /// The id that each slot that is no longer in use would give next.
    pub(crate) fn free_ids(&self) -> impl Iterator<Item = Actor> {
        let free = (0..self.used.get()).filter(|&id| self.states[id as usize].get() == State::Free);
        free.map(|id| self.actor(id))
    }

    /// How many more ids can be reserved.
    pub(crate) fn room(&self) -> usize {
        let unused = self.ids() - self.used.get() as usize;
        (self.capacity - self.live()).min(self.free.borrow().len() + unused)
    }

    pub(crate) fn reserve(&self) -> Option<Actor> {
        if self.room() == 0 {
            return None;
        }
        let freed = self.free.borrow_mut().pop();
        let id = freed.unwrap_or_else(|| self.used.replace(self.used.get() + 1));
        self.states[id as usize].set(State::Taken);
        self.live.set(self.live() + 1);
        self.peak.set(self.peak().max(self.live()));
        Some(self.actor(id))
    }

    pub(crate) fn place(&self, id: u32, location: Location) {
        self.slots[id as usize].update(|slot| Slot { location, ..slot });
    }

    /// Marks the actor for death; false if it is dead or marked already.
    pub(crate) fn mark_dying(&self, actor: Actor) -> bool {
        self.contains(actor)
            && self.states[actor.id() as usize].replace(State::Dying) == State::Taken
    }

    pub(crate) fn release(&self, actor: Actor) {
        let id = actor.id() as usize;
        self.family.isolate(actor.id());
        let next = generation(actor).checked_add(1);
        self.slots[id].set(Slot::empty(next.unwrap_or(u32::MAX)));
        self.states[id].set(State::Free);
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
