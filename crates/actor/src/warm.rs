//! Making at load the allocations that play would otherwise make.

use std::any::TypeId;

use hecs::{BuiltEntityClone, Component, DynamicBundle, World};

use crate::{Actor, Actors, Overlay, overlay, roster};

type Toggle = dyn Fn(&mut World, Actor) + Send;

/// A component that actors with a `host` may gain and lose.
pub(crate) struct Plug {
    host: TypeId,
    /// Adds the component if it is missing, and removes it if not.
    toggle: Box<Toggle>,
    /// Warming makes archetypes, whose order shows in queries, so plugs are sorted by this.
    pub(crate) paths: [&'static str; 2],
}

impl Plug {
    pub(crate) fn new<Host: Component, T: Component + Clone>(sample: T) -> Self {
        Self {
            host: TypeId::of::<Host>(),
            toggle: Box::new(move |world, actor| {
                if world.remove_one::<T>(actor).is_err() {
                    overlay::put(world, actor, sample.clone());
                }
            }),
            paths: [std::any::type_name::<T>(), std::any::type_name::<Host>()],
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Room {
    /// The sum of the counts that warming was given.
    wanted: usize,
    /// The rows that hecs is known to have.
    made: usize,
}

#[derive(Default)]
pub(crate) struct Warmth {
    pub(crate) plugs: Vec<Plug>,
    /// By archetype.
    rooms: Vec<Room>,
    queries: Vec<fn(&World)>,
}

/// Warming: do it at load, and nothing allocates in play.
///
/// The queue, the timers, the trace and every message type in the wiring are ready from the build.
/// What is left is hecs's storage, which depends on what will be spawned. An actor that was not
/// warmed for still spawns, and may allocate.
impl<G: 'static> Actors<G> {
    /// Makes room for `count` actors like this one, and for every form that
    /// [`Wiring::pluggable`](crate::Wiring::pluggable) lets them take.
    ///
    /// Give it what you will give `spawn`: a tuple of the same type, or a `&BuiltEntityClone`.
    /// Counts add up, so warm each prefab for its own number even if some have the same
    /// components. No hook runs and no id is used.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn warm(&mut self, components: impl DynamicBundle + Clone, count: usize) {
        self.warm_by(&|world| world.spawn(components.clone()), count);
    }

    /// Like [`warm`](Self::warm), for what you will give `spawn_from`. Only the overlay's types
    /// matter, and only those that the prefab lacks.
    pub fn warm_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay + Clone,
        count: usize,
    ) {
        self.warm_by(
            &|world| overlay::spawn(world, prefab, overlay.clone()),
            count,
        );
    }

    /// Fills hecs's cache for one of its own queries, as made through [`world`](Self::world) or
    /// [`query_mut`](Self::query_mut), and keeps it filled through later warming.
    pub fn warm_query<Q: hecs::Query>(&mut self) {
        self.warmth
            .queries
            .push(|world| _ = world.query::<Q>().iter());
        self.refresh();
    }

    fn warm_by(&mut self, spawn: &dyn Fn(&mut World) -> Actor, count: usize) {
        // Each form is an archetype, and the plugs to toggle to reach it.
        let first = self.stand_in(0, spawn, &[]);
        let mut forms = vec![(self.leave(first), Vec::new())];
        let mut next = 0;
        while let Some((archetype, path)) = forms.get(next).cloned() {
            next += 1;
            self.make_room(archetype, count, spawn, &path);
            for plug in 0..self.warmth.plugs.len() {
                if self
                    .cast
                    .archetype(archetype)
                    .has_dynamic(self.warmth.plugs[plug].host)
                {
                    let path = [&path[..], &[plug]].concat();
                    let stand_in = self.stand_in(0, spawn, &path);
                    let form = self.leave(stand_in);
                    if forms.iter().all(|(known, _)| *known != form) {
                        forms.push((form, path));
                    }
                }
            }
        }
        self.refresh();
    }

    /// hecs reserves rows only for tuples, so this fills the archetype and empties it again.
    fn make_room(
        &mut self,
        archetype: u32,
        count: usize,
        spawn: &dyn Fn(&mut World) -> Actor,
        path: &[usize],
    ) {
        let (index, most) = (archetype as usize, self.roster.capacity());
        let live = self.cast.archetype(archetype).len() as usize;
        let rooms = &mut self.warmth.rooms;
        rooms.resize(rooms.len().max(index + 1), Room::default());
        let room = &mut rooms[index];
        room.wanted = room.wanted.max(live).saturating_add(count).min(most);
        if room.made < room.wanted {
            // Doubling keeps many small calls from costing the square of their number.
            room.made = room.wanted.max(2 * room.made).min(most);
            let missing = room.made - live;
            let stand_ins: Vec<_> = (0..missing)
                .map(|n| self.stand_in(n, spawn, path))
                .collect();
            for stand_in in stand_ins.into_iter().rev() {
                self.cast.discard(stand_in);
            }
        }
    }

    /// Spawns an entity with an id beyond any actor's.
    fn stand_in(
        &mut self,
        number: usize,
        spawn: &dyn Fn(&mut World) -> Actor,
        path: &[usize],
    ) -> Actor {
        let world = &mut self.cast.world;
        world.set_freelist(&[roster::actor((self.roster.ids() + number) as u32, 1)]);
        let stand_in = spawn(world);
        for &plug in path {
            (self.warmth.plugs[plug].toggle)(world, stand_in);
        }
        stand_in
    }

    /// Discards a stand-in, and gives the archetype that it was in.
    fn leave(&mut self, stand_in: Actor) -> u32 {
        let archetype = self.cast.locate(stand_in, &mut self.post);
        self.cast.discard(stand_in);
        archetype
    }

    /// A new archetype makes every cached query stale.
    pub(crate) fn refresh(&mut self) {
        self.cast.learn(&mut self.post);
        for query in &self.warmth.queries {
            query(&self.cast.world);
        }
    }
}
