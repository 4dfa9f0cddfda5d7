//! A copy of the state, and taking one.

use std::fmt;
use std::sync::Arc;

use crate::actors::Actors;
use crate::message::{Queued, Timers};
use crate::registry::{Layout, StateError, StateTypes, Values};
use crate::world::SlotsCopy;

/// How many pending messages of each type a new snapshot has room for.
const PENDING: usize = 256;

/// The state of some [`Actors`] at one moment: components, ids, parents, the queue, the timers and
/// the tick. Fill it with [`Actors::snapshot`], and go back to it with [`Actors::restore`].
///
/// ```
/// use kumiki_actor::{Limits, Snapshot, Wiring};
///
/// #[derive(Clone)]
/// struct Health(u32);
///
/// let mut wiring = Wiring::new();
/// wiring.register_clone::<Health>("health");
/// let mut actors = wiring.build(Limits::default())?;
/// let knight = actors.spawn((Health(3),), &mut ()).expect("there is room");
///
/// let mut snapshot = Snapshot::default();
/// actors.snapshot(&mut snapshot)?;
/// actors.despawn(knight, &mut ());
/// actors.restore(&snapshot)?;
/// assert_eq!(actors.get::<Health>(knight).map(|health| health.0), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Snapshot(pub(super) Option<Box<State>>);

pub(super) struct State {
    pub(super) registry: Arc<StateTypes>,
    pub(super) layout: Arc<Layout>,
    /// The archetypes in the order that they are visited, or nothing if that is each in turn.
    order: Vec<u32>,
    /// How many rows each archetype has.
    pub(super) lens: Vec<u32>,
    /// The slot of each row, archetype after archetype.
    pub(super) rows: Vec<u32>,
    /// For each type, its columns in the same order.
    pub(super) components: Vec<Box<dyn Values>>,
    pub(super) slots: SlotsCopy,
    pub(super) queue: Vec<Queued>,
    pub(super) timers: Timers,
    /// For each type, the payloads of the queue and then of the timers.
    pub(super) payloads: Vec<Box<dyn Values>>,
    /// For each pending message, its type's number and its place among those payloads.
    pub(super) pending: Vec<[u32; 2]>,
    /// How many payloads of each type have been written. It is only used while they are.
    counts: Vec<u32>,
    pub(super) tick: u64,
}

impl State {
    /// The archetypes in the order that they are visited. Any that is left out is empty.
    #[inline]
    pub(super) fn order(&self) -> impl Iterator<Item = u32> {
        let in_turn = if self.order.is_empty() {
            self.lens.len()
        } else {
            0
        };
        self.order.iter().copied().chain(0..in_turn as u32)
    }

    /// Each archetype's index, and the slots of its rows.
    #[inline]
    pub(super) fn archetypes(&self) -> impl Iterator<Item = (u32, &[u32])> {
        let mut rest = &self.rows[..];
        (0..).zip(
            self.lens
                .iter()
                .map_while(move |&len| rest.split_off(..len as usize)),
        )
    }
}

impl Snapshot {
    /// The memory that it has reserved, with what its components and messages own. For a type that
    /// was registered without serde, that last part is not known.
    #[inline]
    pub fn bytes(&self) -> usize {
        fn room<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        self.0.as_ref().map_or(0, |state| {
            let lists = state.components.iter().chain(&state.payloads);
            let lists = lists.zip(state.registry.iter().cycle());
            let slots = &state.slots;
            size_of::<State>()
                + lists
                    .map(|(values, known)| known.bytes(&**values))
                    .sum::<usize>()
                + state.layout.bytes()
                + (room(&state.order) + room(&state.lens) + room(&state.rows))
                + (room(&slots.generations) + room(&slots.free) + room(&slots.links))
                + (room(&state.queue) + room(&state.pending) + state.timers.bytes())
        })
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(state) => write!(
                f,
                "Snapshot({} actors at tick {})",
                state.rows.len(),
                state.tick
            ),
            None => f.write_str("Snapshot(empty)"),
        }
    }
}

