//! Copying the slots into a snapshot, and back.

use super::{NOWHERE, Slot, Slots, State};
use crate::id::{self, Actor};
use crate::world::family::Links;

/// What a snapshot keeps of the slots. Which of them are in use follows from the world's rows.
#[derive(Debug, Default)]
pub(crate) struct SlotsCopy {
    /// Of each slot that has ever been used.
    pub(crate) generations: Vec<u32>,
    pub(crate) free: Vec<u32>,
    /// Of the same slots, or empty if no actor has a parent.
    pub(crate) links: Vec<Links>,
}

impl SlotsCopy {
    #[inline]
    pub(crate) fn actor(&self, id: u32) -> Actor {
        id::from_parts(id, self.generations[id as usize])
    }
}

impl Slots {
    #[inline]
    pub(crate) fn copy_to(&self, copy: &mut SlotsCopy) {
        let used = &self.slots.cells()[..self.used.get() as usize];
        copy.generations.clear();
        copy.generations
            .extend(used.iter().map(|slot| slot.get().generation));
        copy.free.clone_from(&self.free.borrow());
        self.family.copy_to(&mut copy.links, used.len());
    }

    /// Grows to have every slot that the copy has.
    #[inline]
    pub(crate) fn make_room_for(&mut self, copy: &SlotsCopy) {
        for _ in self.ids()..copy.generations.len() {
            self.add_slot();
        }
        self.settle();
    }

    /// Whether the same slots have been used as in the copy, and each has the same generation.
    #[inline]
    pub(crate) fn has_generations_of(&self, copy: &SlotsCopy) -> bool {
        let pairs = self.slots.cells().iter().zip(&copy.generations);
        let differences = pairs.map(|(slot, generation)| slot.get().generation ^ generation);
        self.used.get() as usize == copy.generations.len()
            && differences.fold(0, |all, bits| all | bits) == 0
    }

    /// The slots that are in the copy's rows must have been placed, and no others.
    #[inline]
    pub(crate) fn restore_generations(&mut self, copy: &SlotsCopy) {
        let touched = copy.generations.len().max(self.used.get() as usize);
        let generations = copy.generations.iter().copied().chain(std::iter::repeat(1));
        let slots = self.slots.cells()[..touched]
            .iter()
            .zip(self.states.cells());
        for ((slot, state), generation) in slots.zip(generations) {
            slot.update(|slot| Slot { generation, ..slot });
            state.set(match slot.get().location.archetype {
                NOWHERE => State::Free,
                _ => State::Taken,
            });
        }
    }

    /// Restores all but the generations, which must be right already.
    #[inline]
    pub(crate) fn restore(&mut self, copy: &SlotsCopy, live: usize) {
        let used = copy.generations.len();
        let touched = used.max(self.used.replace(used as u32) as usize);
        self.free.get_mut().clone_from(&copy.free);
        self.family.restore(&copy.links, touched);
        self.live.set(live);
        self.peak.set(self.peak().max(live));
    }

    /// The id of each slot that has ever been used, and the free ones in order.
    #[cfg(feature = "serde")]
    pub(crate) fn history(&self) -> (impl Iterator<Item = Actor>, std::cell::Ref<'_, Vec<u32>>) {
        (
            (0..self.used.get()).map(|id| self.actor(id)),
            self.free.borrow(),
        )
    }
}
