//! What a handler can do besides changing its own components.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use hecs::{BuiltEntityClone, Component, DynamicBundle};

use super::changes::{Action, Changes};
use crate::id::Actor;
use crate::message::{Envelope, Messages, Origin, Schedule, Timer};
use crate::refused::Refused;
use crate::world::{Overlay, Slots, Storage, spawn_with};

/// A handler's way to the other actors: sending, timers, parents and structural changes.
///
/// Spawns, despawns, inserts and removals land in the order asked, after the present message's
/// last handler (or at the end of the sweep) and before the next message. A change to an actor
/// that is dead by then does nothing. To reach other actors' components, put an
/// [`Others`](crate::Others) or an [`OthersMut`](crate::OthersMut) in the handler's query.
pub struct Context<'a> {
    pub(crate) messages: &'a mut Messages,
    pub(crate) slots: &'a Slots,
    pub(crate) changes: Changes<'a>,
    lent: &'a dyn Any,
    /// The slot alone, so that a sweep need not look up each row's generation.
    pub(crate) me: u32,
    pub(crate) sender: Option<Actor>,
    /// Who the message was sent to, if it can have bubbled since.
    pub(crate) target: Option<Actor>,
    pub(crate) origin: Origin,
    pub(crate) consumed: bool,
    /// Everything is being cleared, so nothing may be spawned.
    pub(crate) clearing: bool,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        messages: &'a mut Messages,
        slots: &'a Slots,
        changes: Changes<'a>,
        lent: &'a dyn Any,
    ) -> Self {
        Self {
            messages,
            slots,
            changes,
            lent,
            me: 0,
            target: None,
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

    /// The actor that the message was sent to. That is [`me`](Self::me), unless the message has
    /// [bubbled](crate::Wiring::bubbles) up from a descendant.
    #[inline]
    pub fn target(&self) -> Actor {
        self.target.unwrap_or_else(|| self.me())
    }

    /// What the game [lent](crate::Actors::lending) to this call, such as the tick's frame memory.
    /// `None` if it lent nothing, or not a `T`.
    ///
    /// It borrows neither the context nor the mediator, so both stay free to use.
    #[inline]
    pub fn lent<T: Any>(&self) -> Option<&'a T> {
        self.lent.downcast_ref()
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

    /// Skips the remaining handlers of this message or request, and stops it bubbling. In a sweep
    /// or a hook it does nothing.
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
        let (envelope, schedule) = (self.envelope(target), Schedule::after(ticks));
        self.messages
            .schedule(self.slots, envelope, schedule, message, None)
            .ok()
    }

    /// Sets a repeating timer, like [`Actors::send_every`](crate::Actors::send_every).
    pub fn send_every<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.schedule(target, Schedule::after(ticks).then_every(ticks), message)
            .ok()
    }

    /// Sets a timer that has a first delay of its own, or that a component owns.
    ///
    /// The owner is the component that the target has once the changes asked for so far have
    /// landed, so insert it first and set its timer second. If there is none by then, the timer
    /// ends. In the component's own [`Added`](crate::Added) hook, it is the one just added.
    ///
    /// # Errors
    ///
    /// If the target is dead, the wiring does not know the type or a limit refuses it. A timer
    /// with an owner also counts as a change.
    pub fn schedule<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        schedule: Schedule,
        message: M,
    ) -> Result<Timer, Refused> {
        let waits_for = schedule
            .owner
            .filter(|owner| !self.is_adding(target, owner()));
        if waits_for.is_some() {
            self.check_room()?;
        }
        let envelope = self.envelope(target);
        let timer =
            self.messages
                .schedule(self.slots, envelope, schedule, message, Some(M::clone))?;
        if let Some(owner) = waits_for {
            self.changes.room -= 1;
            self.changes.push(envelope, Action::Own(timer, owner));
        } else {
            self.messages.set_owner(timer, schedule.owner);
        }
        Ok(timer)
    }

    /// Cancels a timer at once, like [`Actors::cancel`](crate::Actors::cancel).
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.messages.cancel(timer)
    }

    /// Spawns an actor from a tuple of components. The id can be sent to and given timers at once.
    ///
    /// Gives `None` if a [hard](crate::Limits::hard) limit or the budget refuses it,
    /// or during [`Actors::clear`](crate::Actors::clear).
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

    /// Kills an actor and its descendants. Asking twice is harmless.
    pub fn despawn(&mut self, actor: Actor) {
        if self.slots.mark_dying(actor) {
            self.changes.push(self.envelope(actor), Action::Despawn);
        }
    }

    /// Plugs a component into an actor, like [`Actors::insert`](crate::Actors::insert).
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T) {
        if self.check_room().is_ok() {
            let edit = self
                .changes
                .edit(move |storage| storage.insert(actor, component));
            self.changes
                .push(self.envelope(actor), Action::Insert(TypeId::of::<T>, edit));
        }
    }

    /// Removes an actor's `T`, if it has one.
    pub fn remove<T: Component>(&mut self, actor: Actor) {
        if self.check_room().is_ok() {
            let edit = self
                .changes
                .edit(move |storage| drop(storage.remove::<T>(actor)));
            self.changes
                .push(self.envelope(actor), Action::Remove(TypeId::of::<T>, edit));
        }
    }

    /// Gives `child` a parent at once, like [`Actors::attach`](crate::Actors::attach). Either may
    /// be a spawn that has not landed.
    ///
    /// # Errors
    ///
    /// [`Refused::Dead`] or [`Refused::Cycle`].
    #[inline]
    pub fn attach(&mut self, child: Actor, parent: Actor) -> Result<(), Refused> {
        self.slots.attach(child, parent)
    }

    /// Takes an actor from its parent at once; false if it had none.
    #[inline]
    pub fn detach(&mut self, child: Actor) -> bool {
        self.slots.detach(child)
    }

    /// The actor's parent, if it is alive and has one.
    #[inline]
    pub fn parent(&self, child: Actor) -> Option<Actor> {
        self.slots.parent(child)
    }

    /// The actor's children, in the order that they were attached.
    ///
    /// The context stays free to use in the loop, even to detach the child in hand. Detaching the
    /// one that comes next ends the loop.
    #[inline]
    pub fn children(&self, parent: Actor) -> impl Iterator<Item = Actor> + use<'a> {
        self.slots.children(parent)
    }

    fn spawn_by(&mut self, spawn: impl FnOnce(&mut Storage, Actor) + 'a) -> Option<Actor> {
        if self.clearing {
            return None;
        }
        self.check_room().ok()?;
        let actor = self.reserve().ok()?;
        let edit = self.changes.edit(move |storage| spawn(storage, actor));
        self.changes.push(self.envelope(actor), Action::Spawn(edit));
        Some(actor)
    }

    pub(crate) fn reserve(&mut self) -> Result<Actor, Refused> {
        self.slots.reserve().ok_or_else(|| self.refuse_spawn())
    }

    pub(crate) fn refuse_spawn(&mut self) -> Refused {
        tracing::debug!(target: "kumiki_actor", "spawn refused: the actors are at their limit");
        self.messages.refuse(Refused::ActorsFull, self.origin)
    }

    fn check_room(&mut self) -> Result<(), Refused> {
        if self.changes.room != 0 {
            return Ok(());
        }
        tracing::debug!(target: "kumiki_actor", "change refused: too many at once");
        let refused = match self.messages.limits.hard {
            true => Refused::TooManyChanges,
            false => Refused::Runaway,
        };
        Err(self.messages.refuse(refused, self.origin))
    }

    /// Whether the running handler is the `Added` hook of this component of this actor.
    #[inline]
    fn is_adding(&self, actor: Actor, component: TypeId) -> bool {
        let running = self.messages.types.get(usize::from(self.origin.kind));
        actor == self.me() && running.is_some_and(|running| running.added == Some(component))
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
