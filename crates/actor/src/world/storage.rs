//! The hecs world, behind the few changes that this crate makes to it.

#[cfg(feature = "snapshots")]
use std::any::type_name;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};

use hecs::{Archetype, Component, DynamicBundle, QueryMut, TakenEntity, World};

use crate::id::{self, Actor};

/// A world that is never replaced, so that what was prepared for its archetypes stays true.
///
/// hecs's list of free ids is kept empty. The slots choose the ids, and one that was reserved
/// through a lent `&World` must not become an entity that no hook has seen.
#[allow(missing_debug_implementations)]
pub struct Storage {
    world: World,
    identity: usize,
    /// For each archetype, the tuple of types whose arrival made it, as far as that is known.
    #[cfg(feature = "snapshots")]
    made_from: Vec<String>,
}

impl Storage {
    pub(crate) fn new(world: World) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let identity = MADE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |made| {
            made.checked_add(1)
        });
        #[cfg(feature = "snapshots")]
        let made_from = vec![String::new(); world.archetypes().len()];
        Self {
            #[cfg(feature = "snapshots")]
            made_from,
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

    #[cfg(feature = "snapshots")]
    pub(crate) fn made_from(&self, archetype: usize) -> &str {
        &self.made_from[archetype]
    }

    /// Makes hecs size its table for this many ids.
    pub(crate) fn reserve_ids(&mut self, ids: usize) {
        self.world.set_freelist(&[id::from_parts(ids as u32, 1)]);
        self.world.set_freelist(&[]);
    }

    /// Spawns under an id that is not alive.
    pub(crate) fn spawn<B: DynamicBundle>(&mut self, actor: Actor, components: B) {
        // With one id to choose from, hecs chooses ours.
        self.world.set_freelist(&[actor]);
        self.world.spawn(components);
        #[cfg(feature = "snapshots")]
        if self.made_from.len() < self.world.archetypes().len() {
            self.note_archetype(actor, type_name::<B>());
        }
    }

    /// Notes what made the archetype that the actor is alone in, so that an error can name a
    /// component that nobody registered.
    #[cfg(feature = "snapshots")]
    #[cold]
    fn note_archetype(&mut self, actor: Actor, path: &str) {
        let mut made_from = String::from(path);
        // A builder's type says nothing, but in a debug build hecs knows its components' names.
        if cfg!(debug_assertions) && !path.starts_with('(') {
            let (mut builder, mut described) = (hecs::EntityBuilder::new(), String::new());
            self.take(actor, |components| {
                described = format!("{:?}", components.type_info());
                builder.add_bundle(components);
            });
            self.world.set_freelist(&[actor]);
            self.world.spawn(builder.build());
            let quoted = Vec::from_iter(described.split('"').skip(1).step_by(2));
            made_from = format!("({})", quoted.join(", "));
        }
        self.made_from
            .resize(self.world.archetypes().len(), made_from);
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
            #[cfg(feature = "snapshots")]
            if self.made_from.len() < self.world.archetypes().len() {
                self.note_archetype(actor, type_name::<(T,)>());
            }
        }
    }

    pub(crate) fn remove<T: Component>(&mut self, actor: Actor) -> Option<T> {
        self.world.set_freelist(&[]);
        let removed = self.world.remove_one(actor).ok();
        #[cfg(feature = "snapshots")]
        if self.made_from.len() < self.world.archetypes().len() {
            self.note_archetype(actor, "()");
        }
        removed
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
