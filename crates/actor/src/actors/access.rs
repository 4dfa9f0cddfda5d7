//! Looking at the actors: components, figures, and what is pending or past.

use hecs::{Component, QueryMut, QueryShared, World};

use super::owner::Actors;
use crate::id::Actor;
use crate::limits::Stats;
use crate::message::{Pending, Subject, TraceEntry};
use crate::order::Report;
use crate::world::{self, Query};

/// Components, with no message.
impl<G: 'static> Actors<G> {
    /// Whether the actor is alive.
    #[inline]
    pub fn contains(&self, actor: Actor) -> bool {
        self.slots.contains(actor)
    }

    /// How many actors are alive.
    pub fn len(&self) -> usize {
        self.slots.live()
    }

    /// Whether no actor is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The actor's `T`, or `None` if it is dead or has none.
    pub fn get<T: Component>(&self, actor: Actor) -> Option<hecs::Ref<'_, T>> {
        self.dispatcher.storage.get::<&T>(actor).ok()
    }

    /// The actor's `T` to change, or `None` if it is dead or has none.
    pub fn get_mut<T: Component>(&mut self, actor: Actor) -> Option<&mut T> {
        self.dispatcher.storage.get_mut(actor)
    }

    /// Visits every actor that matches a read-only [`Query`]. It never allocates and needs no
    /// warming.
    ///
    /// ```
    /// # use kumiki_actor::{Actor, Limits, Wiring, Without};
    /// struct Position(f32);
    /// struct Hidden;
    ///
    /// let mut actors = Wiring::new().build(Limits::default())?;
    /// let seen = actors.spawn((Position(1.0),), &mut ());
    /// actors.spawn((Position(2.0), Hidden), &mut ());
    /// actors.each::<(Actor, &Position, Without<Hidden>)>(|(actor, at, _)| {
    ///     assert_eq!((Some(actor), at.0), (seen, 1.0));
    /// });
    /// # Ok::<(), kumiki_actor::WiringError>(())
    /// ```
    pub fn each<Q: Query<Hecs: QueryShared>>(&self, visit: impl FnMut(Q::Item<'_>)) {
        world::each::<Q>(&self.dispatcher.storage, &self.slots, visit);
    }

    /// Like [`each`](Self::each), for a query that changes components.
    ///
    /// # Panics
    ///
    /// If `Q` borrows a component mutably and also in another way. `&mut T` beside
    /// [`OthersMut<T>`](crate::OthersMut) is allowed.
    pub fn each_mut<Q: Query>(&mut self, visit: impl FnMut(Q::Item<'_>)) {
        world::each_mut::<Q>(&mut self.dispatcher.storage, &self.slots, visit);
    }

    /// The world, for hecs's own queries. Its `reserve_entity` makes no actor.
    ///
    /// hecs allocates on the first use of each query type; see [`warm_query`](Self::warm_query).
    pub fn world(&self) -> &World {
        &self.dispatcher.storage
    }

    /// The ids that the slots of dead actors would give next.
    ///
    /// A copy of the [`world`](Self::world) lacks them. Give them to the copy with hecs's
    /// `set_freelist` before you [`adopt`](crate::Wiring::adopt) it, or a dead actor's id will come
    /// to mean a new one.
    ///
    /// ```
    /// # use kumiki_actor::{Actor, Limits, Wiring, hecs::World};
    /// # let mut actors = Wiring::new().build(Limits::default())?;
    /// # let dead = actors.spawn((1_u8,), &mut ()).unwrap();
    /// # actors.spawn((2_u8,), &mut ());
    /// # actors.despawn(dead, &mut ());
    /// let mut copy = World::new();
    /// actors.each::<(Actor, &u8)>(|(actor, &number)| copy.spawn_at(actor, (number,)));
    /// copy.set_freelist(&Vec::from_iter(actors.free_ids()));
    ///
    /// let mut adopted = Wiring::new().adopt(&mut copy, Limits::default(), &mut ())?;
    /// assert_ne!(adopted.spawn((3_u8,), &mut ()), Some(dead));
    /// # Ok::<(), kumiki_actor::WiringError>(())
    /// ```
    pub fn free_ids(&self) -> impl Iterator<Item = Actor> {
        self.slots.free_ids()
    }

    /// hecs's [`World::query_mut`]. There is no `&mut World`, which could change actors behind
    /// the hooks' backs.
    pub fn query_mut<Q: hecs::Query>(&mut self) -> QueryMut<'_, Q> {
        self.dispatcher.storage.query_mut()
    }
}

