//! Damaged files must give a level or problems, and never a panic or a hang.

use kumiki_level::{Level, Map, Prefabs, Source};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::game::*;

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", " ", "0", "-1", "1", "12", "0.5", "1e39", "-1e308", "nan", "inf", "4294967295", "2147483648",
    "99999999999999999999", "true", "false", "岩", "[]", "{}", "[[1, 2]]", "..", ".", "rock", "solid",
    "object", "class", "list", "int", "bool", "health", "body.size", "follow_path.path", "properties",
    "property", "item", "tileset", "tile", "group", "template", "polygon", "stage.tmx", "gid", "id",
    "../templates/boulder.tx", "../tilesets/things.tsx", "&#0;", "&x;", "<!--", "<![CDATA[", "\"",
    "csv", "base64", "zlib", "gzip", "zstd", "chunk", "data", "layer", "imagelayer", "9999", "65537",
    "isometric", "staggered", "hexagonal", "#12", "AAAA", "../tilesets/ground.tsx",
];

fn below(random: &mut Pcg32, end: usize) -> usize {
    random.next_u32() as usize % end.max(1)
}

/// Replaces, copies, removes or cuts off a byte, a word, a quoted value or a line.
fn mutate(bytes: &mut Vec<u8>, random: &mut Pcg32) {
    let ends: &[u8] = [&b"\n"[..], b"\"", b"\"=<>/[]{}., \n"][below(random, 3)];
    let piece = |random: &mut Pcg32| {
        let at = below(random, bytes.len());
        let start = bytes[..at]
            .iter()
            .rposition(|byte| ends.contains(byte))
            .map_or(0, |i| i + 1);
        start
            ..bytes[at..]
                .iter()
                .position(|byte| ends.contains(byte))
                .map_or(at, |i| at + i)
    };
    let (mut target, other) = (piece(random), piece(random));
    let replacement = match below(random, 12) {
        0 => vec![random.next_u32() as u8],
        1 => {
            target.end = bytes.len();
            Vec::new()
        }
        2 => Vec::new(),
        3 | 4 => bytes[other].to_vec(),
        5 => [&bytes[target.clone()], b"\n", &bytes[other]].concat(),
        _ => VALUES[below(random, VALUES.len())].into(),
    };
    bytes.splice(target, replacement);
}

fn damage(seed: u64, files: &[(&str, String)]) -> Source {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut files: Vec<_> = files
        .iter()
        .map(|(name, text)| (*name, text.clone().into_bytes()))
        .collect();
    for _ in 0..=below(&mut random, 3) {
        let index = below(&mut random, files.len() + 2).saturating_sub(2);
        mutate(&mut files[index].1, &mut random);
    }
    embed(&files)
}

/// Whether the damaged files still loaded.
fn try_level(source: Source) -> bool {
    let prefabs = Prefabs::load(&source, "prefabs", &catalog());
    let level = Level::load(&source, STAGE, prefabs.partial());
    for object in &Map::load(&source, STAGE).partial().objects {
        let along = object
            .path
            .as_ref()
            .map_or(object.center, |path| path.point_at(77.0));
        assert!(object.center.iter().chain(&along).all(|n| n.is_finite()));
    }
    for problem in prefabs.problems().iter().chain(level.problems()) {
        assert_eq!(problem.to_string().lines().count(), 1, "{problem}");
    }
    let good = prefabs.problems().is_empty() && level.problems().is_empty();
    if good {
        // Nothing may have been dropped in silence.
        let mut world = hecs::World::new();
        for spawn in &level.partial().spawns {
            let entity = world.spawn(&*spawn.bundle);
            let entity = world.entity(entity).unwrap();
            assert!(entity.has::<Body>() || !entity.has::<Health>());
            assert!(
                entity
                    .get::<&Splits>()
                    .is_none_or(|s| prefabs.partial().get(&s.into).is_some())
            );
        }
    }
    good
}

/// Set `KUMIKI_MUTATIONS` for a longer run.
pub(crate) fn assert_survives(files: &[(&str, String)], load: fn(Source) -> bool) {
    let seeds = std::env::var("KUMIKI_MUTATIONS").map_or(1500, |count| count.parse().unwrap());
    let survives = |&seed: &u64| {
        std::panic::catch_unwind(|| load(damage(seed, files)))
            .unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let loaded = (0..seeds).filter(survives).count() as u64;
    assert!(
        seeds / 50 < loaded && loaded < seeds / 2,
        "{loaded} of {seeds} loaded"
    );
}

#[test]
fn seeded_damage_never_panics() {
    assert_survives(&fixtures(), try_level);
}

#[test]
#[cfg(feature = "tiles")]
fn seeded_damage_to_tile_layers_never_panics_or_takes_much_memory() {
    assert_survives(&tile_fixtures(), |source| {
        let load = |path| {
            let (loaded, peak) = kumiki_heap::peak_bytes(|| Map::load_with_tiles(&source, path));
            assert!(peak < 20 << 20, "{peak} bytes");
            for problem in loaded.problems() {
                assert_eq!(problem.to_string().lines().count(), 1, "{problem}");
            }
            let good = loaded.into_result().map(|(map, _)| map);
            good.map(|map| assert_eq!(Ok(map), Map::load(&source, path).into_result()))
        };
        TILE_MAPS.map(load).iter().all(Result::is_ok)
    });
}
