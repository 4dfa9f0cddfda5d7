//! Shows how the time to load a level grows with its objects.
//!
//! ```text
//! cargo run --release -p kumiki-level --example load_time
//! ```

use std::time::{Duration, Instant};

use kumiki_level::{Catalog, Level, Path, Prefabs, Problems, Source};
use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct FollowPath {
    path: Option<Path>,
    speed: f32,
}

/// Half the objects are paths, and each of the rest follows one.
fn map(objects: usize) -> String {
    let pair = |id| {
        format!(
            r#"<object id="{id}" type="rock" x="{id}" y="8" width="16" height="16"><properties>
                 <property name="follow_path.path" type="object" value="{path}"/>
                 <property name="follow_path.speed" type="float" value="60"/>
               </properties></object>
               <object id="{path}" x="{id}" rotation="30"><polyline points="0,0 9,9 0,40"/></object>"#,
            path = id + 1
        )
    };
    let objects: String = (1..=objects).step_by(2).map(pair).collect();
    format!(
        r#"<map width="15" height="20" tilewidth="32" tileheight="32">
             <objectgroup>{objects}</objectgroup>
           </map>"#
    )
}

fn main() -> Result<(), Problems> {
    let mut catalog = Catalog::new();
    catalog.component::<FollowPath>("follow_path");
    let source = Source::embedded([("rock.toml", b"[prefab.rock]")]);
    let prefabs = Prefabs::load(&source, "rock.toml", &catalog).into_result()?;

    let mut before = None;
    for objects in [200, 2_000, 20_000, 200_000] {
        let source = Source::embedded([("map.tmx", map(objects).into_bytes())]);
        let mut best = Duration::MAX;
        for _ in 0..5 {
            let start = Instant::now();
            let level = Level::load(&source, "map.tmx", &prefabs).into_result()?;
            best = best.min(start.elapsed());
            assert_eq!(level.spawns.len(), objects / 2);
        }
        print!("{objects:>7} objects: {best:>9.2?}");
        match before.replace(best) {
            Some(before) => println!(", {:.1} times the last", best.div_duration_f64(before)),
            None => println!(),
        }
    }
    Ok(())
}
