//! Shows how the time to load a level grows with its objects, and with its tiles.
//!
//! ```text
//! cargo run --release -p kumiki-level --example load_time --features tiles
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
fn map(objects: usize, notes: &str) -> String {
    let pair = |id| {
        format!(
            r#"<object id="{id}" type="rock" x="{id}" y="8" width="16" height="16"><properties>
                 <property name="follow_path.path" type="object" value="{path}"/>
                 <property name="follow_path.speed" type="float" value="60"/>{notes}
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

/// Prints the best of five loads of a map of each size, and how it compares with the size before.
fn time(
    what: &str,
    sizes: [usize; 4],
    map: impl Fn(usize) -> String,
    load: impl Fn(&Source) -> Result<usize, Problems>,
) -> Result<(), Problems> {
    let mut before = None;
    for size in sizes {
        let source = Source::embedded([("map.tmx", map(size).into_bytes())]);
        let mut best = Duration::MAX;
        for _ in 0..5 {
            let start = Instant::now();
            assert_eq!(load(&source)?, size);
            best = best.min(start.elapsed());
        }
        print!("{size:>8} {what}: {best:>9.2?}");
        match before.replace(best) {
            Some(before) => println!(", {:.1} times the last", best.div_duration_f64(before)),
            None => println!(),
        }
    }
    Ok(())
}

/// One layer of varied tiles, 640 wide: in CSV or compressed, and whole or in chunks.
#[cfg(feature = "tiles")]
fn tile_map(tiles: usize, zlib: bool, infinite: bool) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use std::io::Read;

    let encode = |range: std::ops::Range<usize>| {
        let gids = range.map(|n| ((n as u32).wrapping_mul(2_654_435_761) >> 26) + 1);
        if !zlib {
            return Vec::from_iter(gids.map(|gid| gid.to_string())).join(",");
        }
        let (bytes, mut packed) = (Vec::from_iter(gids.flat_map(u32::to_le_bytes)), Vec::new());
        let mut encoder = flate2::read::ZlibEncoder::new(&bytes[..], Default::default());
        encoder
            .read_to_end(&mut packed)
            .expect("it is all in memory");
        BASE64_STANDARD.encode(packed)
    };
    let chunk = |n: usize| {
        let (x, y, data) = (n % 40 * 16, n / 40 * 16, encode(n * 256..(n + 1) * 256));
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{data}</chunk>"#)
    };
    let data = if infinite {
        (0..tiles / 256).map(chunk).collect()
    } else {
        encode(0..tiles)
    };
    let size = format!(r#"width="640" height="{}""#, tiles / 640);
    let encoding = if zlib {
        r#""base64" compression="zlib""#
    } else {
        r#""csv""#
    };
    format!(
        r#"<map {size} tilewidth="16" tileheight="16" infinite="{infinite}">
             <tileset tilewidth="16" tileheight="16"><image source="a.png" width="128" height="128"/></tileset>
             <layer {size}><data encoding={encoding}>{data}</data></layer>
           </map>"#
    )
}

fn main() -> Result<(), Problems> {
    let mut catalog = Catalog::new();
    catalog.component::<FollowPath>("follow_path");
    let source = Source::embedded([("rock.toml", b"[prefab.rock]")]);
    let prefabs = Prefabs::load(&source, "rock.toml", &catalog).into_result()?;

    let notes = r#"<property name="todo" value="move it"/><property name="author" value="me"/>"#;
    for (what, notes) in [("objects", ""), ("objects, with notes", notes)] {
        time(
            what,
            [200, 2_000, 20_000, 200_000],
            |objects| map(objects, notes),
            |source| {
                Ok(Level::load(source, "map.tmx", &prefabs)
                    .into_result()?
                    .spawns
                    .len()
                    * 2)
            },
        )?;
    }
    #[cfg(feature = "tiles")]
    for (what, zlib, infinite) in [
        ("tiles in CSV", false, false),
        ("tiles in zlib", true, false),
        ("tiles in zlib chunks", true, true),
    ] {
        let sizes = [10_240, 102_400, 1_024_000, 10_240_000];
        time(
            what,
            sizes,
            |tiles| tile_map(tiles, zlib, infinite),
            |source| {
                let (_, tiles) =
                    Level::load_with_tiles(source, "map.tmx", &prefabs).into_result()?;
                Ok(tiles.data().size.iter().product::<u32>() as usize)
            },
        )?;
    }
    Ok(())
}
