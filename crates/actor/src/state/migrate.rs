//! Changing an older save until it fits the game's types.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use kumiki_value::Value;

use super::saved::{Save, SavedArchetype, SavedMessage, SavedTimer};
use crate::id::{self, Actor};
use crate::registry::{Encoded, StateError};

type Edited = Result<(), Box<dyn Error + Send + Sync>>;
type Components = BTreeMap<String, Encoded>;

/// Migrations. After one fails, the save is half changed: do not load it.
///
/// ```
/// # fn migrate(save: &mut kumiki_actor::Save) -> Result<(), kumiki_actor::StateError> {
/// save.rename("purse", "wallet")?;
/// save.remove("shield")?;
/// save.edit("wallet", |wallet| {
///     let coins: u32 = wallet.remove("coins").ok_or("it has no coins")?.to()?;
///     wallet.insert("gold", coins as f32 / 100.0);
///     Ok(())
/// })?;
/// # Ok(()) }
/// ```
impl Save {
    /// Gives a type of component or message another name.
    ///
    /// # Errors
    ///
    /// If an actor has components of both names, or the save is damaged.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), StateError> {
        let rename = |name: &mut String| {
            if name == old {
                *name = new.into();
            }
        };
        self.messages()
            .for_each(|message| rename(&mut message.name));
        let timers = self.state.timers.iter_mut();
        timers.flat_map(|timer| &mut timer.owner).for_each(rename);
        self.regroup(|_, components| {
            match components
                .remove(old)
                .and_then(|it| components.insert(new.into(), it))
            {
                Some(_) => Err(failed(old, format!("an actor has a `{new}` already"))),
                None => Ok(()),
            }
        })
    }

    /// Drops every component and message of this name, and the timers that end with such a component.
    ///
    /// # Errors
    ///
    /// If the save is damaged.
    pub fn remove(&mut self, name: &str) -> Result<(), StateError> {
        self.state.queue.retain(|message| message.name != name);
        self.cancel_timers(|timer| timer.message.name == name);
        self.regroup(|_, components| {
            components.remove(name);
            Ok(())
        })
    }

    /// Changes every component and message of this name.
    ///
    /// # Errors
    ///
    /// If `change` fails, or the save is damaged.
    pub fn edit(
        &mut self,
        name: &str,
        mut change: impl FnMut(&mut Value) -> Edited,
    ) -> Result<(), StateError> {
        let mut edit = |encoded: &mut Encoded| -> Edited {
            let mut value = encoded.value()?;
            change(&mut value)?;
            *encoded = Encoded::of(&value)?;
            Ok(())
        };
        let archetypes = self.state.archetypes.iter_mut();
        let columns = archetypes.filter_map(|archetype| archetype.components.get_mut(name));
        columns
            .flatten()
            .try_for_each(&mut edit)
            .map_err(|error| failed(name, error))?;
        self.messages()
            .filter(|message| message.name == name)
            .try_for_each(|message| edit(&mut message.value))
            .map_err(|error| failed(name, error))
    }

    /// Lends each actor's components as the fields of one [`Value`], to be read, split, joined, added or
    /// removed. A timer ends if its actor loses the component that it ends with.
    ///
    /// # Errors
    ///
    /// If `change` fails, or the save is damaged.
    pub fn edit_actors(
        &mut self,
        mut change: impl FnMut(Actor, &mut Value) -> Edited,
    ) -> Result<(), StateError> {
        let mut edit = |actor, components: &mut Components| -> Edited {
            let mut all = Value::Map(Vec::new());
            for (name, encoded) in std::mem::take(components) {
                all.insert(&name, encoded.value()?);
            }
            change(actor, &mut all)?;
            for (name, value) in all.fields() {
                components.insert(name.into(), Encoded::of(value)?);
            }
            Ok(())
        };
        self.regroup(|actor, components| {
            edit(actor, components).map_err(|error| failed(&format!("actor {actor:?}"), error))
        })
    }

    fn messages(&mut self) -> impl Iterator<Item = &mut SavedMessage<Encoded>> {
        let timed = self.state.timers.iter_mut().map(|timer| &mut timer.message);
        self.state.queue.iter_mut().chain(timed)
    }

    fn cancel_timers(&mut self, mut ends: impl FnMut(&SavedTimer<Encoded>) -> bool) {
        let ended = self.state.timers.extract_if(.., |timer| ends(timer));
        self.state
            .free_timers
            .extend(ended.map(|timer| timer.id.slot() as u32));
    }

    /// Lends each actor's components, and then puts it in the archetype of those that it has. Archetypes
    /// that are new go last.
    fn regroup(
        &mut self,
        mut change: impl FnMut(Actor, &mut Components) -> Result<(), StateError>,
    ) -> Result<(), StateError> {
        let damaged = || StateError::Damaged("its actors do not add up".into());
        let old = std::mem::take(&mut self.state.archetypes);
        let mut groups = Groups::default();
        for archetype in &old {
            groups.of(archetype.components.keys());
        }
        let mut lost = BTreeSet::new();
        for mut archetype in old {
            if archetype
                .components
                .values()
                .any(|it| it.len() != archetype.slots.len())
            {
                return Err(damaged());
            }
            archetype
                .components
                .values_mut()
                .for_each(|column| column.reverse());
            for slot in archetype.slots {
                let generation = self.state.generations.get(slot as usize);
                let generation = generation.filter(|&&it| it != 0).ok_or_else(damaged)?;
                let columns = archetype.components.iter_mut();
                let row = columns.filter_map(|(name, column)| Some((name.clone(), column.pop()?)));
                let mut components = Components::from_iter(row);
                change(id::from_parts(slot, *generation), &mut components)?;

                let gone = archetype
                    .components
                    .keys()
                    .filter(|name| !components.contains_key(*name));
                lost.extend(gone.map(|name| (slot, Some(name.clone()))));
                let group = groups.of(components.keys());
                group.slots.push(slot);
                for (column, value) in group.components.values_mut().zip(components.into_values()) {
                    column.push(value);
                }
            }
        }
        self.state.archetypes = groups.archetypes;
        self.cancel_timers(|timer| {
            lost.contains(&(timer.message.target.id(), timer.owner.clone()))
        });
        Ok(())
    }
}

#[derive(Default)]
struct Groups {
    archetypes: Vec<SavedArchetype<Encoded>>,
    indices: BTreeMap<Vec<String>, usize>,
}

impl Groups {
    /// The archetype that has components of these names, which are in order.
    fn of<'a>(&mut self, names: impl Iterator<Item = &'a String>) -> &mut SavedArchetype<Encoded> {
        let entry = self.indices.entry(names.cloned().collect());
        let index = *entry.or_insert_with_key(|names| {
            self.archetypes.push(SavedArchetype {
                slots: Vec::new(),
                components: names
                    .iter()
                    .map(|name| (name.clone(), Vec::new()))
                    .collect(),
            });
            self.archetypes.len() - 1
        });
        &mut self.archetypes[index]
    }
}

fn failed(name: &str, reason: impl ToString) -> StateError {
    let (name, reason) = (name.into(), reason.to_string());
    StateError::Value { name, reason }
}
