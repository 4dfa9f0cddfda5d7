//! The world and its routers: where structural changes land and hooks run.

use std::any::TypeId;

use super::router::{AnyRouter, Router, Upcoming};
use crate::handler::{Action, Context, Trigger};
use crate::id::Actor;
use crate::message::{Envelope, MessageTypes, Messages, Tagged};
use crate::world::{Location, Slots, Storage};

/// How many targets are looked up at a time. Their cache misses overlap, and when the processor
/// has guessed a route wrongly it learns so early.
const AHEAD: usize = 32;

/// The hooks that respond to one archetype, as kinds in running order.
#[derive(Default)]
struct Hooks {
    added: Vec<usize>,
    dying: Vec<usize>,
}

/// A change to the storage, with the types of its components erased.
pub(crate) type Edit<'a> = &'a mut dyn FnMut(&mut Storage);

pub(crate) struct Dispatcher<G> {
    pub(crate) storage: Storage,
    /// By kind.
    pub(crate) routers: Vec<Box<Tagged<dyn AnyRouter<G>>>>,
    /// For each kind, what sets it off, if it is a hook's.
    triggers: Vec<Option<Trigger>>,
    /// By archetype.
    hooks: Vec<Hooks>,
}

impl<G: 'static> Dispatcher<G> {
    pub(crate) fn new(
        storage: Storage,
        routers: Vec<Box<Tagged<dyn AnyRouter<G>>>>,
        triggers: Vec<Option<Trigger>>,
    ) -> Self {
        Self {
            storage,
            routers,
            triggers,
            hooks: Vec::new(),
        }
    }

    /// The router of `M`, if that is in the wiring, and the storage to run it on.
    #[inline]
    pub(crate) fn router<M: 'static>(
        &mut self,
        types: &MessageTypes,
    ) -> Option<(&Router<M, G>, &mut Storage)> {
        let mut kind = types.guess::<M>();
        if !self.routers.get(kind)?.is::<Router<M, G>>() {
            kind = types.of::<M>()?;
        }
        let router = self.routers[kind].downcast()?;
        Some((router, &mut self.storage))
    }

    /// Works out the routes of the archetypes that are new since the last call.
    pub(crate) fn add_routes(&mut self, messages: &mut Messages) {
        for index in self.hooks.len() as u32..self.storage.archetypes().len() as u32 {
            let mut hooks = Hooks::default();
            for (kind, (router, trigger)) in self.routers.iter_mut().zip(&self.triggers).enumerate()
            {
                let eligible = match *trigger {
                    Some(Trigger::Added(component) | Trigger::Removed(component)) => {
                        self.storage.archetype(index).has_dynamic(component)
                    }
                    _ => true,
                };
                router.add_route(&self.storage, index, eligible);
                let responds = !router.route(index).is_empty();
                messages.types[kind].responds.push(responds);
                match trigger.filter(|_| responds) {
                    Some(Trigger::Added(_)) => hooks.added.push(kind),
                    Some(Trigger::Removed(_)) => hooks.dying.push(kind),
                    Some(Trigger::Died) => hooks.dying.insert(0, kind),
                    None => {}
                }
            }
            self.hooks.push(hooks);
        }
    }

    /// Starts again on another storage, and gives back the old one.
    #[cfg(feature = "snapshots")]
    pub(crate) fn replace_storage(&mut self, storage: Storage, messages: &mut Messages) -> Storage {
        let old = std::mem::replace(&mut self.storage, storage);
        self.hooks.clear();
        for message_type in messages.types.iter_mut() {
            message_type.responds.clear();
        }
        self.add_routes(messages);
        old
    }

    /// The archetype that an actor has just entered, which then has its routes.
    pub(crate) fn locate(&mut self, messages: &mut Messages) -> u32 {
        self.add_routes(messages);
        self.storage.entered()
    }

    /// Delivers up to `most` messages, as far as the first structural change. Gives how many.
    #[inline]
    pub(crate) fn deliver(&mut self, most: usize, cx: &mut Context<'_>, game: &mut G) -> usize {
        let (mut ahead, mut taken) = ([Upcoming::default(); AHEAD], 0);
        while taken < most && cx.changes.is_empty() && cx.messages.flows() {
            let waiting = cx.messages.queue.waiting();
            let ahead = &mut ahead[..AHEAD.min(most - taken).min(waiting.len())];
            for (upcoming, queued) in ahead.iter_mut().zip(waiting) {
                upcoming.kind = queued.kind;
                upcoming.location = cx.slots.location_or_nowhere(queued.envelope.target);
            }
            let mut rest = &*ahead;
            while let [next, ..] = rest
                && cx.changes.is_empty()
            {
                let router = &mut self.routers[next.kind as usize];
                rest = &rest[router.deliver(rest, &mut self.storage, cx, game)..];
            }
            taken += ahead.len() - rest.len();
        }
        taken
    }

    /// Ends a round of delivery that has left messages in the queue.
    #[cold]
    pub(crate) fn give_back(&mut self, messages: &mut Messages) {
        for (router, message_type) in self.routers.iter_mut().zip(messages.types.iter_mut()) {
            router.give_back(&mut *message_type.payloads);
        }
    }

    /// Lands the waiting changes, and those that their hooks ask for.
    pub(crate) fn land_changes(&mut self, cx: &mut Context<'_>, game: &mut G) {
        let allowance = cx.messages.limits.hook_allowance(cx.slots.live());
        cx.changes.room = cx.changes.room.min(allowance);
        while let Some(change) = cx.changes.pop() {
            let envelope = change.envelope;
            match change.action {
                Action::Spawn(edit) => {
                    self.spawn(envelope, &mut |s| edit.finish(Some(s)), cx, game)
                }
                Action::Insert(component, edit) => {
                    self.insert(
                        envelope,
                        component(),
                        &mut |s| edit.finish(Some(s)),
                        cx,
                        game,
                    );
                    edit.finish(None);
                }
                Action::Remove(component, edit) => {
                    self.remove(
                        envelope,
                        component(),
                        &mut |s| edit.finish(Some(s)),
                        cx,
                        game,
                    );
                }
                Action::Despawn => self.despawn(envelope, cx, game),
                Action::Own(timer, owner) if self.has(envelope.target, owner(), cx.slots) => {
                    cx.messages.set_owner(timer, Some(owner));
                }
                Action::Own(timer, _) => _ = cx.messages.cancel(timer),
            }
        }
    }

    /// Whether the actor is in the world, with this component.
    pub(crate) fn has(&self, actor: Actor, component: TypeId, slots: &Slots) -> bool {
        let location = slots.location(actor);
        location.is_some_and(|at| self.storage.archetype(at.archetype).has_dynamic(component))
    }

    /// Lands a spawn whose id is reserved.
    pub(crate) fn spawn(
        &mut self,
        envelope: Envelope,
        spawn: Edit<'_>,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        spawn(&mut self.storage);
        let archetype = self.enter(envelope.target, cx);
        self.run_added(envelope, archetype, cx, game);
    }

    /// Runs the hooks of `count` actors that have come together. No change lands until the last has
    /// run, so that none runs twice or not at all.
    pub(crate) fn run_added_for_all(
        &mut self,
        actors: &mut dyn Iterator<Item = Actor>,
        count: usize,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        cx.changes.room = cx.changes.room.max(4 * count);
        for actor in actors {
            let archetype = cx.slots.location_or_nowhere(actor).archetype;
            self.run_added(Envelope::outside(actor), archetype, cx, game);
        }
    }

    /// Runs the hooks of all a new actor's components.
    fn run_added(
        &mut self,
        envelope: Envelope,
        archetype: u32,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        for &kind in &self.hooks[archetype as usize].added {
            self.routers[kind].hook(envelope, false, &mut self.storage, cx, game);
        }
    }

    pub(crate) fn insert(
        &mut self,
        envelope: Envelope,
        component: TypeId,
        insert: Edit<'_>,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let Some(location) = cx.slots.location(envelope.target) else {
            return;
        };
        let mut archetype = location.archetype;
        if self.storage.archetype(archetype).has_dynamic(component) {
            self.run_hook(Trigger::Removed(component), envelope, archetype, cx, game);
            cx.messages
                .cancel_timers_of(envelope.target, Some(component));
            insert(&mut self.storage);
        } else {
            archetype = self.shift(envelope.target, location, insert, cx);
        }
        self.run_hook(Trigger::Added(component), envelope, archetype, cx, game);
    }

    pub(crate) fn remove(
        &mut self,
        envelope: Envelope,
        component: TypeId,
        remove: Edit<'_>,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        if let Some(location @ Location { archetype, .. }) = cx.slots.location(envelope.target)
            && self.storage.archetype(archetype).has_dynamic(component)
        {
            self.run_hook(Trigger::Removed(component), envelope, archetype, cx, game);
            cx.messages
                .cancel_timers_of(envelope.target, Some(component));
            self.shift(envelope.target, location, remove, cx);
        }
    }

    pub(crate) fn despawn(&mut self, envelope: Envelope, cx: &mut Context<'_>, game: &mut G) {
        let Some(location) = cx.slots.location(envelope.target) else {
            return;
        };
        for &kind in &self.hooks[location.archetype as usize].dying {
            self.routers[kind].hook(envelope, true, &mut self.storage, cx, game);
        }
        // The children's deaths wait their turn, so no depth of descent can overflow the stack.
        cx.me = envelope.target.id();
        cx.origin = envelope.origin;
        for child in cx.children(envelope.target) {
            cx.despawn(child);
        }
        self.despawn_without_hooks(envelope.target, location, cx);
    }

    pub(crate) fn despawn_without_hooks(
        &mut self,
        actor: Actor,
        location: Location,
        cx: &mut Context<'_>,
    ) {
        cx.messages.cancel_timers_of(actor, None);
        cx.slots.release(actor);
        self.storage.despawn_at(actor, location);
        self.close_gap(location, cx.slots);
    }

    /// Makes an edit that moves the actor to another archetype, and gives that.
    fn shift(&mut self, actor: Actor, from: Location, edit: Edit<'_>, cx: &mut Context<'_>) -> u32 {
        edit(&mut self.storage);
        self.close_gap(from, cx.slots);
        self.enter(actor, cx)
    }

    /// Notes in its slot which archetype an actor has just entered, and gives that.
    pub(crate) fn enter(&mut self, actor: Actor, cx: &mut Context<'_>) -> u32 {
        let archetype = self.locate(cx.messages);
        let row = self.storage.archetype(archetype).len() - 1;
        cx.slots.place(actor.id(), Location { archetype, row });
        archetype
    }

    /// hecs moves an archetype's last row into one that is vacated.
    fn close_gap(&self, gap: Location, slots: &Slots) {
        let ids = self.storage.archetype(gap.archetype).ids();
        if let Some(&moved) = ids.get(gap.row as usize) {
            slots.place(moved, gap);
        }
    }

    /// Runs the hooks of one component of a living actor.
    fn run_hook(
        &mut self,
        trigger: Trigger,
        envelope: Envelope,
        archetype: u32,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let Hooks { added, dying } = &self.hooks[archetype as usize];
        let mut kinds = added.iter().chain(dying);
        if let Some(&kind) = kinds.find(|&&kind| self.triggers[kind] == Some(trigger)) {
            self.routers[kind].hook(envelope, false, &mut self.storage, cx, game);
        }
    }
}
