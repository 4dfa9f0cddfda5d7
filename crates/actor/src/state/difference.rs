//! How two snapshots differ, in words.

use std::any::Any;
use std::collections::BTreeMap;

use kumiki_value::Value;

use super::saved::{self, SavedMessage};
use super::snapshot::Snapshot;
use crate::id::{self, Actor};
use crate::registry::Registered;

type Saved = saved::Saved<Value>;

impl Snapshot {
    /// The first thing in the [state hash](crate::Actors::state_hash) that differs in `other`, such
    /// as "actor 3v1, component `health`: lost is 2, not 0". `None` if they agree. It needs the
    /// feature `serde`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (Some(ours), Some(theirs)) = (&self.0, &other.0) else {
            return (self.0.is_some() != other.0.is_some()).then(|| "one snapshot is empty".into());
        };
        let if_hashed = |known: &Registered, value: &dyn Any| match known.hashed {
            true => known
                .codec()?
                .to_value(value)
                .map_err(|error| known.error(error)),
            false => Ok(Value::Unit),
        };
        match (ours.saved(if_hashed), theirs.saved(if_hashed)) {
            (Ok(ours), Ok(theirs)) => {
                of_actors(&ours, &theirs).or_else(|| of_the_rest(&ours, &theirs))
            }
            (Err(error), _) | (_, Err(error)) => Some(format!("they cannot be compared: {error}")),
        }
    }
}

type Components<'a> = BTreeMap<&'a str, &'a Value>;

fn actors(saved: &Saved) -> impl Iterator<Item = (Actor, Components<'_>)> {
    saved.archetypes.iter().flat_map(|archetype| {
        archetype.slots.iter().enumerate().map(|(row, &slot)| {
            let columns = archetype.components.iter();
            let components = columns.map(|(name, values)| (name.as_str(), &values[row]));
            (
                id::from_parts(slot, saved.generations[slot as usize]),
                components.collect(),
            )
        })
    })
}

fn of_actors(ours: &Saved, theirs: &Saved) -> Option<String> {
    let mut others = BTreeMap::from_iter(actors(theirs));
    for (actor, ours) in actors(ours) {
        let Some(theirs) = others.remove(&actor) else {
            return Some(format!("actor {actor:?} is missing"));
        };
        for name in ours.keys().chain(theirs.keys()) {
            let how = match (ours.get(name), theirs.get(name)) {
                (Some(ours), Some(theirs)) => ours.difference(theirs),
                (Some(_), None) => Some("it is missing".into()),
                (None, _) => Some("it should not be there".into()),
            };
            if let Some(how) = how {
                return Some(format!("actor {actor:?}, component `{name}`: {how}"));
            }
        }
    }
    let (actor, _) = others.pop_first()?;
    Some(format!("actor {actor:?} should not be there"))
}

fn of_the_rest(ours: &Saved, theirs: &Saved) -> Option<String> {
    let named = |what, message: &SavedMessage<Value>| {
        format!(
            "the {what} `{}` to actor {:?} differs",
            message.name, message.target
        )
    };
    if let Some(message) = first_unequal(&ours.queue, &theirs.queue) {
        return Some(named("queued message", message));
    }
    if let Some(timer) = first_unequal(&ours.timers, &theirs.timers) {
        return Some(named("timer", &timer.message));
    }
    let order = |saved| Vec::from_iter(actors(saved).map(|(actor, _)| actor));
    let parts = [
        ("the tick", ours.tick == theirs.tick),
        ("an actor's parent", ours.children == theirs.children),
        ("the order of the actors", order(ours) == order(theirs)),
        (
            "the list of free ids",
            (&ours.free, &ours.generations) == (&theirs.free, &theirs.generations),
        ),
        (
            "the count of timers",
            (ours.timers_set, &ours.free_timers) == (theirs.timers_set, &theirs.free_timers),
        ),
    ];
    let (part, _) = parts.into_iter().find(|(_, same)| !same)?;
    Some(format!("{part} differs"))
}

fn first_unequal<'a, T: PartialEq>(ours: &'a [T], theirs: &'a [T]) -> Option<&'a T> {
    let same = ours
        .iter()
        .zip(theirs)
        .take_while(|(ours, theirs)| ours == theirs)
        .count();
    ours.get(same).or(theirs.get(same))
}
