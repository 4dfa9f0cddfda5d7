//! The calls that spawn, despawn, insert, remove and attach.

use std::any::TypeId;

use hecs::{BuiltEntityClone, Component, DynamicBundle, EntityBuilder};

use super::lending::Lending;
use super::owner::Actors;
use crate::dispatch::Dispatcher;
use crate::handler::{Changes, Context};
use crate::id::Actor;
use crate::message::Envelope;
use crate::refused::Refused;
use crate::world::{Overlay, Storage, spawn_with};

/// Structural changes. Each runs its hooks, and lands what they ask for, before it returns.
impl<G: 'static> Actors<G> {
    /// Spawns an actor from a tuple of components or any other hecs bundle. Gives `None` only
    /// at a [hard](crate::Limits::hard) limit, or among 2²⁴ actors.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn spawn(&mut self, components: impl DynamicBundle, game: &mut G) -> Option<Actor> {
        self.lending_nothing().spawn(components, game)
    }

    /// Spawns a copy of a prefab with `overlay` laid over it, before any hook sees it. Otherwise
    /// like [`spawn`](Self::spawn).
    pub fn spawn_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay,
        game: &mut G,
    ) -> Option<Actor> {
        self.lending_nothing().spawn_from(prefab, overlay, game)
    }

    /// Spawns `count` actors that can refer to each other, such as a level's, and gives their ids.
    ///
    /// `build` is called for each with its index, the ids of all, and an empty builder to put its
    /// components in. All are in the world before any hook runs, and then their hooks run in order.
    ///
    /// ```
    /// # use kumiki_actor::{Actor, Limits, Wiring};
    /// struct Portal { to: Actor }
    ///
    /// let mut actors = Wiring::new().build(Limits::default())?;
    /// let ids = actors.spawn_group(2, &mut (), |index, ids, builder| {
    ///     builder.add(Portal { to: ids[1 - index] });
    /// })?;
    /// let [a, b] = [ids[0], ids[1]];
    /// assert_eq!(actors.get::<Portal>(a).map(|portal| portal.to), Some(b));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Refused::ActorsFull`] if they do not all fit under a hard limit. None is spawned then.
    pub fn spawn_group(
        &mut self,
        count: usize,
        game: &mut G,
        build: impl FnMut(usize, &[Actor], &mut EntityBuilder),
    ) -> Result<&[Actor], Refused> {
        self.lending_nothing().spawn_group(count, game, build)?;
        Ok(&self.group)
    }

    /// Kills an actor, its timers and its descendants; false if it was dead already.
    pub fn despawn(&mut self, actor: Actor, game: &mut G) -> bool {
        self.lending_nothing().despawn(actor, game)
    }

    /// Like [`despawn`](Self::despawn), but no hook runs.
    pub fn despawn_without_hooks(&mut self, actor: Actor) -> bool {
        let alive = self.contains(actor);
        self.without_hooks(|dispatcher, cx| {
            let mut next = alive.then_some(actor);
            while let Some(member) = next {
                // Each goes after its children, so the way back up is never lost.
                next = cx.children(member).next();
                if next.is_none() {
                    next = cx.parent(member).filter(|_| member != actor);
                    let location = cx.slots.location_or_nowhere(member);
                    dispatcher.despawn_without_hooks(member, location, cx);
                }
            }
        });
        alive
    }

    /// Plugs a component into an actor; false if the actor is dead.
    ///
    /// If it has a `T` already, [`Removed`](crate::Removed) hooks see the old one and then
    /// [`Added`](crate::Added) hooks the new.
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T, game: &mut G) -> bool {
        self.lending_nothing().insert(actor, component, game)
    }

    /// Takes out an actor's `T`, or gives `None` if it is dead or has none.
    pub fn remove<T: Component>(&mut self, actor: Actor, game: &mut G) -> Option<T> {
        self.lending_nothing().remove(actor, game)
    }

    /// Kills every actor in order of slot, running its hooks, and drops every message and timer.
    ///
    /// The hooks can spawn nothing, so nothing is left. Old ids stay dead, the tick runs on, and
    /// whatever was warm stays warm.
    pub fn clear(&mut self, game: &mut G) {
        self.lending_nothing().clear(game);
    }

    /// Like [`clear`](Self::clear), but no hook runs.
    pub fn clear_without_hooks(&mut self) {
        self.without_hooks(|dispatcher, cx| {
            for (actor, location) in cx.slots.iter() {
                dispatcher.despawn_without_hooks(actor, location, cx);
            }
            cx.messages.drop_queue();
        });
    }

    /// Lends a context to work that runs no handler, and so needs no mediator.
    fn without_hooks(&mut self, work: impl FnOnce(&mut Dispatcher<G>, &mut Context<'_>)) {
        self.guarded(|actors| {
            let changes = Changes::new(&actors.arena, 0);
            let mut cx = Context::new(&mut actors.messages, &actors.slots, changes, &());
            work(&mut actors.dispatcher, &mut cx);
        });
    }
}