/// Snapshots.
impl<G: 'static> Actors<G> {
    /// Copies the state into `snapshot`.
    ///
    /// The first use of a snapshot reserves room for every actor that has been
    /// [reserved](Self::reserve) or warmed for, every timer, and 256 pending messages of each type.
    /// Within that room, later uses allocate only where a component's `clone_from` does. A derived
    /// `Clone` has no `clone_from` of its own, so write one for a component that holds a `Vec` or a
    /// `String`.
    ///
    /// # Errors
    ///
    /// [`StateError::Unregistered`], for a pending message or for a component that any actor has
    /// had or been warmed with. The snapshot is left as it was. If a `Clone` panics, it is left
    /// empty.
    pub fn snapshot(&self, snapshot: &mut Snapshot) -> Result<(), StateError> {
        let (storage, messages) = (&self.dispatcher.storage, &self.messages);
        let layout = self.layouts.of(storage, &self.registry)?;
        for kind in messages.pending_kinds() {
            self.registry.of_kind(kind, &messages.types)?;
        }
        let old = snapshot.0.take();
        let old = old.filter(|state| state.registry.agrees_with(&self.registry));
        let mut state = old.unwrap_or_else(|| self.roomy_state(&layout));

        state.order.clear();
        state.order.extend_from_slice(storage.order());
        state.lens.clear();
        state.rows.clear();
        for archetype in storage.archetypes() {
            state.lens.push(archetype.len());
            state.rows.extend_from_slice(archetype.ids());
        }
        for (values, holders) in state.components.iter_mut().zip(&layout.holders) {
            let mut written = 0;
            for &index in holders
                .iter()
                .filter(|&&index| state.lens[index as usize] != 0)
            {
                values.put_column(written, storage.archetype(index));
                written += state.lens[index as usize] as usize;
            }
            values.truncate(written);
        }
        state.layout = layout;
        self.slots.copy_to(&mut state.slots);

        state.queue.clear();
        state.queue.extend_from_slice(messages.queue.waiting());
        state.timers.copy_from(&messages.timers);
        state.pending.clear();
        state.counts.fill(0);
        for (kind, pending) in messages.pending_kinds().zip(messages.pending()) {
            let number = self.registry.of_kind(kind, &messages.types)?;
            let index = state.counts[number];
            state.payloads[number].put(index as usize, pending.payload);
            state.pending.push([number as u32, index]);
            state.counts[number] += 1;
        }
        for (values, &count) in state.payloads.iter_mut().zip(&state.counts) {
            values.truncate(count as usize);
        }
        state.tick = messages.tick;
        snapshot.0 = Some(state);
        Ok(())
    }

    pub(super) fn empty_state(&self, layout: Arc<Layout>) -> Box<State> {
        Box::new(State {
            registry: self.registry.clone(),
            order: Vec::with_capacity(layout.archetypes.len()),
            lens: Vec::with_capacity(layout.archetypes.len()),
            layout,
            rows: Vec::new(),
            components: self.registry.new_values(),
            slots: SlotsCopy::default(),
            queue: Vec::new(),
            timers: Timers::default(),
            payloads: self.registry.new_values(),
            pending: Vec::new(),
            counts: vec![0; self.registry.len()],
            tick: 0,
        })
    }

    fn roomy_state(&self, layout: &Arc<Layout>) -> Box<State> {
        let (mut state, ids) = (self.empty_state(layout.clone()), self.slots.ids());
        for (values, holders) in state.components.iter_mut().zip(&layout.holders) {
            let warmed = holders.iter().map(|&index| self.warming.wanted(index));
            values.make_room(warmed.sum::<usize>().min(ids));
        }
        for &number in self.registry.kinds.iter().flat_map(|(_, number)| number) {
            state.payloads[number].make_room(PENDING);
        }
        state.rows.reserve_exact(ids);
        state.slots.generations.reserve_exact(ids);
        state.slots.free.reserve_exact(ids);
        state.slots.links.reserve_exact(ids);
        state.queue.reserve_exact(PENDING);
        let timers = self.limits.reserved().timers;
        state.pending.reserve_exact(PENDING + timers);
        state.timers = Timers::new(timers, 0);
        state
    }
}
