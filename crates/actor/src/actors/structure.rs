//! The calls that spawn, despawn, insert and remove.

use std::any::TypeId;

use hecs::{BuiltEntityClone, Component, DynamicBundle};

use super::Actors;
use crate::handler::{Changes, Context};
use crate::id::Actor;
use crate::message::Envelope;
use crate::world::{Overlay, Storage, spawn_with};

/// Structural changes. Each runs its hooks, and lands what they ask for, before it returns.
impl<G: 'static> Actors<G> {
    /// Spawns an actor from a tuple of components or any other hecs bundle. Gives `None` if the
    /// actors are at their limit.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn spawn(&mut self, components: impl DynamicBundle, game: &mut G) -> Option<Actor> {
        self.spawn_by(|storage, id| storage.spawn(id, components), game)
    }

    /// Spawns a copy of a prefab with `overlay` laid over it, before any hook sees it. Gives
    /// `None` if the actors are at their limit.
    pub fn spawn_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay,
        game: &mut G,
    ) -> Option<Actor> {
        self.spawn_by(|storage, id| spawn_with(storage, id, prefab, overlay), game)
    }

    /// Kills an actor and its timers; false if it was dead already.
    pub fn despawn(&mut self, actor: Actor, game: &mut G) -> bool {
        let alive = self.contains(actor);
        self.scope(game, |dispatcher, cx, game| {
            dispatcher.despawn(Envelope::outside(actor), cx, game)
        });
        alive
    }

    /// Plugs a component into an actor; false if the actor is dead.
    ///
    /// If it has a `T` already, [`Removed`](crate::Removed) hooks see the old one and then
    /// [`Added`](crate::Added) hooks the new.
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T, game: &mut G) -> bool {
        let alive = self.contains(actor);
        let mut insert = once(|storage| storage.insert(actor, component));
        self.scope(game, |dispatcher, cx, game| {
            dispatcher.insert(
                Envelope::outside(actor),
                TypeId::of::<T>(),
                &mut insert,
                cx,
                game,
            );
        });
        alive
    }

    /// Takes out an actor's `T`, or gives `None` if it is dead or has none.
    pub fn remove<T: Component>(&mut self, actor: Actor, game: &mut G) -> Option<T> {
        let mut removed = None;
        self.scope(game, |dispatcher, cx, game| {
            let mut remove = |storage: &mut Storage| removed = storage.remove(actor);
            dispatcher.remove(
                Envelope::outside(actor),
                TypeId::of::<T>(),
                &mut remove,
                cx,
                game,
            );
        });
        removed
    }

    /// Kills every actor in order of slot, running its hooks, and drops every message and timer.
    ///
    /// The hooks can spawn nothing, so nothing is left. Old ids stay dead, the tick runs on, and
    /// whatever was warm stays warm.
    pub fn clear(&mut self, game: &mut G) {
        for id in 0..self.slots.ids() as u32 {
            self.scope(game, |dispatcher, cx, game| {
                cx.clearing = true;
                dispatcher.despawn(Envelope::outside(cx.slots.actor(id)), cx, game);
            });
        }
        self.messages.drop_queue();
    }

    /// Like [`clear`](Self::clear), but no hook runs.
    pub fn clear_without_hooks(&mut self) {
        let mut cx = Context::new(
            &mut self.messages,
            &self.slots,
            Changes::new(&self.arena, 0),
        );
        for (actor, location) in self.slots.iter() {
            self.dispatcher
                .despawn_without_hooks(actor, location, &mut cx);
        }
        self.messages.drop_queue();
    }

    fn spawn_by(&mut self, spawn: impl FnOnce(&mut Storage, Actor), game: &mut G) -> Option<Actor> {
        self.scope(game, |dispatcher, cx, game| {
            let actor = cx.reserve()?;
            dispatcher.spawn(
                Envelope::outside(actor),
                &mut once(|storage| spawn(storage, actor)),
                cx,
                game,
            );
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
