//! Paths and sight. `kumiki-bench` compares their lengths with another crate's.

use kumiki_tiles::data::MapData;
use kumiki_tiles::{Mover, Paths, Solid, Tile, TileMap};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fields::{GROUND, data, field, tile};

const LEFT: [f32; 2] = [8.0, 8.0];
const RIGHT: [f32; 2] = [72.0, 8.0];

fn paths_on(map: &TileMap, size: [f32; 2], detail: u8) -> Paths {
    let mut paths = Paths::new(size, detail);
    paths.update(map, &[]).unwrap();
    paths
}

/// Takes up to a pixel and a half of the way to a point, and says whether it is there.
fn step(map: &TileMap, mover: &mut Mover, to: [f32; 2]) -> bool {
    let left = [0, 1].map(|i| to[i] - mover.center[i]);
    let length = left[0].hypot(left[1]);
    map.slide(mover, left.map(|n| n * (1.5 / length).min(1.0)), &[]);
    (0..2).all(|i| (to[i] - mover.center[i]).abs() < 0.01)
}

#[test]
fn a_path_over_open_ground_is_one_line() {
    let mut paths = paths_on(&field(&["......"; 4]), [8.0; 2], 1);
    assert_eq!(
        paths.find([5.0, 6.0], [83.0, 50.5]).unwrap(),
        [[83.0, 50.5]]
    );
}

#[test]
fn a_path_goes_down_a_corridor_of_any_length_and_round_its_end() {
    let [open, wall] = [".", "#"].map(|symbol| symbol.repeat(700) + ".");
    let mut paths = paths_on(&field(&[&open, &wall, &open]), [12.0; 2], 1);
    let path = paths.find(LEFT, [8.0, 40.0]).unwrap();
    assert_eq!(path, [[11_208.0, 8.0], [11_208.0, 40.0], [8.0, 40.0]]);
}

#[test]
fn a_box_takes_only_the_gaps_that_it_fits() {
    let map = field(&["..#..", ".....", "..#..", "..#..", ".....", "....."]);
    let lowest = |side: f32| {
        let mut paths = paths_on(&map, [side; 2], 1);
        let path = paths.find([16.0, 24.0], [64.0, 24.0])?;
        path.iter().map(|point| point[1]).reduce(f32::max)
    };
    assert_eq!(
        [16.0, 17.0, 32.0, 33.0].map(lowest),
        [Some(24.0), Some(80.0), Some(80.0), None]
    );
}

#[test]
fn paths_follow_changed_tiles_and_solids_and_a_rewind_without_allocating() {
    let mut map = field(&["..#..", "..#..", "....."]);
    let (snapshot, mut paths) = (map.clone(), paths_on(&map, [12.0; 2], 1));
    let mut has_way = |map: &TileMap, solids: &[Solid]| {
        paths.update(map, solids).unwrap();
        let found = paths.find(LEFT, RIGHT).is_some();
        assert_eq!(paths.chase(LEFT, &[RIGHT]).is_some(), found);
        found
    };
    let ((), counts) = kumiki_heap::count(|| {
        assert!(has_way(&map, &[]));
        assert!(!has_way(&map, &[Solid::new(1, [40.0, 40.0], [4.0; 2])]));
        assert!(has_way(&map, &[]));
        map.set_tile(GROUND, [2, 2], tile('=')).unwrap();
        assert!(!has_way(&map, &[]));
        map.clone_from(&snapshot);
        assert!(has_way(&map, &[]));
        map.set_tile(GROUND, [2, 0], Tile::EMPTY).unwrap();
        assert!(has_way(&map, &[Solid::new(1, [40.0, 40.0], [4.0; 2])]));
    });
    assert_eq!(counts.allocations, 0);
}

#[test]
fn a_crowd_goes_for_the_goal_that_is_nearest_on_foot() {
    let mut paths = paths_on(&field(&[".#...", ".#...", ".#...", "....."]), [12.0; 2], 1);
    let goals = [[40.0, 8.0], [8.0, 56.0]];
    assert_eq!(paths.chase(LEFT, &goals), Some(goals[1]));
    assert_eq!(paths.chase(RIGHT, &goals), Some(goals[0]));
    assert_eq!(paths.chase(RIGHT, &goals[..0]), None);
}

#[test]
fn a_path_to_a_solid_ends_beside_it() {
    let mut paths = Paths::new([12.0; 2], 1);
    paths
        .update(&field(&["....."]), &[Solid::new(1, RIGHT, [12.0; 2])])
        .unwrap();
    assert_eq!(paths.find(LEFT, RIGHT).unwrap(), [[56.0, 8.0]]);
}

#[test]
fn nonsense_has_no_path_and_a_vast_map_is_refused() {
    let mut paths = paths_on(&field(&["..#.."]), [8.0; 2], 1);
    for point in [
        [f32::NAN, 8.0],
        [f32::INFINITY; 2],
        [-1e30, 1e30],
        [40.0, 8.0],
    ] {
        assert_eq!(paths.find(LEFT, point), None);
        assert_eq!(paths.find(point, LEFT), None);
        assert_eq!(paths.chase(point, &[LEFT]), None);
        assert_eq!(paths.chase(LEFT, &[point]), None);
    }
    let vast = TileMap::new(MapData::new([4000; 2], [16; 2])).unwrap();
    assert_eq!(paths.update(&vast, &[]).unwrap_err().size, [4000; 2]);
    assert!(paths.find(LEFT, [24.0, 8.0]).is_some());
}

#[test]
fn a_wall_is_seen_and_hides_what_is_behind_it() {
    let mut map = data(5, "..#..".chars().map(tile).collect());
    let mut floor = data(5, vec![tile('#'); 5]).layers.remove(0);
    floor.properties = crate::fields::flag("solid", false);
    map.layers.push(floor);
    let map = TileMap::new(map).unwrap();
    let seen = |radius| Vec::from_iter(map.cells_seen(kumiki_tiles::LayerId(1), LEFT, radius, &[]));
    assert_eq!(seen(100.0), [[0, 0], [1, 0], [2, 0]]);
    assert_eq!(seen(20.0), [[0, 0], [1, 0]]);
    assert!(map.sees(LEFT, [32.0, 8.0], &[]) && !map.sees(LEFT, RIGHT, &[]));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn among_slopes_and_thin_walls_a_mover_of_any_size_arrives(
        symbols in prop::collection::vec(prop::sample::select(Vec::from_iter(".......................................#/|u=7".chars())), 100),
        size in [2.0_f32..22.0, 2.0_f32..22.0],
        detail in 1_u8..4,
        [from, to] in [[12.0_f32..148.0, 12.0_f32..148.0], [12.0_f32..148.0, 12.0_f32..148.0]],
    ) {
        let map = TileMap::new(data(10, symbols.into_iter().map(tile).collect())).unwrap();
        let mut paths = paths_on(&map, size, detail);
        let Some(path) = paths.find(from, to) else { return Ok(()) };
        let [mut alone, mut in_crowd] = [Mover::new(from, size).top_down(); 2];
        for &point in path {
            prop_assert!((0..200).any(|_| step(&map, &mut alone, point)), "stuck at {:?} before {point:?}", alone.center);
        }
        if path.last() == Some(&to) {
            for _ in 0..600 {
                let next = paths.chase(in_crowd.center, &[to]);
                prop_assert!(next.is_some(), "lost at {:?}", in_crowd.center);
                step(&map, &mut in_crowd, next.unwrap());
            }
            prop_assert!(step(&map, &mut in_crowd, to), "stuck at {:?}", in_crowd.center);
        }
    }
}
