//! What a save holds.
//!
//! In format 2, each component and message is a string of bytes in `kumiki-value`'s encoding. Format 1 is
//! the same, but for holding them as they serialize.

use std::collections::BTreeMap;
use std::fmt;

use kumiki_value::Value;
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::id::Actor;
use crate::message::Timer;
use crate::registry::{Encoded, StateError, StateTypes};

const FORMAT: u32 = 2;

/// The state of some [`Actors`](crate::Actors) with its types named, so that another process, platform or version
/// of the game can [`load`](crate::Actors::load) it. It needs the feature `serde`.
///
/// Put it in your own save, and write that with `kumiki-replay`, or in any format that describes
/// itself. Every value comes back equal. It still loads after the game gains a type, gains a field
/// that has a `#[serde(default)]`, or registers its types in another order. For other changes,
/// [`edit`](Self::edit) it first.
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
#[derive(Clone, Debug, Serialize)]
pub struct Save {
    format: u32,
    pub(super) state: Saved<Encoded>,
}

/// `V` is a component or a message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Saved<V> {
    pub(super) tick: u64,
    /// Of each slot that has ever been used.
    pub(super) generations: Vec<u32>,
    /// The free slots, the next to be taken last.
    pub(super) free: Vec<u32>,
    /// In order, and with the empty ones, since actors that come later are visited in this order.
    pub(super) archetypes: Vec<SavedArchetype<V>>,
    /// The slots of each parent's children, in order.
    pub(super) children: BTreeMap<u32, Vec<u32>>,
    pub(super) queue: Vec<SavedMessage<V>>,
    /// In order of slot.
    pub(super) timers: Vec<SavedTimer<V>>,
    pub(super) free_timers: Vec<u32>,
    /// How many timers have ever been set.
    pub(super) timers_set: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedArchetype<V> {
    pub(super) slots: Vec<u32>,
    pub(super) components: BTreeMap<String, Vec<V>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
pub(super) struct SavedMessage<V> {
    pub(super) name: String,
    pub(super) value: V,
    pub(super) target: Actor,
    pub(super) sender: Option<Actor>,
}

#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
pub(super) struct SavedTimer<V> {
    pub(super) id: Timer,
    pub(super) due: u64,
    /// Zero for one that does not repeat.
    pub(super) period: u32,
    /// The component that it ends with.
    pub(super) owner: Option<String>,
    pub(super) message: SavedMessage<V>,
}

impl Save {
    pub(super) fn new(state: Saved<Encoded>) -> Self {
        let format = FORMAT;
        Self { format, state }
    }

    /// The [tick](crate::Actors::tick) at which it was made.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Whether these types can read every value.
    fn fits(&self, registry: &StateTypes) -> Result<(), StateError> {
        let mut values = registry.new_values();
        let mut read = |name: &str, value| {
            let number = registry.named(name)?;
            let known = &registry[number];
            values[number].truncate(0);
            let pushed = known.codec()?.push(value, name, &mut *values[number]);
            pushed.map_err(|error| known.error(error))
        };
        let Saved {
            archetypes,
            queue,
            timers,
            ..
        } = &self.state;
        for (name, column) in archetypes.iter().flat_map(|it| &it.components) {
            column.iter().try_for_each(|value| read(name, value))?;
        }
        let mut messages = queue
            .iter()
            .chain(timers.iter().map(|timer| &timer.message));
        messages.try_for_each(|message| read(&message.name, &message.value))
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let save = from.deserialize_struct("Save", &["format", "state"], ByFormat)?;
        let readers = kumiki_value::readers::<StateTypes>();
        let trials = readers.iter().map(|registry| save.fits(registry));
        trials
            .reduce(Result::or)
            .transpose()
            .map_err(de::Error::custom)?;
        Ok(save)
    }
}

/// Reads the state only once the format is known.
struct ByFormat;

impl<'de> Visitor<'de> for ByFormat {
    type Value = Save;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("saved actors")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Save, A::Error> {
        let go_to = |fields: &mut A, name| match fields.next_key::<String>()? {
            Some(key) if key == name => Ok(()),
            _ => Err(de::Error::missing_field(name)),
        };
        go_to(&mut fields, "format")?;
        let format: u32 = fields.next_value()?;
        go_to(&mut fields, "state")?;
        let state = match format {
            FORMAT => fields.next_value()?,
            1 => fields
                .next_value::<Saved<Value>>()?
                .encoded()
                .map_err(de::Error::custom)?,
            _ => {
                return Err(de::Error::custom(format_args!(
                    "its actors are in format {format}, so a newer game wrote it"
                )));
            }
        };
        while fields.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(Save::new(state))
    }
}

impl Saved<Value> {
    /// From format 1 to format 2.
    fn encoded(self) -> Result<Saved<Encoded>, kumiki_value::Error> {
        let message = |old: SavedMessage<Value>| {
            Encoded::of(&old.value).map(|value| SavedMessage {
                name: old.name,
                value,
                target: old.target,
                sender: old.sender,
            })
        };
        let timer = |old: SavedTimer<Value>| {
            message(old.message).map(|message| SavedTimer {
                id: old.id,
                due: old.due,
                period: old.period,
                owner: old.owner,
                message,
            })
        };
        let mut archetypes = Vec::new();
        for old in self.archetypes {
            let (slots, mut components) = (old.slots, BTreeMap::new());
            for (name, column) in old.components {
                components.insert(
                    name,
                    column.iter().map(Encoded::of).collect::<Result<_, _>>()?,
                );
            }
            archetypes.push(SavedArchetype { slots, components });
        }
        Ok(Saved {
            tick: self.tick,
            generations: self.generations,
            free: self.free,
            archetypes,
            children: self.children,
            queue: self
                .queue
                .into_iter()
                .map(message)
                .collect::<Result<_, _>>()?,
            timers: self
                .timers
                .into_iter()
                .map(timer)
                .collect::<Result<_, _>>()?,
            free_timers: self.free_timers,
            timers_set: self.timers_set,
        })
    }
}
