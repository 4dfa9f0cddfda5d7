//! What a handler can do besides changing its own components.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use hecs::{BuiltEntityClone, Component, DynamicBundle};

use super::changes::{Action, Changes};
use crate::id::Actor;
use crate::message::{Envelope, Messages, Origin, Timer};
use crate::world::{Overlay, Slots, Storage, spawn_with};

/// A handler's way to the other actors: sending, timers and structural changes.
///
/// Spawns, despawns, inserts and removals land in the order asked, after the present message's
/// last handler (or at the end of the sweep) and before the next message. A change to an actor
/// that is dead by then does nothing. To read other actors' components, put an
/// [`Others`](crate::Others) in the handler's query.
pub struct Context<'a> {
    pub(crate) messages: &'a mut Messages,
    pub(crate) slots: &'a Slots,
    pub(crate) changes: Changes<'a>,
    /// The slot alone, so that a sweep need not look up each row's generation.
    pub(crate) me: u32,
    pub(crate) sender: Option<Actor>,
    pub(crate) origin: Origin,
    pub(crate) consumed: bool,
    /// Everything is being cleared, so nothing may be spawned.
    pub(crate) clearing: bool,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(messages: &'a mut Messages, slots: &'a Slots, changes: Changes<'a>) -> Self {
        Self {
            messages,
            slots,
            changes,
            me: 0,
            sender: None,
            origin: Origin::OUTSIDE,
            consumed: false,
            clearing: false,
        }
    }

    /// The actor whose handler is running.
    #[inline]
    pub fn me(&self) -> Actor {
        self.slots.actor(self.me)
    }

    /// The actor that sent the message or set its timer, if an actor did. It may have died since.
    #[inline]
    pub fn sender(&self) -> Option<Actor> {
        self.sender
    }

    /// The present tick; see [`Actors::advance`](crate::Actors::advance).
    #[inline]
    pub fn tick(&self) -> u64 {
        self.messages.tick
    }

    /// Whether the actor is alive, or its spawn is waiting to land. One whose despawn is waiting
    /// is still alive.
    #[inline]
    pub fn contains(&self, actor: Actor) -> bool {
        self.slots.contains(actor)
    }

    /// Skips the remaining handlers of this message or request. In a sweep or a hook it does
    /// nothing.
    #[inline]
    pub fn consume(&mut self) {
        self.consumed = true;
    }

    /// Queues a message, like [`Actors::send`](crate::Actors::send).
    #[inline]
    pub fn send<M: Send + 'static>(&mut self, target: Actor, message: M) -> bool {
        self.messages.send(self.envelope(target), message)
    }

    /// Queues a copy for every actor that responds, like
    /// [`Actors::broadcast`](crate::Actors::broadcast). Spawns that have not landed get none.
    pub fn broadcast<M: Clone + Send + 'static>(&mut self, message: M) -> usize {
        self.messages
            .broadcast(self.slots, Some(self.me()), self.origin, &message)
    }

    /// Sets a timer, like [`Actors::send_after`](crate::Actors::send_after).
    pub fn send_after<M: Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.messages
            .schedule(self.slots, self.envelope(target), ticks, message, None)
    }

    /// Sets a repeating timer, like [`Actors::send_every`](crate::Actors::send_every).
    pub fn send_every<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.messages.schedule(
            self.slots,
            self.envelope(target),
            ticks,
            message,
            Some(M::clone),
        )
    }

    /// Cancels a timer at once, like [`Actors::cancel`](crate::Actors::cancel).
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.messages.cancel(timer)
    }

    /// Spawns an actor from a tuple of components. The id can be sent to and given timers at once.
    ///
    /// Gives `None` if a limit refuses it, or during [`Actors::clear`](crate::Actors::clear).
    ///
    /// # Panics
    ///
    /// When it lands, if the tuple has two components of one type.
    pub fn spawn(&mut self, components: impl DynamicBundle + 'static) -> Option<Actor> {
        self.spawn_by(|storage, actor| storage.spawn(actor, components))
    }

    /// Spawns a copy of a prefab with `overlay` laid over it, before any hook sees it. Otherwise
    /// like [`spawn`](Self::spawn).
    pub fn spawn_from(
        &mut self,
        prefab: &Arc<BuiltEntityClone>,
        overlay: impl Overlay,
    ) -> Option<Actor> {
        let prefab = Arc::clone(prefab);
        self.spawn_by(move |storage, actor| spawn_with(storage, actor, &prefab, overlay))
    }

    /// Kills an actor. Asking twice is harmless.
    pub fn despawn(&mut self, actor: Actor) {
        if self.slots.mark_dying(actor) {
            self.changes.push(self.envelope(actor), Action::Despawn);
        }
    }

    /// Plugs a component into an actor, like [`Actors::insert`](crate::Actors::insert).
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T) {
        if self.has_room() {
            let edit = self
                .changes
                .edit(move |storage| storage.insert(actor, component));
            self.changes
                .push(self.envelope(actor), Action::Insert(TypeId::of::<T>, edit));
        }
    }

    /// Removes an actor's `T`, if it has one.
    pub fn remove<T: Component>(&mut self, actor: Actor) {
        if self.has_room() {
            let edit = self
                .changes
                .edit(move |storage| drop(storage.remove::<T>(actor)));
            self.changes
                .push(self.envelope(actor), Action::Remove(TypeId::of::<T>, edit));
        }
    }

    fn spawn_by(&mut self, spawn: impl FnOnce(&mut Storage, Actor) + 'a) -> Option<Actor> {
        if self.clearing || !self.has_room() {
            return None;
        }
        let actor = self.reserve()?;
        let edit = self.changes.edit(move |storage| spawn(storage, actor));
        self.changes.push(self.envelope(actor), Action::Spawn(edit));
        Some(actor)
    }

    pub(crate) fn reserve(&mut self) -> Option<Actor> {
        let actor = self.slots.reserve();
        if actor.is_none() {
            self.messages.stats.refused_actors += 1;
            tracing::debug!(target: "kumiki_actor", "spawn refused: the actors are at their limit");
        }
        actor
    }

    fn has_room(&mut self) -> bool {
        if self.changes.room == 0 {
            self.messages.stats.refused_changes += 1;
            tracing::debug!(target: "kumiki_actor", "change refused: too many at once");
        }
        self.changes.room != 0
    }

    #[inline]
    fn envelope(&self, target: Actor) -> Envelope {
        Envelope {
            target,
            sender: Some(self.me()),
            origin: self.origin,
        }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("me", &self.me())
            .field("sender", &self.sender)
            .finish_non_exhaustive()
    }
}
