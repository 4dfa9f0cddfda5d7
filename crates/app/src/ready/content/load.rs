//! Reads the prefabs and every room.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kumiki_actor::hecs::EntityBuilderClone;
use kumiki_level::{Catalog, Level, Loaded, Prefab, Prefabs, Problem, Problems, Source};
use kumiki_tiles::TileMap;

use super::room::{RoomData, stem};
use super::tables::load_table;
use super::{Content, Template};
use crate::Loading;
use crate::ready::input::{MOST_ACTIONS, MOST_AXES};
use crate::ready::name::Name;
use crate::ready::stock::{Look, Place, Spawned};

pub(crate) type CheckRoom = fn(&Level, &TileMap, &mut Problems);

/// A map's file, and where to find it.
struct MapFile {
    name: String,
    source: Source,
    path: PathBuf,
}

impl Content {
    /// `--level` takes the place of `first_room`, and of any room that has its name.
    pub(crate) fn load(
        loading: &Loading<'_>,
        catalog: &Catalog,
        first_room: &str,
        checks: &[CheckRoom],
    ) -> Loaded<Self> {
        let assets = loading.assets;
        let has_folder = assets.files().any(|file| file.starts_with("prefabs/"));
        let prefabs = if has_folder {
            "prefabs"
        } else {
            "prefabs.toml"
        };
        let (maps, first_room) = map_files(loading, first_room);

        let loaded = Prefabs::load(assets.source(), prefabs, catalog).and(|prefabs| {
            maps.iter()
                .map(|map| load_room(map, prefabs, checks))
                .collect()
        });
        let sequences = load_table(assets, "sequences.toml");
        // Effects are left out, so that retouching one spoils no recording.
        let fingerprint =
            loaded.fingerprint() ^ assets.sheets_fingerprint() ^ sequences.fingerprint();
        let tables = sequences.and(|_| load_table(assets, "effects.toml"));
        let content = loaded
            .and(|_| tables)
            .map(|((prefabs, rooms), (sequences, effects))| Self {
                effects,
                sequences,
                assets: assets.clone(),
                controls: loading.controls.clone(),
                collision: loading.collision,
                templates: prefabs.iter().map(template).collect(),
                prefabs,
                rooms,
                first_room,
                fingerprint,
            });
        content.check(|content, problems| {
            content.check_settings(problems);
            content.check_names_of_assets();
            content.check_names_in_tables();
            check_file_names(&maps, problems);
        })
    }

    fn check_settings(&self, problems: &mut Problems) {
        let mut report = |text: String| problems.push(Problem::new("the game's settings", text));
        if self.find_room(&self.first_room).is_none() {
            let known = Vec::from_iter(self.rooms.iter().map(|room| &*room.name));
            let first = &self.first_room;
            report(match kumiki_level::nearest_name(first, known) {
                Some(near) => format!("there is no first room `{first}`; did you mean `{near}`?"),
                None => format!("there is no first room; save a map from Tiled as {first}.tmx"),
            });
        }
        if self.controls.actions().count() > MOST_ACTIONS {
            report(format!("a game can have up to {MOST_ACTIONS} actions"));
        }
        if self.controls.axes().count() > MOST_AXES {
            report(format!("a game can have up to {MOST_AXES} axes"));
        }
    }

    /// Notes a wrong name now, and not when a player first comes upon it.
    fn check_names_of_assets(&self) {
        let check = |parts: EntityBuilderClone, whose: &dyn Fn() -> String| {
            if let Some(look) = parts.get::<&Look>() {
                self.assets.blaming(whose, || _ = self.animation(look));
            }
        };
        for prefab in self.prefabs.iter() {
            check(prefab.builder(), &|| format!("prefab `{}`", prefab.name()));
        }
        for room in &self.rooms {
            for spawn in &room.level.spawns {
                let whose = || format!("room `{}`, object {}", room.name, spawn.id);
                check(spawn.builder(), &whose);
            }
        }
        for music in self.rooms.iter().filter_map(|room| room.music.as_ref()) {
            self.assets.has_music(music);
        }
    }
}

/// Every map in order of name, and the name of the first to enter.
fn map_files(loading: &Loading<'_>, first_room: &str) -> (Vec<MapFile>, Name) {
    let assets = loading.assets;
    let is_map = |file: &&str| {
        let extension = Path::new(file).extension();
        extension.is_some_and(|it| it.eq_ignore_ascii_case("tmx"))
    };
    let mut maps = Vec::from_iter(assets.files().filter(is_map).map(|file| MapFile {
        name: stem(file).to_owned(),
        source: assets.source().clone(),
        path: file.into(),
    }));

    let mut first_room = stem(first_room).to_owned();
    if let Some(path) = loading.level {
        first_room = stem(&path.to_string_lossy()).to_owned();
        maps.retain(|map| map.name != first_room);
        maps.push(MapFile {
            name: first_room.clone(),
            source: Source::disk(),
            path: path.to_owned(),
        });
    }
    maps.sort_by(|a, b| a.name.cmp(&b.name));
    (maps, Name::new(&first_room))
}

fn load_room(map: &MapFile, prefabs: &Prefabs, checks: &[CheckRoom]) -> Loaded<RoomData> {
    Level::load_with_tiles(&map.source, &map.path, prefabs)
        .check(|(level, tiles), problems| {
            checks
                .iter()
                .for_each(|check| check(level, tiles, problems));
        })
        .map(|loaded| RoomData::new(&map.name, &map.source, loaded))
        .check(check_ids)
        .check(|room, problems| {
            if room.light.is_none()
                && room
                    .level
                    .properties
                    .get("light")
                    .is_some_and(|it| it.as_str() != Some(""))
            {
                let text = "the map's property `light` must be a colour, such as #404060";
                problems.push(Problem::new(&map.path, text));
            }
        })
}

/// Saves and reloading know an object by its id. A merge of two people's edits can repeat one.
fn check_ids(room: &RoomData, problems: &mut Problems) {
    for pair in room.level.spawns.windows(2) {
        if pair[0].id == pair[1].id {
            problems.push(pair[1].problem("another object has this id; cut it and paste it again"));
        }
    }
}

fn check_file_names(maps: &[MapFile], problems: &mut Problems) {
    for pair in maps.windows(2) {
        if pair[0].name == pair[1].name {
            let other = pair[0].path.display();
            let text =
                format!("a room goes by its file's name, and {other} has it too; rename one");
            problems.push(Problem::new(&pair[1].path, text));
        }
    }
}

fn template(prefab: &Prefab) -> Template {
    let name = Name::new(prefab.name());
    let mut parts = prefab.builder();
    parts.add(Place::default()).add(Spawned {
        prefab: name.clone(),
        ..Spawned::default()
    });
    Template {
        name,
        bundle: Arc::new(parts.clone().build()),
        parts,
    }
}
