//! Warming the world that a restore builds, as the one before it was warmed.

use std::any::TypeId;
use std::sync::Arc;

use hecs::{Archetype, EntityBuilder, World};

use super::{Pluggable, Room, Warming, placeholder};
use crate::registry::{Layout, StateTypes, Values};
use crate::world::{Slots, Storage};

/// A value of each registered type that has been warmed, with which to warm a new world.
pub(crate) struct Samples {
    registry: Arc<StateTypes>,
    values: Vec<Box<dyn Values>>,
}

impl Samples {
    pub(crate) fn new(registry: Arc<StateTypes>) -> Self {
        let values = registry.new_values();
        Self { registry, values }
    }

    pub(super) fn take_from(&mut self, archetype: &Archetype) {
        for (known, sample) in self.registry.iter().zip(&mut self.values) {
            if sample.len() == 0 && archetype.has_dynamic((known.id)()) {
                sample.put_column(0, archetype);
                sample.truncate(1);
            }
        }
    }
}

impl Pluggable {
    /// Whether toggling it takes an actor from one archetype to the other.
    #[inline]
    fn leads(&self, from: &Archetype, to: &Archetype) -> bool {
        let is_other = |id: &TypeId| *id != self.component;
        let others = [from, to].map(|archetype| archetype.component_types().filter(is_other));
        let [before, after] = others;
        from.has_dynamic(self.host)
            && from.has_dynamic(self.component) != to.has_dynamic(self.component)
            && before.eq(after)
    }
}

impl Warming {
    /// How many actors an archetype has been warmed for.
    #[inline]
    pub(crate) fn wanted(&self, archetype: u32) -> usize {
        let room = self.rooms.get(archetype as usize);
        room.map_or(0, |room| room.wanted)
    }

    /// Warms a new and empty storage as the old one was warmed, and makes no archetype.
    #[inline]
    pub(crate) fn warm_again(
        &mut self,
        old: &World,
        (storage, layout): (&mut Storage, &Layout),
        slots: &Slots,
    ) {
        let old_rooms = std::mem::take(&mut self.rooms);
        for (index, types) in (0..).zip(&layout.archetypes) {
            let mut room = Room::default();
            let mut olds = old.archetypes().zip(&old_rooms);
            let was =
                olds.find(|(archetype, _)| Layout::is(archetype, types, &self.samples.registry));
            if let Some((
                _,
                &Room {
                    wanted: count @ 1..,
                    ..
                },
            )) = was
            {
                let spawn = |storage: &mut Storage, placeholder| {
                    let mut builder = EntityBuilder::new();
                    for &number in types {
                        self.samples.values[number].add_sample(&mut builder);
                    }
                    storage.spawn_built(placeholder, &mut builder);
                };
                room.make(count, index, &spawn, storage, slots);
                for pluggable in &self.pluggables {
                    let from = storage.archetype(index);
                    if storage.archetypes().any(|to| pluggable.leads(from, to)) {
                        let first = placeholder(slots, 0);
                        spawn(storage, first);
                        (pluggable.toggle)(storage, first);
                        storage.despawn(first);
                    }
                }
            }
            self.rooms.push(room);
        }
        self.refresh(storage);
    }
}
