//! Saving and loading. A save holds every slot's generation and the order in which slots will be reused, so a
//! loaded pool issues the handles that the saved one would have.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::{NonZeroU16, NonZeroU64};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::handle::{RETIRED, Raw};
use crate::table::{NOWHERE, Slot, Table};
use crate::{Handle, MAX_CAPACITY, Pool, identity};

const FORMAT: u8 = 1;

/// Checks the format as soon as it is read, before fields that another format may lay out differently.
fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match u8::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(D::Error::custom(format_args!(
            "the saved pool has format {other}, and this version of kumiki-pool reads format {FORMAT}"
        ))),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pool")]
struct Saved<Objects, Generations = Vec<u32>, Order = Vec<usize>> {
    #[serde(deserialize_with = "known_format")]
    format: u8,
    identity: NonZeroU16,
    limit: Option<usize>,
    peak: usize,
    refused: u64,
    /// By slot.
    generations: Generations,
    /// The slots of `objects`, then the vacant ones in order of reuse.
    order: Order,
    objects: Objects,
}

impl<'a, Objects> Saved<Objects, &'a [Slot], &'a [Raw]> {
    fn new(table: &'a Table, objects: Objects) -> Self {
        Self {
            format: FORMAT,
            identity: table.identity,
            limit: table.limit,
            peak: table.peak,
            refused: table.refused,
            generations: &table.slots,
            order: &table.handles,
            objects,
        }
    }
}

// These two let the table's own slices stand for `generations` and `order`. A pool in a game's
// state is hashed in play, so serializing it must not allocate.
impl Serialize for Slot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.generation().serialize(serializer)
    }
}

impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

impl<T> Saved<Vec<T>> {
    fn check(&self) -> Result<(), String> {
        let (live, usable, slots) = (self.objects.len(), self.order.len(), self.generations.len());
        let (peak, limit) = (self.peak, self.limit.unwrap_or(MAX_CAPACITY));
        if slots.max(limit) > MAX_CAPACITY {
            return Err(format!(
                "its size of {} is beyond the most possible, {MAX_CAPACITY}",
                slots.max(limit)
            ));
        }
        if live > usable {
            return Err(format!(
                "it has {live} objects but only {usable} slots for them"
            ));
        }
        if peak < usable || peak > limit.min(slots) {
            return Err(format!(
                "a peak of {peak} does not fit {usable} usable slots of {slots} and a limit of {limit}"
            ));
        }
        let mut listed = alloc::vec![false; slots];
        for &index in &self.order {
            match listed.get_mut(index) {
                None => return Err(format!("slot {index} does not exist")),
                Some(true) => return Err(format!("slot {index} is listed twice")),
                Some(seen) => *seen = true,
            }
        }
        for (index, (&generation, listed)) in self.generations.iter().zip(listed).enumerate() {
            if listed && generation >= RETIRED {
                return Err(format!(
                    "slot {index} is in use with generation {generation}, which is past the last"
                ));
            }
            if !listed && generation != RETIRED {
                return Err(format!("slot {index} is neither listed nor retired"));
            }
        }
        Ok(())
    }

    fn into_pool(self) -> Result<Pool<T>, String> {
        self.check()
            .map_err(|reason| format!("the saved pool is corrupt: {reason}"))?;
        let Self {
            format: _,
            identity,
            limit,
            peak,
            refused,
            generations,
            order,
            objects,
        } = self;
        let handle = |index: usize| Raw::new(identity, generations[index], index);
        let handles: Vec<Raw> = order.into_iter().map(handle).collect();
        let mut slots: Vec<Slot> = (0..generations.len())
            .map(|index| Slot::new(handle(index), NOWHERE))
            .collect();
        let live = objects.len();
        for (position, &handle) in handles.iter().enumerate() {
            slots[handle.index()] = Slot::new(handle, position);
        }
        let table = Table {
            #[cfg(feature = "diagnostics")]
            history: crate::history::History::unknown(slots.len()),
            identity,
            slots,
            handles,
            live,
            limit,
            peak,
            refused,
        };
        let mut pool = Pool { table, objects };
        if let Some(limit) = limit {
            pool.try_reserve(limit)
                .map_err(|error| format!("no room for a saved pool of {limit}: {error}"))?;
        }
        identity::claim(identity);
        Ok(pool)
    }
}

/// Saves the live objects and all that decides future handles. Spare objects are left out, so
/// [`warm`](Pool::warm) the pool again after a load.
impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::new(&self.table, self.as_slice()).serialize(serializer)
    }
}

/// Loads a pool with the identity that it was saved with. Data that contradicts itself is an error.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pool<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::<Vec<T>>::deserialize(deserializer)?
            .into_pool()
            .map_err(D::Error::custom)
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.raw.0.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NonZeroU64::deserialize(deserializer).map(|bits| Raw(bits).typed())
    }
}

#[cfg(feature = "registry")]
impl<T: Serialize> Serialize for crate::Registry<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Values<'a, T>(&'a crate::Registry<T>);

        impl<T: Serialize> Serialize for Values<'_, T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.iter().map(|(_, value)| value))
            }
        }

        Saved::new(&self.indices.table, Values(self)).serialize(serializer)
    }
}

#[cfg(feature = "registry")]
impl<'de, T: Deserialize<'de>> Deserialize<'de> for crate::Registry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Pool { table, objects } = Pool::<T>::deserialize(deserializer)?;
        if let Some(limit) = table.limit {
            return Err(D::Error::custom(format_args!(
                "the saved registry has a limit of {limit}; only a pool can"
            )));
        }
        let mut values = generational_arena::Arena::with_capacity(objects.len());
        let entries = table
            .live_handles()
            .iter()
            .map(|handle| handle.typed())
            .zip(objects);
        let objects = entries.map(|entry| values.insert(entry)).collect();
        Ok(Self {
            indices: Pool { table, objects },
            values,
        })
    }
}
