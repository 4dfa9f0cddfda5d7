//! Prints what the loader makes of a file, with a few components standing in for a game's.
//!
//! ```text
//! cargo run -p kumiki-level --example inspect -- MAP.tmx            its objects, as JSON
//! cargo run -p kumiki-level --example inspect -- PREFABS            each prefab's components
//! cargo run -p kumiki-level --example inspect -- PREFABS MAP.tmx    what the map spawns
//! cargo run -p kumiki-level --example inspect --features tiles -- --tiles MAP.tmx    its tilesets and layers
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use hecs::EntityBuilderClone;
use kumiki_level::{Catalog, Level, Map, Path, PrefabName, Prefabs, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
struct Body {
    size: [f32; 2],
}

#[derive(Clone, Deserialize, Serialize)]
struct Health {
    max: u32,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
struct FollowPath {
    path: Option<Path>,
    speed: f32,
}

#[derive(Clone, Deserialize, Serialize)]
struct Splits {
    into: PrefabName,
}

fn catalog() -> Catalog {
    let mut catalog = Catalog::new();
    catalog.component::<Body>("body");
    catalog
        .component::<Health>("health")
        .requires("body")
        .range("max", 1.0..=9999.0);
    catalog.component::<FollowPath>("follow_path");
    catalog.component::<Splits>("splits");
    catalog
}

fn describe(components: &EntityBuilderClone) -> serde_json::Value {
    serde_json::json!({
        "body": components.get::<&Body>(),
        "health": components.get::<&Health>(),
        "follow_path": components.get::<&FollowPath>(),
        "splits": components.get::<&Splits>(),
    })
}

/// Of an infinite map's tiles, only those within its columns and rows.
#[cfg(feature = "tiles")]
fn print_tiles(map: &kumiki_tiles::TileMap) {
    let data = map.data();
    for image in &data.images {
        println!(
            "{:?} {:?} {:?}",
            image.path.file_name(),
            image.size,
            image.transparent
        );
    }
    data.tilesets
        .iter()
        .for_each(|tileset| println!("{tileset:?}"));
    let [columns, rows] = data.size.map(|count| count as i32);
    for layer in &data.layers {
        println!("{layer:?}");
        if let kumiki_tiles::data::LayerKind::Tiles(cells) = &layer.kind {
            for y in 0..rows {
                println!(
                    "{:?}",
                    Vec::from_iter((0..columns).map(|x| cells.get([x, y]).0))
                );
            }
        }
    }
}

fn run(arguments: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    let disk = Source::disk();
    match arguments {
        #[cfg(feature = "tiles")]
        [flag, map] if flag.as_os_str() == "--tiles" => {
            print_tiles(&Map::load_with_tiles(&disk, map).into_result()?.1);
        }
        [map]
            if map
                .extension()
                .is_some_and(|end| !end.eq_ignore_ascii_case("toml")) =>
        {
            for object in Map::load(&disk, map).into_result()?.objects {
                println!("{}", serde_json::to_string(&object)?);
            }
        }
        [prefabs] => {
            for prefab in Prefabs::load(&disk, prefabs, &catalog())
                .into_result()?
                .iter()
            {
                println!("{} {}", prefab.name(), describe(&prefab.builder()));
            }
        }
        [prefabs, map] => {
            let prefabs = Prefabs::load(&disk, prefabs, &catalog()).into_result()?;
            for spawn in Level::load(&disk, map, &prefabs).into_result()?.spawns {
                println!("{spawn:?} {}", describe(&spawn.builder()));
            }
        }
        _ => return Err("usage: inspect [PREFABS] [MAP.tmx]".into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
