//! The hecs world, behind the few changes that this crate makes to it.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};

use hecs::{Archetype, Component, DynamicBundle, QueryMut, TakenEntity, World};

use crate::id::Actor;

/// A world that is never replaced, so that what was prepared for its archetypes stays true.
///
/// hecs's list of free ids is kept empty. The slots choose the ids, and one that was reserved
/// through a lent `&World` must not become an entity that no hook has seen.
#[allow(missing_debug_implementations)]
pub struct Storage {
    world: World,
    identity: usize,
}

impl Storage {
    pub(crate) fn new(world: World) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let identity = MADE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |made| {
            made.checked_add(1)
        });
        Self {
            world,
            identity: identity.expect("too many worlds have been made"),
        }
    }

    /// A number that no other storage has had.
    #[inline(always)]
    pub(crate) fn identity(&self) -> usize {
        self.identity
    }

    #[inline(always)]
    pub(crate) fn archetype(&self, index: u32) -> &Archetype {
        let archetype = self.world.archetypes().nth(index as usize);
        archetype.expect("archetypes are never removed")
    }

    /// Spawns under an id that is not alive.
    pub(crate) fn spawn(&mut self, actor: Actor, components: impl DynamicBundle) {
        // With one id to choose from, hecs chooses ours.
        self.world.set_freelist(&[actor]);
        self.world.spawn(components);
    }

    pub(crate) fn despawn(&mut self, actor: Actor) {
        self.world.set_freelist(&[]);
        self.world.despawn(actor).expect("the actor is alive");
        self.world.set_freelist(&[]);
    }

    /// Despawns, and lends the components to `keep`.
    pub(crate) fn take(&mut self, actor: Actor, keep: impl FnOnce(TakenEntity<'_>)) {
        self.world.set_freelist(&[]);
        keep(self.world.take(actor).expect("the actor is alive"));
        self.world.set_freelist(&[]);
    }

    /// Replaces in place where it can, because hecs allocates even for an insert that moves
    /// nothing.
    pub(crate) fn insert<T: Component>(&mut self, actor: Actor, component: T) {
        if let Some(old) = self.get_mut(actor) {
            *old = component;
        } else {
            self.world.set_freelist(&[]);
            let inserted = self.world.insert_one(actor, component);
            inserted.expect("the actor is alive");
        }
    }

    pub(crate) fn remove<T: Component>(&mut self, actor: Actor) -> Option<T> {
        self.world.set_freelist(&[]);
        self.world.remove_one(actor).ok()
    }

    pub(crate) fn get_mut<T: Component>(&mut self, actor: Actor) -> Option<&mut T> {
        self.world.query_one_mut::<&mut T>(actor).ok()
    }

    pub(crate) fn query_mut<Q: hecs::Query>(&mut self) -> QueryMut<'_, Q> {
        self.world.query_mut()
    }
}

impl Deref for Storage {
    type Target = World;

    #[inline(always)]
    fn deref(&self) -> &World {
        &self.world
    }
}
