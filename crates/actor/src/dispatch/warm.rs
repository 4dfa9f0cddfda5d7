//! Making at load the allocations that hecs would otherwise make in play.
//!
//! It works on placeholders: entities with ids beyond any actor's, which no hook or handler sees.

#[cfg(feature = "snapshots")]
mod again;

use std::any::{TypeId, type_name};

use hecs::{Component, EntityBuilder, World};

#[cfg(feature = "snapshots")]
pub(crate) use self::again::Samples;
use super::dispatcher::Dispatcher;
use crate::id::{self, Actor};
use crate::message::Messages;
use crate::world::{Slots, Storage};

/// Spawns an entity under the id that it is given.
pub(crate) type Spawn<'a> = &'a dyn Fn(&mut Storage, Actor);
type Toggle = dyn Fn(&mut Storage, Actor) + Send;

/// A component that actors with a `host` may gain and lose.
pub(crate) struct Pluggable {
    host: TypeId,
    #[cfg(feature = "snapshots")]
    component: TypeId,
    /// Adds the component if it is missing, and removes it if not.
    toggle: Box<Toggle>,
    /// Warming makes archetypes, whose order shows in queries, so pluggables are sorted by this.
    pub(crate) paths: [&'static str; 2],
}

impl Pluggable {
    pub(crate) fn new<Host: Component, T: Component + Clone>(sample: T) -> Self {
        Self {
            host: TypeId::of::<Host>(),
            #[cfg(feature = "snapshots")]
            component: TypeId::of::<T>(),
            toggle: Box::new(move |storage, actor| {
                if storage.remove::<T>(actor).is_none() {
                    storage.insert(actor, sample.clone());
                }
            }),
            paths: [type_name::<T>(), type_name::<Host>()],
        }
    }
}

/// Room for the gaps that a builder leaves when it is given components in another order.
struct Padding {
    _bytes: [u8; 256],
}

#[derive(Clone, Copy, Default)]
struct Room {
    /// The sum of the counts that warming was given, or the most that one reservation asked for.
    wanted: usize,
    /// The rows that hecs is known to have.
    made: usize,
}

pub(crate) struct Warming {
    pluggables: Vec<Pluggable>,
    /// By archetype.
    rooms: Vec<Room>,
    pub(crate) queries: Vec<fn(&World)>,
    /// Has room for the components of any actor that has been warmed.
    pub(crate) builder: EntityBuilder,
    #[cfg(feature = "snapshots")]
    samples: Samples,
}

impl Warming {
    pub(crate) fn new(
        pluggables: Vec<Pluggable>,
        #[cfg(feature = "snapshots")] samples: Samples,
    ) -> Self {
        Self {
            #[cfg(feature = "snapshots")]
            samples,
            pluggables,
            rooms: Vec::new(),
            queries: Vec::new(),
            builder: EntityBuilder::new(),
        }
    }

    /// Makes room for actors like `spawn`'s, in every form that pluggables give them. `count` is
    /// given each form's archetype and how many that was to hold, and says how many it is to now.
    pub(crate) fn warm<G: 'static>(
        &mut self,
        spawn: Spawn<'_>,
        count: &mut dyn FnMut(u32, usize) -> usize,
        dispatcher: &mut Dispatcher<G>,
        (messages, slots): (&mut Messages, &Slots),
    ) {
        // Each form is the pluggables to toggle to reach it. They are tried in turn, and one that
        // leads to an archetype that has been seen leads to nothing new.
        let (mut forms, mut seen, mut next) = (vec![Vec::new()], Vec::new(), 0);
        while let Some(form) = forms.get(next).cloned() {
            next += 1;
            let pluggables = &self.pluggables;
            let spawn = |storage: &mut Storage, placeholder| {
                spawn(storage, placeholder);
                for &pluggable in &form {
                    let Pluggable { toggle, .. } = &pluggables[pluggable];
                    toggle(storage, placeholder);
                }
            };
            let first = placeholder(slots, 0);
            spawn(&mut dispatcher.storage, first);
            let archetype = dispatcher.locate(messages);
            let storage = &mut dispatcher.storage;
            #[cfg(feature = "snapshots")]
            self.samples.take_from(storage.archetype(archetype));
            storage.despawn_into(first, &mut self.builder);
            drop(self.builder.add(Padding { _bytes: [0; 256] }).build());
            if seen.contains(&archetype) {
                continue;
            }
            seen.push(archetype);
            let rooms = &mut self.rooms;
            rooms.resize(rooms.len().max(archetype as usize + 1), Room::default());
            let room = &mut rooms[archetype as usize];
            let live = storage.archetype(archetype).len() as usize;
            let wanted = count(archetype, room.wanted.max(live));
            room.make(wanted, archetype, &spawn, storage, slots);
            for (number, pluggable) in pluggables.iter().enumerate() {
                if storage.archetype(archetype).has_dynamic(pluggable.host) {
                    forms.push([&form[..], &[number]].concat());
                }
            }
        }
        self.refresh(&dispatcher.storage);
    }

    /// A new archetype makes every cached query stale.
    pub(crate) fn refresh(&self, world: &World) {
        for query in &self.queries {
            query(world);
        }
    }
}

impl Room {
    /// hecs reserves rows only for tuples, so this fills the archetype and empties it again.
    fn make(
        &mut self,
        wanted: usize,
        archetype: u32,
        spawn: Spawn<'_>,
        storage: &mut Storage,
        slots: &Slots,
    ) {
        let (live, most) = (
            storage.archetype(archetype).len() as usize,
            slots.capacity(),
        );
        self.wanted = wanted.min(most);
        if self.made < self.wanted {
            // Doubling keeps many small calls from costing the square of their number.
            self.made = self.wanted.max(2 * self.made).min(most);
            let placeholders = (0..self.made - live).map(|number| placeholder(slots, number));
            for placeholder in placeholders.clone() {
                spawn(storage, placeholder);
            }
            for placeholder in placeholders.rev() {
                storage.despawn(placeholder);
            }
        }
    }
}

#[inline]
pub(crate) fn placeholder(slots: &Slots, number: usize) -> Actor {
    id::from_parts((slots.ids() + number) as u32, 1)
}
