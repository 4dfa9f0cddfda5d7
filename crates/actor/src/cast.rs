//! The world and its handlers: where structural changes land and hooks run.

use std::any::{Any, TypeId};

use bumpalo::Bump;
use hecs::{Archetype, World};

use crate::changes::Action;
use crate::hook::sealed::Trigger;
use crate::kind::Kinds;
use crate::lane::{AnyLane, Lane};
use crate::post::Post;
use crate::queue::Letter;
use crate::roster::{Roster, Spot};
use crate::router::Router;
use crate::{Actor, Context, run};

/// The hooks that respond to one archetype, as kinds in running order.
#[derive(Default)]
struct Hooks {
    added: Vec<usize>,
    dying: Vec<usize>,
}

pub(crate) struct Cast<G> {
    pub(crate) world: World,
    pub(crate) lanes: Vec<Box<dyn AnyLane<G>>>,
    /// Holds the open columns of a run, and has room for those of every lane.
    scratch: Bump,
    /// For each kind, what sets it off, if it is a hook's.
    triggers: Vec<Option<Trigger>>,
    hooks: Vec<Hooks>,
    /// Every archetype, the one last entered first.
    recent: Vec<u32>,
}

impl<G: 'static> Cast<G> {
    pub(crate) fn new(
        world: World,
        lanes: Vec<Box<dyn AnyLane<G>>>,
        triggers: Vec<Option<Trigger>>,
    ) -> Self {
        Self {
            world,
            lanes,
            scratch: Bump::new(),
            triggers,
            hooks: Vec::new(),
            recent: Vec::new(),
        }
    }

    /// The handlers of `M`, or `None` if it is not in the wiring.
    #[inline(always)]
    pub(crate) fn router<'a, M: 'static>(
        lanes: &'a [Box<dyn AnyLane<G>>],
        kinds: &Kinds,
    ) -> Option<&'a Router<M, G>> {
        Self::downcast(lanes, kinds.guess::<M>()).or_else(|| Self::search(lanes))
    }

    #[cold]
    #[inline(never)]
    fn search<M: 'static>(lanes: &[Box<dyn AnyLane<G>>]) -> Option<&Router<M, G>> {
        (0..lanes.len()).find_map(|kind| Self::downcast(lanes, kind))
    }

    #[inline(always)]
    fn downcast<M: 'static>(lanes: &[Box<dyn AnyLane<G>>], kind: usize) -> Option<&Router<M, G>> {
        let lane: &dyn Any = &**lanes.get(kind)?;
        Some(&lane.downcast_ref::<Lane<M, G>>()?.router)
    }

    pub(crate) fn archetype(&self, index: u32) -> &Archetype {
        self.world
            .archetypes()
            .nth(index as usize)
            .expect("archetypes are never removed")
    }

    /// Works out the routes of the archetypes that are new since the last call.
    pub(crate) fn learn(&mut self, post: &mut Post) {
        if self.hooks.len() == self.world.archetypes().len() {
            return;
        }
        for archetype in self.world.archetypes().skip(self.hooks.len()) {
            let index = self.hooks.len() as u32;
            let mut hooks = Hooks::default();
            for (kind, (lane, trigger)) in (0..).zip(self.lanes.iter_mut().zip(&self.triggers)) {
                let eligible = match trigger {
                    Some(Trigger::Added(id) | Trigger::Removed(id)) => archetype.has_dynamic(*id),
                    _ => true,
                };
                lane.learn(archetype, eligible);
                let responds = !lane.route(index).is_empty();
                post.kinds[kind].responds.push(responds);
                match trigger.filter(|_| responds) {
                    Some(Trigger::Added(_)) => hooks.added.push(kind),
                    Some(Trigger::Removed(_)) => hooks.dying.push(kind),
                    Some(Trigger::Died) => hooks.dying.insert(0, kind),
                    None => {}
                }
            }
            self.hooks.push(hooks);
            self.recent.push(index);
        }
        let needed = self.lanes.iter().map(|lane| lane.run_bytes()).sum();
        if self.scratch.chunk_capacity() < needed {
            self.scratch = Bump::with_capacity(2 * needed);
        }
    }

    /// The archetype that an actor has just entered. hecs does not say, but the actor is its last
    /// row.
    pub(crate) fn locate(&mut self, actor: Actor, post: &mut Post) -> u32 {
        self.learn(post);
        let entered = |&index: &u32| self.archetype(index).ids().last() == Some(&actor.id());
        let place = self
            .recent
            .iter()
            .position(entered)
            .expect("the actor has just moved");
        let archetype = self.recent[place];
        self.recent.copy_within(..place, 1);
        self.recent[0] = archetype;
        archetype
    }

    /// Delivers up to `most` messages, as far as the first structural change. Gives how many.
    #[inline]
    pub(crate) fn deliver(&mut self, most: usize, cx: &mut Context<'_>, game: &mut G) -> usize {
        let patience = run::patience(&self.world);
        let (mut taken, mut singly) = (0, patience);
        while taken < most
            && cx.changes.is_empty()
            && let Some(next) = cx.post.queue.front()
        {
            if taken < singly {
                let (lane, most) = (
                    &mut self.lanes[next.kind as usize],
                    most.min(singly) - taken,
                );
                taken += lane.deliver(most, &mut self.world, cx, game);
                continue;
            }
            if cx.post.queue.len() >= patience {
                let (lanes, world) = (&mut self.lanes, &self.world);
                taken += run::deliver(most - taken, lanes, world, &self.scratch, cx, game);
                self.scratch.reset();
            }
            singly = taken + patience;
        }
        taken
    }

    pub(crate) fn drop_queue(&mut self, post: &mut Post) {
        while let Some(next) = post.queue.front() {
            self.lanes[next.kind as usize].drop_front(post);
        }
    }

    /// Lands the waiting changes, and those that their hooks ask for.
    pub(crate) fn settle(&mut self, cx: &mut Context<'_>, game: &mut G) {
        while let Some(change) = cx.changes.pop() {
            let letter = change.letter;
            match change.action {
                Action::Spawn(edit) => self.spawn(letter, &mut |w| edit.finish(Some(w)), cx, game),
                Action::Insert(component, edit) => {
                    self.insert(letter, component(), &mut |w| edit.finish(Some(w)), cx, game);
                    edit.finish(None);
                }
                Action::Remove(component, edit) => {
                    self.remove(letter, component(), &mut |w| edit.finish(Some(w)), cx, game);
                }
                Action::Despawn => self.despawn(letter, cx, game),
            }
        }
    }

    /// Lands a spawn whose id is reserved.
    pub(crate) fn spawn(
        &mut self,
        letter: Letter,
        spawn: &mut dyn FnMut(&mut World),
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        // With one id to choose from, hecs chooses ours.
        self.world.set_freelist(&[letter.target]);
        spawn(&mut self.world);
        let archetype = self.enter(letter.target, cx);
        self.greet(letter, archetype, cx, game);
    }

    /// Runs the hooks of all a new actor's components.
    pub(crate) fn greet(
        &mut self,
        letter: Letter,
        archetype: u32,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        for &kind in &self.hooks[archetype as usize].added {
            self.lanes[kind].hook(letter, false, &mut self.world, cx, game);
        }
    }

    pub(crate) fn insert(
        &mut self,
        letter: Letter,
        component: TypeId,
        insert: &mut dyn FnMut(&mut World),
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let Some(spot) = cx.roster.spot(letter.target) else {
            return;
        };
        let mut archetype = spot.archetype;
        if self.archetype(archetype).has_dynamic(component) {
            self.fire(Trigger::Removed(component), letter, archetype, cx, game);
            insert(&mut self.world);
        } else {
            archetype = self.shift(letter.target, spot, insert, cx);
        }
        self.fire(Trigger::Added(component), letter, archetype, cx, game);
    }

    pub(crate) fn remove(
        &mut self,
        letter: Letter,
        component: TypeId,
        remove: &mut dyn FnMut(&mut World),
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        if let Some(spot @ Spot { archetype, .. }) = cx.roster.spot(letter.target)
            && self.archetype(archetype).has_dynamic(component)
        {
            self.fire(Trigger::Removed(component), letter, archetype, cx, game);
            self.shift(letter.target, spot, remove, cx);
        }
    }

    pub(crate) fn despawn(&mut self, letter: Letter, cx: &mut Context<'_>, game: &mut G) {
        let Some(spot) = cx.roster.spot(letter.target) else {
            return;
        };
        for &kind in &self.hooks[spot.archetype as usize].dying {
            self.lanes[kind].hook(letter, true, &mut self.world, cx, game);
        }
        self.bury(letter.target, spot, cx);
    }

    /// Removes a live actor, with no hooks.
    pub(crate) fn bury(&mut self, actor: Actor, spot: Spot, cx: &mut Context<'_>) {
        cx.post.cancel_timers_of(actor);
        cx.roster.release(actor);
        self.discard(actor);
        self.close_gap(spot, cx.roster);
    }

    /// Despawns from the world alone.
    pub(crate) fn discard(&mut self, actor: Actor) {
        self.forget_reservations();
        self.world.despawn(actor).expect("the actor is alive");
        // The roster keeps the free ids, and `reserve_entity` must not hand this one out.
        self.world.set_freelist(&[]);
    }

    /// `World::reserve_entity` works through the lent `&World`, and hecs would turn such an id
    /// into an entity that no hook has seen.
    fn forget_reservations(&mut self) {
        self.world.set_freelist(&[]);
    }

    /// Makes an edit that moves the actor to another archetype.
    fn shift(
        &mut self,
        actor: Actor,
        from: Spot,
        edit: &mut dyn FnMut(&mut World),
        cx: &mut Context<'_>,
    ) -> u32 {
        self.forget_reservations();
        edit(&mut self.world);
        self.close_gap(from, cx.roster);
        self.enter(actor, cx)
    }

    /// Tells the roster which archetype an actor has just entered, and gives it.
    fn enter(&mut self, actor: Actor, cx: &mut Context<'_>) -> u32 {
        let archetype = self.locate(actor, cx.post);
        let row = self.archetype(archetype).len() - 1;
        cx.roster.place(actor.id(), Spot { archetype, row });
        archetype
    }

    /// hecs moves an archetype's last row into one that is vacated.
    fn close_gap(&self, gap: Spot, roster: &Roster) {
        if let Some(&moved) = self.archetype(gap.archetype).ids().get(gap.row as usize) {
            roster.place(moved, gap);
        }
    }

    /// Runs the hooks of one component of a living actor.
    fn fire(
        &mut self,
        trigger: Trigger,
        letter: Letter,
        archetype: u32,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let Hooks { added, dying } = &self.hooks[archetype as usize];
        if let Some(&kind) = added
            .iter()
            .chain(dying)
            .find(|&&kind| self.triggers[kind] == Some(trigger))
        {
            self.lanes[kind].hook(letter, false, &mut self.world, cx, game);
        }
    }
}