/// Parents and children.
impl<G: 'static> Actors<G> {
    /// Makes `child` the last child of `parent`, and takes it from any other parent.
    ///
    /// A child dies with its parent: after the parent's hooks, which can still detach it, and with
    /// the parent as the [`sender`](Context::sender) of its own. Messages that
    /// [bubble](crate::Wiring::bubbles) go on from a child to its parent. Nothing else follows; to
    /// move a child with its parent, write a handler with [`OthersMut`](crate::OthersMut).
    ///
    /// # Errors
    ///
    /// [`Refused::Dead`] if either is dead, and [`Refused::Cycle`] if `parent` is `child` or one of
    /// its descendants.
    pub fn attach(&mut self, child: Actor, parent: Actor) -> Result<(), Refused> {
        self.slots.attach(child, parent)
    }

    /// Takes an actor from its parent; false if it had none.
    pub fn detach(&mut self, child: Actor) -> bool {
        self.slots.detach(child)
    }

    /// The actor's parent, if it is alive and has one.
    pub fn parent(&self, child: Actor) -> Option<Actor> {
        self.slots.parent(child)
    }

    /// The actor's children, in the order that they were attached.
    pub fn children(&self, parent: Actor) -> impl Iterator<Item = Actor> {
        self.slots.children(parent)
    }
}

impl<G: 'static> Lending<'_, G> {
    /// As [`Actors::spawn`].
    pub fn spawn(&mut self, components: impl DynamicBundle, game: &mut G) -> Option<Actor> {
        self.spawn_by(|storage, id| storage.spawn(id, components), game)
    }

    /// As [`Actors::spawn_from`].
    pub fn spawn_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay,
        game: &mut G,
    ) -> Option<Actor> {
        self.spawn_by(|storage, id| spawn_with(storage, id, prefab, overlay), game)
    }

    /// As [`Actors::spawn_group`].
    ///
    /// # Errors
    ///
    /// [`Refused::ActorsFull`].
    pub fn spawn_group(
        &mut self,
        count: usize,
        game: &mut G,
        mut build: impl FnMut(usize, &[Actor], &mut EntityBuilder),
    ) -> Result<&[Actor], Refused> {
        let mut ids = std::mem::take(&mut self.group);
        let mut builder = std::mem::take(&mut self.warming.builder);
        ids.clear();
        let spawned = self.scope(game, |dispatcher, cx, game| {
            if count > cx.slots.room() {
                return Err(cx.refuse_spawn());
            }
            ids.extend((0..count).filter_map(|_| cx.slots.reserve()));
            for (index, &actor) in ids.iter().enumerate() {
                build(index, &ids, &mut builder);
                dispatcher.storage.spawn_built(actor, &mut builder);
                dispatcher.enter(actor, cx);
            }
            dispatcher.run_added_for_all(&mut ids.iter().copied(), count, cx, game);
            Ok(())
        });
        (self.group, self.warming.builder) = (ids, builder);
        spawned.map(|()| &*self.actors.group)
    }

    /// As [`Actors::despawn`].
    pub fn despawn(&mut self, actor: Actor, game: &mut G) -> bool {
        let alive = self.slots.contains(actor);
        self.scope(game, |dispatcher, cx, game| {
            dispatcher.despawn(Envelope::outside(actor), cx, game);
        });
        alive
    }

    /// As [`Actors::insert`].
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T, game: &mut G) -> bool {
        let (alive, envelope) = (self.slots.contains(actor), Envelope::outside(actor));
        let mut insert = once(|storage| storage.insert(actor, component));
        self.scope(game, |dispatcher, cx, game| {
            dispatcher.insert(envelope, TypeId::of::<T>(), &mut insert, cx, game);
        });
        alive
    }

    /// As [`Actors::remove`].
    pub fn remove<T: Component>(&mut self, actor: Actor, game: &mut G) -> Option<T> {
        let (mut removed, envelope) = (None, Envelope::outside(actor));
        self.scope(game, |dispatcher, cx, game| {
            let mut remove = |storage: &mut Storage| removed = storage.remove(actor);
            dispatcher.remove(envelope, TypeId::of::<T>(), &mut remove, cx, game);
        });
        removed
    }

    /// As [`Actors::clear`].
    pub fn clear(&mut self, game: &mut G) {
        for id in 0..self.slots.ids() as u32 {
            self.scope(game, |dispatcher, cx, game| {
                cx.clearing = true;
                dispatcher.despawn(Envelope::outside(cx.slots.actor(id)), cx, game);
            });
        }
        self.guarded(|actors| actors.messages.drop_queue());
    }

    fn spawn_by(&mut self, spawn: impl FnOnce(&mut Storage, Actor), game: &mut G) -> Option<Actor> {
        self.scope(game, |dispatcher, cx, game| {
            let actor = cx.reserve().ok()?;
            let mut spawn = once(|storage| spawn(storage, actor));
            dispatcher.spawn(Envelope::outside(actor), &mut spawn, cx, game);
            Some(actor)
        })
    }
}

/// Lets an edit that gives away its components pass as a trait object.
fn once(edit: impl FnOnce(&mut Storage)) -> impl FnMut(&mut Storage) {
    let mut edit = Some(edit);
    move |storage| {
        if let Some(edit) = edit.take() {
            edit(storage);
        }
    }
}
