//! Prints what the loader makes of a file, with a few components standing in for a game's.
//!
//! ```text
//! cargo run -p kumiki-level --example inspect -- MAP.tmx            its objects, as JSON
//! cargo run -p kumiki-level --example inspect -- PREFABS            each prefab's components
//! cargo run -p kumiki-level --example inspect -- PREFABS MAP.tmx    what the map spawns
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

fn run(arguments: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    let disk = Source::disk();
    match arguments {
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
