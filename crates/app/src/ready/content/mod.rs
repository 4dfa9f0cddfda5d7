//! The prefabs and the rooms, which no tick changes.

mod load;
mod room;
mod sheets;
mod tables;

use std::fmt;
use std::sync::Arc;

use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_level::Prefabs;
use kumiki_services::{Action, Axis};

pub(super) use self::load::CheckRoom;
pub(super) use self::room::{Object, RoomData, stem};
use super::feel::Effect;
use super::name::Name;
use super::story::Beat;
use crate::{Assets, Controls, NewCollision};

/// In order of name.
type Table<T> = Vec<(Name, T)>;

/// All that a game has loaded. Each look-up reports a wrong name as a mistake.
pub(super) struct Content {
    pub(super) assets: Assets,
    pub(super) controls: Controls,
    pub(super) collision: NewCollision,
    pub(super) prefabs: Prefabs,
    /// In order of name.
    pub(super) templates: Vec<Template>,
    /// In order of name.
    pub(super) rooms: Vec<RoomData>,
    pub(super) effects: Table<Effect>,
    pub(super) sequences: Table<Vec<Beat>>,
    pub(super) first_room: Name,
    pub(super) fingerprint: u64,
}

/// A prefab, with the components that every spawned actor has.
pub(super) struct Template {
    pub(super) name: Name,
    pub(super) bundle: Arc<BuiltEntityClone>,
    /// The same components, in a form that can be read.
    pub(super) parts: EntityBuilderClone,
}

impl Content {
    pub(super) fn action(&self, name: &str) -> Option<Action> {
        let found = self.controls.action(name);
        self.or_mistake(found, "action", name, self.controls.actions())
    }

    pub(super) fn axis(&self, name: &str) -> Option<Axis> {
        let found = self.controls.axis(name);
        self.or_mistake(found, "axis", name, self.controls.axes())
    }

    pub(super) fn template(&self, name: &str) -> Option<&Template> {
        let known = self.templates.iter().map(|template| &*template.name);
        self.or_mistake(self.find_template(name), "prefab", name, known)
    }

    /// The index of a room, by its name or the path of its file.
    pub(super) fn room(&self, name: &str) -> Option<usize> {
        let found = self.find_room(name).or_else(|| self.find_room(stem(name)));
        let known = self.rooms.iter().map(|room| &*room.name);
        self.or_mistake(found, "room", name, known)
    }

    /// For a name from a save, whose absence is no mistake of the game's.
    pub(super) fn find_template(&self, name: &str) -> Option<&Template> {
        let index = (self.templates).binary_search_by_key(&name, |template| &template.name);
        Some(&self.templates[index.ok()?])
    }

    /// For a name from a save, whose absence is no mistake of the game's.
    pub(super) fn find_room(&self, name: &str) -> Option<usize> {
        let index = self.rooms.binary_search_by_key(&name, |room| &room.name);
        index.ok()
    }

    fn or_mistake<'a, T>(
        &self,
        found: Option<T>,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<T> {
        if found.is_none() {
            self.assets.mistake(kind, name, known);
        }
        found
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Content")
            .field("first_room", &self.first_room)
            .finish_non_exhaustive()
    }
}
