//! Brings a loaded game up to date with data that has changed since it was saved.
//!
//! A live reload is a save under the old data and a load under the new, so it goes this way too.

use std::collections::BTreeMap;

use kumiki_actor::Actor;
use kumiki_actor::hecs::EntityBuilder;
use kumiki_replay::{GameError, Value};
use serde::{Deserialize, Serialize};

use super::patch::patch;
use super::rooms::{living_objects, spawn_objects, travels};
use super::{State, World};
use crate::ready::stock::Spawned;

type Components = BTreeMap<String, Value>;

/// What the data said when a game was saved.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Baseline {
    rules: u32,
    fingerprint: u64,
    /// The name and the encoding of each component that the data gave, once however many have it. A save
    /// is made in play, and only a load under other data reads these, so they are kept as bytes.
    #[serde(default)]
    parts: Vec<(String, Value)>,
    /// The `parts` of each prefab and object that a living actor was made from.
    #[serde(default)]
    made_of: Vec<(Source, Vec<usize>)>,
    /// The id of every object in the present room, in order.
    objects: Vec<u32>,
}

impl Baseline {
    fn decode(&self) -> Result<BTreeMap<&Source, Components>, GameError> {
        let mut sources = BTreeMap::new();
        for (source, parts) in &self.made_of {
            let mut components = Components::new();
            for &part in parts {
                let Some((name, Value::Bytes(bytes))) = self.parts.get(part) else {
                    return Err("its copy of the game's data is damaged".into());
                };
                components.insert(name.clone(), kumiki_value::decode(bytes, name)?);
            }
            sources.insert(source, components);
        }
        Ok(sources)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Source {
    Prefab(String),
    Object(String, u32),
}

impl Source {
    fn of(spawned: &Spawned) -> Self {
        match &spawned.object {
            Some((room, id)) => Self::Object(room.to_string(), *id),
            None => Self::Prefab(spawned.prefab.to_string()),
        }
    }
}

impl<S: State, P> World<S, P> {
    pub(super) fn baseline(&self) -> Result<Baseline, GameError> {
        let spawned = self.sources();
        let mut actors = BTreeMap::new();
        actors.extend(spawned.iter().map(|(actor, source)| (source, *actor)));
        let known = &self.data.rules.components;
        let (mut parts, mut made_of, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        // For each type of component, where each of its encodings is in `parts`.
        let mut places = vec![BTreeMap::<Vec<u8>, usize>::new(); known.len()];
        for &source in actors.keys() {
            let Some(builder) = self.build(source, &actors) else {
                continue;
            };
            let mut own = Vec::new();
            for (known, places) in known.iter().zip(&mut places) {
                bytes.clear();
                if (known.encode)(&builder, &mut bytes).transpose()?.is_none() {
                    continue;
                }
                let place = places.get(&bytes).copied().unwrap_or(parts.len());
                if place == parts.len() {
                    places.insert(bytes.clone(), place);
                    parts.push((known.name.to_owned(), Value::Bytes(bytes.clone())));
                }
                own.push(place);
            }
            made_of.push((source.clone(), own));
        }
        let objects = self.game.room_data().objects.iter();
        Ok(Baseline {
            rules: self.data.rules.version,
            fingerprint: self.data.content.fingerprint,
            parts,
            made_of,
            objects: objects.map(|object| object.id()).collect(),
        })
    }

    pub(super) fn reconcile(&mut self, old: &Baseline) -> Result<(), GameError> {
        if old.fingerprint == self.data.content.fingerprint {
            return Ok(());
        }
        let saved = self.sources();
        self.spawn_new_objects(&old.objects);
        let new = self.baseline()?;
        // Across versions, a field that the old data lacks may be one that a migration has filled.
        let takes_new_fields = old.rules == new.rules;
        let (old, new) = (old.decode()?, new.decode()?);
        for (actor, source) in saved {
            match (old.get(&source), new.get(&source)) {
                (Some(old), Some(new)) => self.update(actor, old, new, takes_new_fields)?,
                (Some(_), None) if matches!(source, Source::Object(..)) => self.delete(actor),
                _ => {}
            }
        }
        self.deliver();
        Ok(())
    }

    /// Every actor that data made, with that data.
    fn sources(&self) -> Vec<(Actor, Source)> {
        let mut sources = Vec::new();
        self.actors.each::<(Actor, &Spawned)>(|(actor, spawned)| {
            sources.push((actor, Source::of(spawned)));
        });
        sources
    }

    /// The components that a source gives now, if it is still there.
    fn build(&self, source: &Source, actors: &BTreeMap<&Source, Actor>) -> Option<EntityBuilder> {
        let content = &self.data.content;
        let mut builder = EntityBuilder::new();
        match source {
            Source::Prefab(name) => _ = builder.add_bundle(&*content.find_template(name)?.bundle),
            Source::Object(room, id) => {
                let data = &content.rooms[content.find_room(room)?];
                let actor_of = |id| actors.get(&Source::Object(room.clone(), id)).copied();
                data.objects[data.index_of(*id)?].add_to(&mut builder, actor_of);
            }
        }
        Some(builder)
    }

    fn spawn_new_objects(&mut self, known: &[u32]) {
        let room = &self.data.content.rooms[self.game.room];
        self.frame.reset();
        let present = living_objects(&self.actors, room, &self.frame);
        let wanted = Vec::from_iter((0..room.objects.len()).filter(|&index| {
            known.binary_search(&room.objects[index].id()).is_err() && present[index].is_none()
        }));
        let (actors, game) = (&mut self.actors, &mut self.game);
        spawn_objects(actors, game, room, (&wanted, present), &self.frame);
    }

    fn update(
        &mut self,
        actor: Actor,
        old: &Components,
        new: &Components,
        takes_new_fields: bool,
    ) -> Result<(), GameError> {
        let Self { actors, game, .. } = self;
        for known in &self.data.rules.components {
            let name = known.name;
            let (old, new) = (old.get(name), new.get(name));
            if old == new {
                continue;
            }
            match (actors.component(actor, name)?, old, new) {
                (Some(mut current), Some(old), Some(new)) => {
                    let has_changed = patch(&mut current, old, new, takes_new_fields);
                    if has_changed {
                        actors.set_component(actor, name, &current)?;
                    }
                }
                (None, None, Some(_)) | (Some(_), Some(_), None) => {
                    (known.replace)(actors, actor, new, game)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Its object has been deleted. What the players have with them is progress, and stays.
    fn delete(&mut self, actor: Actor) {
        if travels(&self.actors, actor) {
            return;
        }
        let children = Vec::from_iter(self.actors.children(actor));
        for child in children {
            if travels(&self.actors, child) {
                self.actors.detach(child);
            }
        }
        self.actors.despawn_without_hooks(actor);
    }
}
