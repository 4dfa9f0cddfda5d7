//! The hecs world, behind the few changes that this crate makes to it.

use std::any::{TypeId, type_name};
use std::mem::needs_drop;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};

use hecs::{Archetype, Component, DynamicBundle, EntityBuilder, QueryMut, TakenEntity, World};

use super::plain::Plain;
use super::slots::Location;
use super::visits::Visits;
use crate::id::{self, Actor};

/// A world that is never replaced, so that what was prepared for its archetypes stays true.
///
/// hecs's list of free ids is kept empty. The slots choose the ids, and one that was reserved
/// through a lent `&World` must not become an entity that no hook has seen.
///
/// A component's `Clone` or `Drop` never runs while hecs is moving a row. If it panicked there,
/// hecs would keep a row that was never written, or lose track of the row that it moved.
#[allow(missing_debug_implementations)]
pub struct Storage {
    world: World,
    identity: usize,
    /// By id. hecs trusts that the id which it is told to use is not alive.
    alive: Vec<bool>,
    visits: Visits,
    plain: Plain,
    /// Where components are cloned to and dropped from.
    staging: EntityBuilder,
    /// For each archetype, the tuple of types whose arrival made it, as far as that is known.
    #[cfg(feature = "snapshots")]
    made_from: Vec<String>,
}

