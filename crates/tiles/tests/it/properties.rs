//! The contract of movement, over random fields and speeds of up to 10,000 pixels a tick.
//!
//! The geometry that judges it is written here, in floating point, and shares nothing with the crate's.

use kumiki_tiles::{Mover, Solid, Tile, TileMap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fields::{PALETTE, data, feet, standing, tile};

const SIDE: usize = 12;

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A field of any tiles, flipped in any way. Solid tiles close it, so that fast movers stay to be tested.
fn tiles() -> impl Strategy<Value = Vec<Tile>> {
    let any = (1..=PALETTE.len() as u32, 0..8_u32).prop_map(|(id, flips)| Tile(id | flips << 29));
    let cell = prop_oneof![5 => Just(Tile::EMPTY), 1 => Just(tile('#')), 2 => any];
    prop::collection::vec(cell, SIDE * SIDE).prop_map(|mut tiles| {
        for i in 0..SIDE {
            for edge in [i, i * SIDE, i * SIDE + SIDE - 1, SIDE * (SIDE - 1) + i] {
                tiles[edge] = tile('#');
            }
        }
        tiles
    })
}

fn speed() -> impl Strategy<Value = f32> + Clone {
    prop_oneof![4 => Just(0.0), 16 => -6.0_f32..6.0, 8 => -60.0_f32..60.0, 1 => -10_000.0_f32..10_000.0]
}

fn motions() -> impl Strategy<Value = Vec<[f32; 2]>> {
    prop::collection::vec([speed(), speed()], 8)
}

fn mover() -> impl Strategy<Value = Mover> {
    let length = || prop_oneof![Just(16.0), (2..160_u8).prop_map(|n| f32::from(n) / 8.0)];
    let place = || 26.0_f32..166.0;
    (
        [place(), place()],
        [length(), length()],
        0..3_u8,
        any::<bool>(),
    )
        .prop_map(|(center, size, step, top_down)| {
            let mut mover = Mover::new(center, size).step(f32::from(step) * 3.0);
            mover.top_down = top_down;
            mover
        })
}

fn corners(center: [f32; 2], size: [f32; 2]) -> Vec<[f64; 2]> {
    let corner = |signs: [f64; 2]| {
        [0, 1].map(|i| f64::from(center[i]) + signs[i] * f64::from(size[i]) / 2.0)
    };
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(corner)
        .into()
}

/// The outline of each tile that is not one-way.
fn polygons(tiles: &[Tile]) -> Vec<Vec<[f64; 2]>> {
    let solid = |(_, tile): &(usize, &Tile)| (1..=11).contains(&tile.id());
    let polygon = |(index, tile): (usize, &Tile)| {
        let place = |&[x, y]: &[f32; 2]| {
            let [x, y] = if tile.has(Tile::FLIP_DIAGONAL) {
                [y, x]
            } else {
                [x, y]
            };
            let x = if tile.has(Tile::FLIP_X) { 16.0 - x } else { x };
            let y = if tile.has(Tile::FLIP_Y) { 16.0 - y } else { y };
            [
                f64::from(x) + (index % SIDE * 16) as f64,
                f64::from(y) + (index / SIDE * 16) as f64,
            ]
        };
        PALETTE[tile.id() as usize - 1]
            .1
            .iter()
            .map(place)
            .collect()
    };
    tiles
        .iter()
        .enumerate()
        .filter(solid)
        .map(polygon)
        .collect()
}

/// Whether some area of the polygon is left when it is clipped to the box, less a margin.
fn overlaps(polygon: &[[f64; 2]], center: [f32; 2], size: [f32; 2], margin: f64) -> bool {
    let beyond = |axis: usize, sign: f64| {
        let reach = f64::from(size[axis]) / 2.0;
        polygon
            .iter()
            .all(|p| sign * (p[axis] - f64::from(center[axis])) >= reach)
    };
    if beyond(0, 1.0) || beyond(0, -1.0) || beyond(1, 1.0) || beyond(1, -1.0) {
        return false;
    }
    let mut points = polygon.to_vec();
    for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        let depth = |p: [f64; 2]| {
            f64::from(size[axis]) / 2.0 - margin - sign * (p[axis] - f64::from(center[axis]))
        };
        let mut kept = Vec::new();
        for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
            if depth(a) >= 0.0 {
                kept.push(a);
            }
            if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
                kept.push([0, 1].map(|i| a[i] + (b[i] - a[i]) * depth(a) / (depth(a) - depth(b))));
            }
        }
        points = kept;
    }
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    sides
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum::<f64>()
        .abs()
        > 1e-9
}

fn is_free(polygons: &[Vec<[f64; 2]>], center: [f32; 2], size: [f32; 2]) -> bool {
    !polygons
        .iter()
        .any(|polygon| overlaps(polygon, center, size, 0.0))
}

/// The cells that can be reached from a point without crossing a whole tile.
fn reachable(tiles: &[Tile], from: [f32; 2]) -> Vec<usize> {
    let mut cells = vec![index(from)];
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        for beside in [cell - 1, cell + 1, cell - SIDE, cell + SIDE] {
            if tiles[beside].id() != 1 && !cells.contains(&beside) {
                cells.push(beside);
            }
        }
        next += 1;
    }
    cells
}

