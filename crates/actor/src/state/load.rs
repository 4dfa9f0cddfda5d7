//! Reading a save. Nothing in one is trusted: all is checked before the actors are touched.

use std::collections::BTreeSet;
use std::mem::replace;
use std::sync::Arc;

use super::saved::{self, Save, SavedMessage};
use super::snapshot::State;
use crate::actors::Actors;
use crate::limits::MOST_TIMERS;
use crate::message::{Envelope, Queued, Timers};
use crate::registry::{Encoded, Layout, StateError};
use crate::world::Family;

type Saved = saved::Saved<Encoded>;

/// No game runs this long, and below it no sum of ticks or timers can overflow.
const MOST_COUNTED: u64 = 1 << 39;

impl<G: 'static> Actors<G> {
    /// Goes to the state in a save, as [`restore`](Self::restore) goes to a snapshot's. It needs
    /// the feature `serde`.
    ///
    /// Each value is as its type's `Deserialize` allows. If a handler relies on more than that, such
    /// as an index being in range, check it after loading. A saved field that its type no longer
    /// reads is named in the warning of `kumiki-replay`'s `load`, or else in the log.
    ///
    /// # Errors
    ///
    /// If the save is damaged or too large, or has a type or a value that this game cannot
    /// read. The actors are then as they were.
    pub fn load(&mut self, save: &Save) -> Result<(), StateError> {
        let saved = &save.state;
        ensure(
            saved.tick.max(saved.timers_set) < MOST_COUNTED,
            "a count is too large",
        )?;

        let mut state = self.empty_state(Arc::default());
        state.tick = saved.tick;
        self.read_components(saved, &mut state)?;
        let alive = self.read_slots(saved, &mut state)?;
        if saved.queue.len() > self.limits.most().queue {
            return Err(StateError::TooMany("queued messages"));
        }
        for message in &saved.queue {
            let (kind, envelope) = self.read_message(message, &mut state)?;
            let (kind, ticket) = (kind as u32, 0);
            state.queue.push(Queued {
                envelope,
                kind,
                ticket,
            });
        }
        self.read_timers(saved, &alive, &mut state)?;
        self.restore_state(&state);
        Ok(())
    }

    fn read_components(&self, saved: &Saved, state: &mut State) -> Result<(), StateError> {
        let (mut archetypes, mut seen) = (Vec::new(), BTreeSet::new());
        for archetype in &saved.archetypes {
            let numbers = archetype
                .components
                .keys()
                .map(|name| self.registry.named(name));
            let mut types: Vec<usize> = match numbers.collect() {
                // A type that the game has dropped does no harm if no actor has it.
                Err(_) if archetype.slots.is_empty() => continue,
                types => types?,
            };
            for (&number, values) in types.iter().zip(archetype.components.values()) {
                ensure(
                    values.len() == archetype.slots.len(),
                    "a column has the wrong length",
                )?;
                let known = &self.registry[number];
                for value in values {
                    let pushed =
                        known
                            .codec()?
                            .push(value, known.name, &mut *state.components[number]);
                    pushed.map_err(|error| known.error(error))?;
                }
            }
            types.sort_unstable();
            ensure(
                seen.insert(types.clone()),
                "two archetypes have the same components",
            )?;
            archetypes.push(types);
            state.lens.push(archetype.slots.len() as u32);
            state.rows.extend(&archetype.slots);
        }
        let starts_bare = archetypes.first().is_some_and(Vec::is_empty);
        ensure(starts_bare, "the archetype with no components is missing")?;
        state.layout = Arc::new(Layout::new(archetypes, &self.registry));
        Ok(())
    }

    /// Gives, for each slot, whether an actor has it.
    fn read_slots(&self, saved: &Saved, state: &mut State) -> Result<Vec<bool>, StateError> {
        let used = saved.generations.len();
        if state.rows.len() > self.slots.limit() {
            return Err(StateError::TooMany("actors"));
        }
        let mut listed = vec![false; used];
        let once = state
            .rows
            .iter()
            .all(|&slot| mark(&mut listed, slot as usize));
        let alive = listed.clone();
        let once = once
            && saved
                .free
                .iter()
                .all(|&slot| mark(&mut listed, slot as usize));
        // A slot that has used up its generations is neither alive nor free.
        let mut slots = saved.generations.iter().zip(listed);
        let all = slots
            .all(|(&generation, listed)| generation != 0 && (listed || generation == u32::MAX));
        ensure(once && all, "the actors' ids do not add up")?;

        let family = Family::new(used);
        for (&parent, children) in &saved.children {
            for &child in children {
                let live = [parent, child].map(|slot| alive.get(slot as usize));
                let attached = live == [Some(&true); 2]
                    && family.parent(child).is_none()
                    && family.attach(child, parent);
                ensure(attached, "the parents and children do not form trees")?;
            }
        }
        family.copy_to(&mut state.slots.links, used);
        state.slots.generations.clone_from(&saved.generations);
        state.slots.free.clone_from(&saved.free);
        Ok(alive)
    }

    /// Keeps the payload, and gives the kind and the envelope.
    fn read_message(
        &self,
        message: &SavedMessage<Encoded>,
        state: &mut State,
    ) -> Result<(usize, Envelope), StateError> {
        let number = self.registry.named(&message.name)?;
        let kind = self
            .registry
            .kinds
            .iter()
            .position(|kind| kind.1 == Some(number));
        let kind = kind.ok_or_else(|| StateError::UnknownName(message.name.clone()))?;
        let (known, values) = (&self.registry[number], &mut state.payloads[number]);
        state.pending.push([number as u32, values.len() as u32]);
        let pushed = known
            .codec()?
            .push(&message.value, known.name, &mut **values);
        pushed.map_err(|error| known.error(error))?;
        let envelope = Envelope {
            sender: message.sender,
            ..Envelope::outside(message.target)
        };
        Ok((kind, envelope))
    }

    fn read_timers(
        &self,
        saved: &Saved,
        alive: &[bool],
        state: &mut State,
    ) -> Result<(), StateError> {
        let slots = saved.timers.len() + saved.free_timers.len();
        if saved.timers.len() > self.limits.most().timers || slots > MOST_TIMERS {
            return Err(StateError::TooMany("timers"));
        }
        let mut listed = vec![false; slots];
        let pending = saved.timers.iter().map(|timer| timer.id.slot());
        let mut all = pending.chain(saved.free_timers.iter().map(|&slot| slot as usize));
        ensure(
            all.all(|slot| mark(&mut listed, slot)),
            "the timers' ids do not add up",
        )?;

        // Payloads go in order of slot, and timers are set in order of id, as they first were.
        let mut by_slot = Vec::from_iter(&saved.timers);
        by_slot.sort_unstable_by_key(|timer| timer.id.slot());
        let mut timers = Vec::new();
        for timer in by_slot {
            timers.push((timer, self.read_message(&timer.message, state)?));
        }
        timers.sort_unstable_by_key(|(timer, _)| timer.id);
        state.timers = Timers::with_slots(slots, alive.len().max(1));
        for (timer, (kind, envelope)) in timers {
            let target = envelope.target;
            let lives = alive.get(target.id() as usize) == Some(&true)
                && state.slots.actor(target.id()) == target;
            let was_set = (1..=saved.timers_set).contains(&timer.id.serial());
            ensure(lives && was_set, "a timer has no target, or was never set")?;
            let owner = timer.owner.as_ref().map(|name| self.registry.named(name));
            let owner = owner.transpose()?.map(|number| self.registry[number].id);
            state.timers.give_next(timer.id);
            state
                .timers
                .insert(kind as u16, envelope, timer.due, timer.period);
            state
                .timers
                .get_mut(timer.id)
                .expect("it has just been set")
                .owner = owner;
        }
        state.timers.free.clone_from(&saved.free_timers);
        state.timers.serial = saved.timers_set;
        Ok(())
    }
}

/// Marks a slot, and gives false if there is no such slot or it was marked already.
fn mark(listed: &mut [bool], slot: usize) -> bool {
    listed
        .get_mut(slot)
        .is_some_and(|listed| !replace(listed, true))
}

fn ensure(sound: bool, otherwise: &str) -> Result<(), StateError> {
    sound
        .then_some(())
        .ok_or_else(|| StateError::Damaged(otherwise.into()))
}
