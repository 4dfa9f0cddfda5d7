//! A list of values of one registered type, with that type erased.

use std::any::Any;

use hecs::{Archetype, Component, EntityBuilder};

use crate::message::{AnyPayloads, Payloads, Tagged};

/// Writing goes from the start to the end, and clones into what is there, to reuse its buffers.
pub(crate) trait Values: Any + Send + Sync {
    fn len(&self) -> usize;
    /// The room that it has, not counting what the values point to.
    fn bytes(&self) -> usize;
    fn make_room(&mut self, total: usize);
    fn truncate(&mut self, len: usize);
    #[cfg(feature = "serde")]
    fn at(&self, index: usize) -> &dyn Any;
    /// Writes one value at `index`, which is at most the length.
    fn put(&mut self, index: usize, value: &dyn Any);
    /// Writes an archetype's whole column from `start` on.
    fn put_column(&mut self, start: usize, archetype: &Archetype);
    /// Overwrites an archetype's whole column with the values from `start` on.
    fn restore_column(&self, start: usize, archetype: &Archetype);
    /// Adds a copy of the first value.
    fn add_sample(&self, builder: &mut EntityBuilder);
    /// Queues a copy of a value, and gives its ticket.
    fn restore_queued(&self, index: usize, payloads: &mut Tagged<dyn AnyPayloads>) -> u32;
    fn restore_timed(&self, index: usize, slot: usize, payloads: &mut Tagged<dyn AnyPayloads>);
}

const MATCHED: &str = "the registry matches each type with its values";

impl<T: Component + Clone> Values for Vec<T> {
    fn len(&self) -> usize {
        Vec::len(self)
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn make_room(&mut self, total: usize) {
        self.reserve_exact(total.saturating_sub(self.len()));
    }

    fn truncate(&mut self, len: usize) {
        Vec::truncate(self, len);
    }

    #[cfg(feature = "serde")]
    fn at(&self, index: usize) -> &dyn Any {
        &self[index]
    }

    fn put(&mut self, index: usize, value: &dyn Any) {
        let value = value.downcast_ref().expect(MATCHED);
        write(self, index, std::slice::from_ref(value));
    }

    fn put_column(&mut self, start: usize, archetype: &Archetype) {
        write(self, start, &archetype.get::<&T>().expect(MATCHED));
    }

    fn restore_column(&self, start: usize, archetype: &Archetype) {
        let mut column = archetype.get::<&mut T>().expect(MATCHED);
        column.clone_from_slice(&self[start..][..archetype.len() as usize]);
    }

    fn add_sample(&self, builder: &mut EntityBuilder) {
        builder.add(self[0].clone());
    }

    fn restore_queued(&self, index: usize, payloads: &mut Tagged<dyn AnyPayloads>) -> u32 {
        let payloads: &mut Payloads<T> = payloads.downcast().expect(MATCHED);
        payloads.push(self[index].clone())
    }

    fn restore_timed(&self, index: usize, slot: usize, payloads: &mut Tagged<dyn AnyPayloads>) {
        let payloads: &mut Payloads<T> = payloads.downcast().expect(MATCHED);
        payloads.clone = Some(T::clone);
        payloads.set_timed(slot, self[index].clone());
    }
}

fn write<T: Clone>(values: &mut Vec<T>, start: usize, new: &[T]) {
    let (over, past) = new.split_at(new.len().min(values.len() - start));
    values[start..][..over.len()].clone_from_slice(over);
    values.extend_from_slice(past);
}
