//! Leaving the actors whole when a handler, a `Clone` or a `Drop` panics.

use super::owner::Actors;

/// Mends the actors if it is dropped, which only unwinding does.
struct Guard<'a, G: 'static>(&'a mut Actors<G>);

impl<G> Drop for Guard<'_, G> {
    #[inline]
    fn drop(&mut self) {
        self.0.mend();
    }
}

impl<G: 'static> Actors<G> {
    /// Does work that calls the game's code part of the way through a change.
    #[inline]
    pub(crate) fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let guard = Guard(self);
        let result = work(guard.0);
        std::mem::forget(guard);
        result
    }

    /// Keeps the actors that both the world and the slots know, and no others. No hook runs.
    #[cold]
    #[inline(never)]
    fn mend(&mut self) {
        self.arena.reset();
        self.warming.builder.clear();
        self.slots.settle();
        self.dispatcher.add_routes(&mut self.messages);
        let (storage, slots) = (&mut self.dispatcher.storage, &self.slots);
        let entities = storage.iter().map(|entity| entity.entity());
        for stray in Vec::from_iter(entities.filter(|&actor| !slots.contains(actor))) {
            storage.despawn(stray);
        }
        for lost in slots.place_again(storage) {
            slots.release(lost);
            self.messages.cancel_timers_of(lost, None);
        }
        if self.messages.queue.is_empty() {
            self.messages.discard_queue();
        }
    }
}
