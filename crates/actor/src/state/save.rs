//! A snapshot through serde, and writing one.

use std::collections::BTreeMap;

use ciborium::Value;
use serde::{Deserialize, Serialize};

use super::snapshot::{Snapshot, State};
use crate::actors::Actors;
use crate::id::Actor;
use crate::message::{Envelope, Timer};
use crate::registry::{Registered, StateError, Values};
use crate::world::Family;

pub(super) const FORMAT: u32 = 1;

/// The state of some [`Actors`] with its types named, so that another process, platform or version
/// of the game can [`load`](Actors::load) it. It needs the feature `serde`.
///
/// Put it in your own save, and write that in a format that describes itself, such as CBOR. It
/// still loads after the game gains a type, gains a field that has a `#[serde(default)]`, or
/// registers its types in another order.
///
/// ```
/// use kumiki_actor::{Limits, Save, Wiring};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Health(u32);
///
/// let new_actors = || {
///     let mut wiring = Wiring::new();
///     wiring.register::<Health>("health");
///     wiring.build(Limits::default())
/// };
/// let mut actors = new_actors()?;
/// let knight = actors.spawn((Health(3),), &mut ()).expect("there is room");
/// let mut bytes = Vec::new();
/// ciborium::into_writer(&actors.save()?, &mut bytes)?;
///
/// let mut later = new_actors()?;
/// later.load(&ciborium::from_reader::<Save, _>(&bytes[..])?)?;
/// assert_eq!(later.get::<Health>(knight).map(|health| health.0), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub(super) format: u32,
    /// A [`Saved`], which is read only once the format is known.
    pub(super) state: Value,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) tick: u64,
    /// Of each slot that has ever been used.
    pub(super) generations: Vec<u32>,
    /// The free slots, the next to be taken last.
    pub(super) free: Vec<u32>,
    /// In order, and with the empty ones, since actors that come later are visited in this order.
    pub(super) archetypes: Vec<SavedArchetype>,
    /// The slots of each parent's children, in order.
    pub(super) children: BTreeMap<u32, Vec<u32>>,
    pub(super) queue: Vec<SavedMessage>,
    /// In order of slot.
    pub(super) timers: Vec<SavedTimer>,
    pub(super) free_timers: Vec<u32>,
    /// How many timers have ever been set.
    pub(super) timers_set: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedArchetype {
    pub(super) slots: Vec<u32>,
    pub(super) components: BTreeMap<String, Vec<Value>>,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(super) struct SavedMessage {
    pub(super) name: String,
    pub(super) value: Value,
    pub(super) target: Actor,
    pub(super) sender: Option<Actor>,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(super) struct SavedTimer {
    pub(super) id: Timer,
    pub(super) due: u64,
    /// Zero for one that does not repeat.
    pub(super) period: u32,
    /// The component that it ends with.
    pub(super) owner: Option<String>,
    pub(super) message: SavedMessage,
}

impl<G: 'static> Actors<G> {
    /// The state, ready for serde. It needs the feature `serde`.
    ///
    /// # Errors
    ///
    /// If a type is not registered, or has no serde, or a value refuses to serialize.
    pub fn save(&self) -> Result<Save, StateError> {
        let mut snapshot = Snapshot(Some(self.empty_state(Default::default())));
        self.snapshot(&mut snapshot)?;
        let saved = snapshot.0.ok_or(StateError::Foreign)?.saved(false)?;
        let state = Value::serialized(&saved).expect("it is made of numbers, names and values");
        let format = FORMAT;
        Ok(Save { format, state })
    }
}

impl State {
    /// With `hashed_only`, the values of the other types are null.
    pub(super) fn saved(&self, hashed_only: bool) -> Result<Saved, StateError> {
        let encode = |known: &Registered, values: &dyn Values, index| {
            if hashed_only && !known.hashed {
                return Ok(Value::Null);
            }
            let value = (known.codec()?.erase)(values.at(index));
            Value::serialized(value).map_err(|error| known.error(error))
        };

        let (mut archetypes, mut written) = (Vec::new(), vec![0; self.registry.len()]);
        for ((_, slots), types) in self.archetypes().zip(&self.layout.archetypes) {
            let mut components = BTreeMap::new();
            for &number in types {
                let (known, start) = (&self.registry[number], written[number]);
                written[number] += slots.len();
                let values = (start..written[number])
                    .map(|index| encode(known, &*self.components[number], index));
                components.insert(known.name.into(), values.collect::<Result<_, _>>()?);
            }
            let slots = slots.to_vec();
            archetypes.push(Some(SavedArchetype { slots, components }));
        }
        let in_order = self
            .order()
            .filter_map(|index| archetypes[index as usize].take());
        let archetypes = in_order.collect();

        let message = |envelope: Envelope, &[number, index]: &[u32; 2]| {
            let known = &self.registry[number as usize];
            Ok(SavedMessage {
                name: known.name.into(),
                value: encode(known, &*self.payloads[number as usize], index as usize)?,
                target: envelope.target,
                sender: envelope.sender,
            })
        };
        let (queued, timed) = self.pending.split_at(self.queue.len());
        let queue = self.queue.iter().zip(queued);
        let queue = queue.map(|(queued, payload)| message(queued.envelope, payload));
        let timers = self
            .timers
            .iter()
            .zip(timed)
            .map(|((entry, due), payload)| {
                let owner = entry
                    .owner
                    .and_then(|owner| self.registry.number_of(owner()));
                Ok(SavedTimer {
                    id: entry.timer,
                    due,
                    period: entry.period,
                    owner: owner.map(|number| self.registry[number].name.into()),
                    message: message(entry.envelope, payload)?,
                })
            });

        let slots = self.slots.links.len();
        let mut family = Family::new(slots);
        family.restore(&self.slots.links, slots);
        let children = (0..slots as u32).map(|slot| (slot, Vec::from_iter(family.children(slot))));
        Ok(Saved {
            tick: self.tick,
            generations: self.slots.generations.clone(),
            free: self.slots.free.clone(),
            archetypes,
            children: children
                .filter(|(_, children)| !children.is_empty())
                .collect(),
            queue: queue.collect::<Result<_, _>>()?,
            timers: timers.collect::<Result<_, _>>()?,
            free_timers: self.timers.free.clone(),
            timers_set: self.timers.serial,
        })
    }
}
