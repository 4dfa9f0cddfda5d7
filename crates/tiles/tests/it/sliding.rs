//! Along slants, away from them, and into gaps.

use kumiki_tiles::data::MapData;
use kumiki_tiles::{Mover, Solid, Tile, TileMap};

use crate::fields::{data, feet, field, standing, tile};

const SIDE: usize = 24;

/// A slope of these tiles over solid ground. It rises to the right, from `[0, 384]`.
fn slope(tops: &str) -> MapData {
    let mut tiles = vec![Tile::EMPTY; SIDE * SIDE];
    for (x, top) in tops.chars().cycle().take(SIDE).enumerate() {
        let row = SIDE - 1 - x / tops.len();
        tiles[row * SIDE + x] = tile(top);
        for below in (row + 1..SIDE).filter(|_| top != '~') {
            tiles[below * SIDE + x] = tile('#');
        }
    }
    data(SIDE as u32, tiles)
}

/// A box of 8 by 8 whose corner is on such a slope, at `x`.
fn resting(x: f32, rise: f32) -> Mover {
    Mover::new([x - 4.0, 380.0 - x * rise], [8.0; 2])
}

#[test]
fn a_jump_that_leaves_a_slope_goes_where_it_was_aimed() {
    for (tops, rise) in [("/", 1.0), ("ab", 0.5), ("~", 1.0)] {
        let map = TileMap::new(slope(tops)).unwrap();
        for x in (0..64_u8).map(|n| 40.0 + f32::from(n) / 2.0) {
            for motion in [[3.0, -4.0], [3.0, -3.0 * rise], [0.5, -0.75], [30.0, -31.0]] {
                let moved = map.slide(&mut resting(x, rise), motion, &[]);
                assert_eq!((moved.motion, moved.touches().count()), (motion, 0));
            }
            let shallow = map.slide(&mut resting(x, rise), [3.0, -1.0], &[]);
            assert_eq!(shallow.motion, [3.0, -3.0 * rise], "{tops} {x}");
        }
    }
}

#[test]
fn a_diagonal_wall_is_as_smooth_at_its_seams_as_between_them() {
    for (tops, rise) in [("/", 1.0_f32), ("ab", 0.5)] {
        let map = TileMap::new(slope(tops)).unwrap();
        for x in (0..600_u16).map(|n| 100.0 + f32::from(n) * 7.0 / 128.0) {
            for [dx, dy] in [
                [3.0, 0.0],
                [0.0, 3.0],
                [3.0, -1.0],
                [-1.0, 2.5],
                [17.0, 5.0],
            ] {
                let mut mover = resting(x, rise).top_down();
                let [gone_x, gone_y] = map.slide(&mut mover, [dx, dy], &[]).motion;
                let along = (dx - dy * rise) / (1.0 + rise * rise);
                assert!(
                    (gone_x - along).abs() < 0.05 && (gone_y + along * rise).abs() < 0.05,
                    "{tops} at {x}, {dx} {dy}: {gone_x} {gone_y}"
                );
            }
        }
    }
}

#[test]
fn a_box_goes_into_a_gap_that_it_fits_at_any_speed_and_from_any_side() {
    let map = field(&["##.##", "#...#", ".....", "#...#", "##.##"]);
    for (axis, into, across) in
        (0..8).map(|n| (n & 1, [1.0, -1.0][n >> 1 & 1], [1.0, -1.0][n >> 2]))
    {
        for (width, top_down) in [(15.0, true), (16.0, true), (16.0, false)] {
            for speed in [0.7_f32, 1.5, 3.9, 11.0, 700.0] {
                let mut mover = Mover::new([0.0; 2], [width; 2]);
                mover.top_down = top_down;
                mover.center[axis] = 40.0 + into * (24.0 - width / 2.0);
                mover.center[1 - axis] = 40.0 - across * 9.25;
                let (start, mut motion) = (mover.center[axis], [across * speed; 2]);
                motion[axis] = into * 0.25;
                for _ in 0..(18.0 / speed).ceil() as u32 {
                    map.slide(&mut mover, motion, &[]);
                }
                let inside = (mover.center[axis] - start) * into > 0.0;
                assert!(inside, "{motion:?} {mover:?}");
            }
        }
    }
}

#[test]
fn a_box_passes_a_gap_that_is_too_narrow_or_that_it_is_above() {
    let map = field(&["...", "#.#"]);
    let mut wide = Mover::new([20.0, 8.0], [16.25, 16.0]);
    assert_eq!(map.slide(&mut wide, [9.0, 1.0], &[]).motion, [9.0, 0.0]);
    let mut landing = Mover::new([23.0, 7.0], [16.0; 2]);
    assert_eq!(map.slide(&mut landing, [4.0, 2.0], &[]).motion, [4.0, 1.0]);

    let floor = [-18.0, 18.0].map(|x| Solid::new(0, [x, 4.0], [28.0, 8.0]));
    let mut mover = standing(-1.0, 0.0);
    TileMap::default().slide(&mut mover, [3.0, 1.0], &floor);
    assert_eq!(feet(&mover), [0.0, 1.0], "a gap between solids counts too");
}

#[test]
fn slopes_hold_far_from_the_origin() {
    for (tops, rise) in [("~", 1.0), ("/", 1.0), ("ab", 0.5)] {
        for offset in [
            [263_000.0, 0.0],
            [0.0, -263_000.0],
            [-1_100_000.0, 600_000.0],
        ] {
            let mut data = slope(tops);
            data.layers[0].offset = offset;
            let map = TileMap::new(data).unwrap();
            for speed in (-20..=20_i8).map(|n| f32::from(n) * 0.137) {
                let mut mover = resting(190.0, rise);
                mover.center = [0, 1].map(|i| mover.center[i] + offset[i]);
                for _ in 0..40 {
                    let moved = map.slide(&mut mover, [speed, 0.25], &[]);
                    assert!(moved.floor.is_some(), "{tops} {speed} {mover:?}");
                }
            }
        }
    }
}