/// Explanation. None of these allocates.
impl<G: 'static> Actors<G> {
    /// How many times [`advance`](Self::advance) has been called.
    pub fn tick(&self) -> u64 {
        self.messages.tick
    }

    /// The counts and peaks so far.
    pub fn stats(&self) -> Stats {
        let stats = self.messages.stats;
        Stats {
            live: self.slots.live(),
            peak: self.slots.peak(),
            capacity: self.slots.capacity(),
            queued: self.messages.queue.len(),
            peak_queued: self.messages.queue.peak(),
            timers: self.messages.timers.len(),
            refused: stats.refused_actors
                + stats.refused_messages
                + stats.refused_timers
                + stats.refused_changes,
            ..stats
        }
    }

    /// The queued messages in order, then the pending timers, for a state hash or a debugger.
    ///
    /// The timers are not sorted, but the same calls always give the same order.
    pub fn pending(&self) -> impl Iterator<Item = Pending<'_>> {
        self.messages.pending()
    }

    /// What became of the latest messages, requests and hooks, oldest first. It is empty unless
    /// [`Limits::trace`](crate::Limits::trace) gave it room, or an actor is [watched](Self::watch).
    ///
    /// The same facts go to `tracing` under the target `kumiki_actor`: at `DEBUG` for what was
    /// dropped or refused, and at `TRACE` for the rest.
    ///
    /// ```
    /// # use kumiki_actor::{Limits, Wiring};
    /// # struct Ping;
    /// # let mut actors = Wiring::new().build(Limits::default().trace(256))?;
    /// # let player = actors.spawn((), &mut ()).unwrap();
    /// # actors.send(player, Ping);
    /// for entry in actors.trace().rev().filter(|entry| entry.target == player).take(8) {
    ///     println!("{entry}");
    /// }
    /// # Ok::<(), kumiki_actor::WiringError>(())
    /// ```
    pub fn trace(&self) -> impl DoubleEndedIterator<Item = TraceEntry<'_>> + ExactSizeIterator {
        self.messages.trace.records.iter().map(|record| {
            let route = match record.subject {
                Subject::Kind(kind) => self.dispatcher.routers[kind].route(record.archetype),
                Subject::Undeclared(_) => &[],
            };
            record.entry(&self.messages.types, route)
        })
    }

    /// Empties the [`trace`](Self::trace), and turns it on for a debugger that looks at one actor.
    /// Each sweep that reaches that actor then has an entry too. `None` puts the trace back as the
    /// limits had it.
    ///
    /// It changes no result. The first call allocates room for 16,384 entries.
    pub fn watch(&mut self, actor: Option<Actor>) {
        self.messages.trace.watch(actor);
    }

    /// Gives a loop of your own over every `T` an entry in the trace, as a sweep has, if the
    /// [watched](Self::watch) actor has a `T`.
    pub fn trace_sweep<T: Component>(&mut self, name: &'static str) {
        let watched = self.messages.trace.watched;
        if let Some(actor) = watched.filter(|&actor| self.get::<T>(actor).is_some()) {
            let messages = &mut self.messages;
            let sweep = (Subject::Undeclared(name), actor, messages.tick);
            messages.trace.push_sweep(sweep, &messages.types, (0, &[]));
        }
    }

    /// Which components respond to which messages.
    pub fn report(&self) -> &Report {
        &self.report
    }
}
