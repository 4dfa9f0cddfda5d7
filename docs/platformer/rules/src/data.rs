//! The prefabs and the rooms, which no tick changes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use kumiki_level::{Level, Loaded, Prefabs, Problems, Source};
use kumiki_tiles::TileMap;

use crate::components::{Door, Fox, known};

#[derive(Clone)]
pub struct Data {
    pub fingerprint: u64,
    pub first: Arc<str>,
    pub rooms: Arc<BTreeMap<Arc<str>, (Level, TileMap)>>,
}

impl Data {
    /// Loads the room `first` and all that its doors lead to, with the `prefabs.toml` beside them.
    pub fn load(source: &Source, folder: &Path, first: &str) -> Loaded<Self> {
        let mut names = vec![Arc::<str>::from(first)];
        let prefabs = Prefabs::load(source, folder.join("prefabs.toml"), &known().catalog);
        let loaded = prefabs.and(|prefabs| {
            let mut rooms = Vec::new();
            while let Some(name) = names.get(rooms.len()) {
                let room = Level::load_with_tiles(source, folder.join(&**name), prefabs);
                for door in (room.partial().0.spawns.iter()).filter_map(|it| it.get::<Door>()) {
                    if !names.contains(&door.to) {
                        names.push(door.to);
                    }
                }
                rooms.push(room.check(check));
            }
            rooms.into_iter().collect::<Loaded<Vec<_>>>()
        });
        let fingerprint = loaded.fingerprint();
        loaded.map(|(_, rooms)| Self {
            fingerprint,
            first: first.into(),
            rooms: Arc::new(names.into_iter().zip(rooms).collect()),
        })
    }
}

fn check((level, tiles): &(Level, TileMap), problems: &mut Problems) {
    if level.spawns.iter().filter_map(|it| it.get::<Fox>()).count() != 1 {
        problems.push(level.problem("a room needs exactly one fox"));
    }
    if tiles.layer("actors").and(tiles.layer("items")).is_none() {
        problems.push(level.problem("a room needs layers named `actors` and `items`"));
    }
}
