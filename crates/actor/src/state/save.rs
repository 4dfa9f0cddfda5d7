//! Writing a save.

use std::any::Any;
use std::collections::BTreeMap;

use super::saved::{Save, Saved, SavedArchetype, SavedMessage, SavedTimer};
use super::snapshot::{Snapshot, State};
use crate::actors::Actors;
use crate::message::Envelope;
use crate::registry::{Registered, StateError, Values};
use crate::world::Family;

impl<G: 'static> Actors<G> {
    /// The state, ready for serde. It needs the feature `serde`.
    ///
    /// # Errors
    ///
    /// If a type is not registered, or has no serde, or a value would not load again as it is.
    pub fn save(&self) -> Result<Save, StateError> {
        let mut snapshot = Snapshot(Some(self.empty_state(Default::default())));
        self.snapshot(&mut snapshot)?;
        kumiki_value::offer_reader(self.registry.clone());
        let state = snapshot.0.ok_or(StateError::Foreign)?;
        let saved = state.saved(|known, value| {
            let encoded = known.codec()?.encode(value);
            encoded.map_err(|error| known.error(error))
        });
        saved.map(Save::new)
    }
}

impl State {
    /// The state, with each component and message as `convert` gives it.
    pub(super) fn saved<V>(
        &self,
        convert: impl Fn(&Registered, &dyn Any) -> Result<V, StateError>,
    ) -> Result<Saved<V>, StateError> {
        let encode =
            |known: &Registered, values: &dyn Values, index| convert(known, values.at(index));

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
