//! `effects.toml` and `sequences.toml`, which a game need not have.

use kumiki_actor::hecs::Component;
use kumiki_level::Loaded;
use serde::de::DeserializeOwned;

use super::{Content, Table};
use crate::Assets;
use crate::ready::feel::Effect;
use crate::ready::name::Name;
use crate::ready::story::{Beat, Bookmark};

pub(super) fn load_table<T: DeserializeOwned + Clone + Component>(
    assets: &Assets,
    file: &str,
) -> Loaded<Table<T>> {
    if assets.files().all(|path| path != file) {
        return Loaded::new(Table::new());
    }
    let named = |(name, value): (String, T)| (Name::new(&name), value);
    Loaded::entries(assets.source(), file).map(|table| table.into_iter().map(named).collect())
}

fn position<T>(table: &Table<T>, name: &str) -> Option<usize> {
    table.binary_search_by_key(&name, |entry| &entry.0).ok()
}

impl Content {
    pub(crate) fn effect(&self, name: &str) -> Option<(usize, &Effect)> {
        let known = self.effects.iter().map(|effect| &*effect.0);
        let index = self.or_mistake(position(&self.effects, name), "effect", name, known)?;
        Some((index, &self.effects[index].1))
    }

    /// A sequence's own copy of its name.
    pub(crate) fn sequence(&self, name: &str) -> Option<&Name> {
        let known = self.sequences.iter().map(|sequence| &*sequence.0);
        let index = self.or_mistake(position(&self.sequences, name), "sequence", name, known)?;
        Some(&self.sequences[index].0)
    }

    /// `None` past the end, and for a sequence from a save that is there no more.
    pub(crate) fn beat(&self, bookmark: &Bookmark) -> Option<&Beat> {
        let (_, beats) = &self.sequences[position(&self.sequences, &bookmark.name)?];
        beats.get(bookmark.beat as usize)
    }

    /// Notes a wrong name now, and not when a player first comes upon it.
    pub(super) fn check_names_in_tables(&self) {
        for sound in self
            .effects
            .iter()
            .filter_map(|effect| effect.1.sound.as_ref())
        {
            self.assets.sound(sound);
        }
        let places = self.rooms.iter().flat_map(|room| room.named_places());
        let prefabs = self.templates.iter().map(|template| &*template.name);
        let known = Vec::from_iter(places.map(|place| place.0).chain(prefabs));
        for beat in self.sequences.iter().flat_map(|sequence| &sequence.1) {
            for name in beat.cast().filter(|name| !known.contains(&&***name)) {
                self.assets
                    .mistake("object or prefab", name, known.iter().copied());
            }
            for name in beat.sequels() {
                self.sequence(name);
            }
            if let Beat::Effect { name, .. } = beat {
                self.effect(name);
            }
        }
    }
}