fn index([x, y]: [f32; 2]) -> usize {
    (y / 16.0) as usize * SIDE + (x / 16.0) as usize
}

fn is_in_field(mover: &Mover) -> bool {
    mover.center.iter().all(|n| (16.0..176.0).contains(n))
}

fn map(tiles: &[Tile]) -> TileMap {
    TileMap::new(data(SIDE as u32, tiles.to_vec())).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_mover_never_ends_inside_a_tile_or_beyond_a_wall(tiles in tiles(), mut mover in mover(), motions in motions()) {
        let (map, polygons) = (map(&tiles), polygons(&tiles));
        prop_assert!(!map.slide(&mut mover, [0.0; 2], &[]).crushed);
        prop_assert!(is_free(&polygons, mover.center, mover.size));
        prop_assume!(is_in_field(&mover));
        let room = reachable(&tiles, mover.center);
        for motion in motions {
            prop_assert!(!map.slide(&mut mover, motion, &[]).crushed);
            prop_assert!(is_free(&polygons, mover.center, mover.size), "{mover:?}");
            prop_assert!(is_in_field(&mover) && room.contains(&index(mover.center)));
        }
    }

    #[test]
    fn a_mover_never_passes_through_a_wall_however_thin(mut tiles in tiles(), mut mover in mover(), motions in motions(), level in any::<bool>()) {
        for i in 1..SIDE - 1 {
            let (cell, flip) = if level { (6 * SIDE + i, Tile::FLIP_DIAGONAL) } else { (i * SIDE + 6, 0) };
            tiles[cell] = Tile(tile('|').0 | flip);
        }
        let map = map(&tiles);
        map.slide(&mut mover, [0.0; 2], &[]);
        prop_assume!(is_in_field(&mover));
        let side = |mover: &Mover| mover.center[usize::from(level)] < 104.0;
        let start = side(&mover);
        for motion in motions {
            map.slide(&mut mover, motion, &[]);
            prop_assert_eq!(side(&mover), start);
        }
    }

    #[test]
    fn among_moving_solids_a_mover_is_crushed_or_inside_nothing(
        tiles in tiles(),
        mut mover in mover(),
        boxes in prop::collection::vec(([16.0_f32..176.0, 16.0_f32..176.0], [0.5_f32..60.0, 0.5_f32..60.0], motions()), 4),
        motions in motions(),
    ) {
        let (map, polygons) = (map(&tiles), polygons(&tiles));
        let mut solids: Vec<_> = boxes.iter().map(|(center, size, _)| Solid::new(0, *center, *size)).collect();
        map.slide(&mut mover, [0.0; 2], &solids);
        prop_assume!(is_in_field(&mover) && is_free(&polygons, mover.center, mover.size));
        let room = reachable(&tiles, mover.center);
        for (tick, motion) in motions.into_iter().enumerate() {
            for (solid, (.., motions)) in solids.iter_mut().zip(&boxes) {
                solid.motion = motions[tick];
                solid.center = [0, 1].map(|i| solid.center[i] + solid.motion[i]);
            }
            let crushed = map.slide(&mut mover, motion, &solids).crushed;
            prop_assert!(is_free(&polygons, mover.center, mover.size), "even a crushed mover stays out of tiles");
            prop_assert!(room.contains(&index(mover.center)));
            // A solid's edges are rounded to 1/256 of a pixel.
            let inside = |solid: &Solid| overlaps(&corners(solid.center, solid.size), mover.center, mover.size, 1.0 / 512.0);
            prop_assert!(crushed || !solids.iter().any(inside));
        }
    }

    /// A solid that moves nearby makes the crate take every step, where it would otherwise take a short cut.
    #[test]
    fn a_solid_that_blocks_nothing_changes_no_move(tiles in tiles(), mut mover in mover(), speeds in prop::collection::vec([-12..=12_i8, -1..=1_i8, -1..=5_i8], 64)) {
        let map = map(&tiles);
        // Near whole pixels, its edges often come within a seam of the tiles' edges.
        (mover.center[0], mover.size) = (mover.center[0].round(), [(mover.size[0] / 2.0).ceil() * 2.0, mover.size[1] + 24.0]);
        map.slide(&mut mover, [0.0; 2], &[]);
        for [x, hair, y] in speeds.into_iter().map(|speed| speed.map(f32::from)) {
            let motion = [(x * x * x / 144.0).round() + hair / 256.0, y];
            let (mut twin, head) = (mover, [mover.center[0], mover.center[1] - mover.size[1] / 2.0]);
            let speck = Solid::new(0, head, [1.0; 2]).moved([0.0, 0.5]).one_way();
            prop_assert_eq!(map.slide(&mut mover, motion, &[]), map.slide(&mut twin, motion, &[speck]));
        }
    }

    #[test]
    fn a_moving_wall_never_passes_through_a_mover(mut mover in mover(), own in motions(), walls in motions(), width in 0.01_f32..9.0) {
        let mut wall = Solid::new(0, [0.0; 2], [width, 1e6]);
        for (motion, [x, y]) in own.into_iter().zip(walls) {
            wall = Solid::new(0, [wall.center[0] + x, wall.center[1] + y], wall.size).moved([x, y]);
            prop_assert!(!TileMap::default().slide(&mut mover, motion, &[wall]).crushed);
            prop_assert!(mover.center[0] > wall.center[0]);
        }
    }

    #[test]
    fn a_mover_never_stops_on_flat_ground(ground in prop::collection::vec(0..6_usize, 16), mut mover in mover(), motions in motions()) {
        // Each has a level top, and the rest of it is anything.
        let kinds = [tile('#').0, tile('=').0, tile('7').0, tile('b').0 | Tile::FLIP_Y, tile('_').0 | Tile::FLIP_Y, tile('u').0 | Tile::FLIP_Y];
        let row = ground.iter().cycle().take(4096).map(|&kind| Tile(kinds[kind]));
        let map = TileMap::new(data(4096, row.collect())).unwrap();
        mover.center = [32_768.0, -mover.size[1] / 2.0];
        for [x, y] in motions.into_iter().take(3) {
            let moved = map.slide(&mut mover, [x, y.abs()], &[]);
            prop_assert!((moved.motion[0] - x).abs() <= 1.0 / 512.0, "{moved:?}");
            prop_assert_eq!((feet(&mover)[1], moved.left, moved.right), (0.0, None, None));
            prop_assert!(mover.top_down || moved.floor.is_some());
        }
    }

    #[test]
    fn a_mover_can_always_leave_a_surface_that_it_rests_on(tiles in tiles(), mut mover in mover(), motions in motions(), away in 1..2000_u16) {
        let (map, polygons) = (map(&tiles), polygons(&tiles));
        for motion in motions {
            map.slide(&mut mover, motion, &[]);
            for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
                let (mut leaver, mut step) = (mover, [0.0; 2]);
                step[axis] = sign * f32::from(away) / 128.0;
                let path = ([0, 1].map(|i| mover.center[i] + step[i] / 2.0), [0, 1].map(|i| mover.size[i] + step[i].abs()));
                // Upwards needs no dropping through. Sideways, a walker would follow the floor instead of this path.
                leaver.drop_through = step[1] >= 0.0;
                leaver.top_down |= axis == 0;
                if is_free(&polygons, path.0, path.1) {
                    prop_assert_eq!(map.slide(&mut leaver, step, &[]).motion, step);
                }
            }
        }
    }

    #[test]
    fn a_walker_crosses_any_hills_at_full_speed_and_on_the_floor(hills in prop::collection::vec(0..5_usize, 20), speed in 16..2560_u16, width in 1..30_u8, step in 0..2_u8) {
        let (mut tiles, mut x, mut row) = (vec![Tile::EMPTY; 64 * 48], 0, 24);
        let mirrored = |symbol| Tile(tile(symbol).0 | Tile::FLIP_X);
        for hill in [0; 4].into_iter().chain(hills).chain([0; 4]) {
            let (tops, rise) = [
                (vec![tile('#')], 0),
                (vec![tile('/')], 1),
                (vec![tile('\\')], -1),
                (vec![tile('a'), tile('b')], 1),
                (vec![mirrored('b'), mirrored('a')], -1),
            ][hill].clone();
            row -= usize::from(rise > 0);
            for top in tops {
                tiles[row * 64 + x] = top;
                tiles[row * 64 + 64 + x] = tile('#');
                x += 1;
            }
            row += usize::from(rise < 0);
        }
        let map = TileMap::new(data(64, tiles)).unwrap();
        let mut mover = standing(32.0, 24.0 * 16.0).step(f32::from(step) * 4.0);
        mover.size[0] = f32::from(width);
        let speed = f32::from(speed) / 64.0;
        while mover.center[0] < (x - 4) as f32 * 16.0 {
            let moved = map.slide(&mut mover, [speed, 0.0], &[]);
            prop_assert!(moved.motion[0] == speed && moved.floor.is_some(), "{mover:?} {moved:?}");
        }
    }

    #[test]
    fn a_ray_ends_where_it_first_meets_a_tile(tiles in tiles(), from in [17.0_f32..175.0, 17.0_f32..175.0], motion in [speed(), speed()]) {
        let (map, polygons) = (map(&tiles), polygons(&tiles));
        let hit = map.ray(from, motion, &[]);
        let end = hit.map_or([from[0] + motion[0], from[1] + motion[1]], |hit| hit.point);
        prop_assert!(hit.is_none_or(|hit| hit.touch.one_way || !is_free(&polygons, end, [0.02; 2])));
        for i in (0..40_u8).filter(|_| hit.is_none_or(|hit| hit.fraction > 0.0)) {
            let point = [0, 1].map(|axis| from[axis] + (end[axis] - from[axis]) * f32::from(i) / 40.0);
            let near = [[-0.01, -0.01], [0.01, -0.01], [-0.01, 0.01], [0.01, 0.01]];
            prop_assert!(near.iter().any(|[x, y]| is_free(&polygons, [point[0] + x, point[1] + y], [0.001; 2])));
        }
    }
}