impl Storage {
    pub(crate) fn new(world: World, mut plain: Plain) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let identity = MADE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |made| {
            made.checked_add(1)
        });
        let ids = || world.archetypes().flat_map(Archetype::ids);
        let mut alive = vec![false; ids().max().map_or(0, |&last| last as usize + 1)];
        for &id in ids() {
            alive[id as usize] = true;
        }
        for (index, archetype) in world.archetypes().enumerate() {
            plain.add(index, archetype);
        }
        let archetypes = world.archetypes().len();
        Self {
            identity: identity.expect("too many worlds have been made"),
            alive,
            visits: Visits::new(archetypes),
            plain,
            staging: EntityBuilder::new(),
            #[cfg(feature = "snapshots")]
            made_from: vec![String::new(); archetypes],
            world,
        }
    }

    /// A number that no other storage has had.
    #[inline]
    pub(crate) fn identity(&self) -> usize {
        self.identity
    }

    #[inline]
    pub(crate) fn archetype(&self, index: u32) -> &Archetype {
        let archetype = self.world.archetypes().nth(index as usize);
        archetype.expect("archetypes are never removed")
    }

    /// The archetypes in the order that they are visited. Any that is left out is empty.
    #[inline]
    pub(crate) fn order(&self) -> &[u32] {
        self.visits.order()
    }

    /// The archetypes that have actors, in order.
    #[inline]
    pub(crate) fn occupied(&self) -> impl Iterator<Item = &Archetype> {
        let archetypes = self.order().iter().map(|&index| self.archetype(index));
        archetypes.filter(|rows| !rows.is_empty())
    }

    /// How many actors have a `T`.
    pub(crate) fn count<T: Component>(&self) -> usize {
        let holders = self.occupied().filter(|rows| rows.has::<T>());
        holders.map(|rows| rows.len() as usize).sum()
    }

    pub(crate) fn visits_mut(&mut self) -> &mut Visits {
        &mut self.visits
    }

    /// The archetype that the latest spawn, insert or removal moved its actor to.
    #[inline]
    pub(crate) fn entered(&self) -> u32 {
        self.visits.latest()
    }

    #[cfg(feature = "snapshots")]
    pub(crate) fn made_from(&self, archetype: usize) -> &str {
        &self.made_from[archetype]
    }

    /// Makes room for this many ids.
    pub(crate) fn reserve_ids(&mut self, ids: usize) {
        self.alive.resize(self.alive.len().max(ids + 1), false);
        if !self.alive[ids] {
            self.world.set_freelist(&[id::from_parts(ids as u32, 1)]);
            self.world.set_freelist(&[]);
        }
    }

    /// A storage for another world, which takes over what this one has learned and reserved.
    #[cfg(feature = "snapshots")]
    pub(crate) fn successor(&mut self, world: World) -> Self {
        Self {
            staging: std::mem::take(&mut self.staging),
            ..Self::new(world, self.plain.clone())
        }
    }

    /// Spawns under an id that is not alive.
    pub(crate) fn spawn<B: DynamicBundle>(&mut self, actor: Actor, components: B) {
        // A tuple has a key, and only moves its components. A prefab has none, and clones them.
        if components.key().is_some() {
            self.choose_id(actor);
            self.world.spawn(components);
            if self.has_new_archetype() && !needs_drop::<B>() {
                self.learn_newest();
            }
        } else {
            self.staging.clear();
            self.staging.add_bundle(components);
            self.choose_id(actor);
            self.world.spawn(self.staging.build());
        }
        self.arrive(actor, type_name::<B>());
    }

    /// Like [`spawn`](Self::spawn), for components that are in a builder already.
    pub(crate) fn spawn_built(&mut self, actor: Actor, builder: &mut EntityBuilder) {
        self.choose_id(actor);
        self.world.spawn(builder.build());
        self.arrive(actor, "");
    }

    /// With one id to choose from, hecs chooses ours.
    fn choose_id(&mut self, actor: Actor) {
        let id = actor.id() as usize;
        if self.alive.len() <= id {
            self.alive.resize(id + 1, false);
        }
        assert!(!self.alive[id], "the id is in use");
        self.world.set_freelist(&[actor]);
    }

    /// Notes the archetype that the actor has just entered, by way of the bundle at this path.
    fn arrive(&mut self, actor: Actor, path: &str) {
        self.alive[actor.id() as usize] = true;
        if self.has_new_archetype() {
            self.add_archetype(actor, path);
        }
        self.visits.enter(actor, &self.world);
    }

    #[inline]
    fn has_new_archetype(&self) -> bool {
        self.visits.len() < self.world.archetypes().len()
    }

    /// Learns that the types of the newest archetype are plain.
    #[cold]
    fn learn_newest(&mut self) {
        let newest = self.world.archetypes().last();
        for id in newest.into_iter().flat_map(Archetype::component_types) {
            self.plain.learn(id);
        }
    }

    /// Passes the first actor of an archetype through the staging, which then has room for its
    /// like. Notes what made the archetype, so that an error can name an unregistered component.
    #[cold]
    #[cfg_attr(not(feature = "snapshots"), allow(unused_variables))]
    fn add_archetype(&mut self, actor: Actor, path: &str) {
        let index = self.visits.len();
        if let Some(archetype) = self.world.archetypes().nth(index) {
            self.plain.add(index, archetype);
        }
        self.visits.add();
        self.staging.clear();
        self.world.set_freelist(&[]);
        let components = self.world.take(actor).expect("the actor is alive");
        #[cfg(feature = "snapshots")]
        self.made_from.push(describe(&components, path));
        self.staging.add_bundle(components);
        self.world.set_freelist(&[actor]);
        self.world.spawn(self.staging.build());
    }

    /// Like [`despawn`](Self::despawn), and in half the time if the actor is known to be plain.
    pub(crate) fn despawn_at(&mut self, actor: Actor, at: Location) {
        let ids = self.archetype(at.archetype).ids();
        if self.plain.covers(at.archetype) && ids.get(at.row as usize) == Some(&actor.id()) {
            self.take(actor, |components, _| drop(components));
        } else {
            self.despawn(actor);
        }
    }

    pub(crate) fn despawn(&mut self, actor: Actor) {
        self.staging.clear();
        self.take(actor, |components, staging| {
            staging.add_bundle(components);
        });
        self.staging.clear();
    }

    /// Despawns, and moves the components to an empty builder.
    pub(crate) fn despawn_into(&mut self, actor: Actor, builder: &mut EntityBuilder) {
        self.take(actor, |components, _| {
            builder.add_bundle(components);
        });
    }

    #[inline]
    fn take(&mut self, actor: Actor, keep: impl FnOnce(TakenEntity<'_>, &mut EntityBuilder)) {
        self.world.set_freelist(&[]);
        let components = self.world.take(actor).expect("the actor is alive");
        keep(components, &mut self.staging);
        self.world.set_freelist(&[]);
        self.alive[actor.id() as usize] = false;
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
            if self.has_new_archetype() && !needs_drop::<T>() {
                self.plain.learn(TypeId::of::<T>());
            }
            self.arrive(actor, type_name::<(T,)>());
        }
    }

    pub(crate) fn remove<T: Component>(&mut self, actor: Actor) -> Option<T> {
        self.world.set_freelist(&[]);
        let removed = self.world.remove_one(actor).ok()?;
        self.arrive(actor, "()");
        Some(removed)
    }

    pub(crate) fn get_mut<T: Component>(&mut self, actor: Actor) -> Option<&mut T> {
        self.world.query_one_mut::<&mut T>(actor).ok()
    }

    pub(crate) fn query_mut<Q: hecs::Query>(&mut self) -> QueryMut<'_, Q> {
        self.world.query_mut()
    }
}

/// The path of a tuple of these components, if that can be known.
#[cfg(feature = "snapshots")]
fn describe(components: &TakenEntity<'_>, bundle_path: &str) -> String {
    // A builder's type says nothing, but in a debug build hecs knows its components' names.
    if cfg!(debug_assertions) && !bundle_path.starts_with('(') {
        let described = format!("{:?}", components.type_info());
        let quoted = Vec::from_iter(described.split('"').skip(1).step_by(2));
        return format!("({})", quoted.join(", "));
    }
    bundle_path.into()
}

impl Deref for Storage {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        &self.world
    }
}
