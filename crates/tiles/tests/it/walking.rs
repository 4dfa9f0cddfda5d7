//! A box against tiles.

use kumiki_tiles::{Mover, Solid, Surface, TileMap};

use crate::fields::{GROUND, feet, field, standing, tile};

/// Walks for so many ticks, never stopped and never off the floor.
#[track_caller]
fn walk(map: &TileMap, mover: &mut Mover, speed: f32, ticks: u32) {
    for _ in 0..ticks {
        let moved = map.slide(mover, [speed, 0.25], &[]);
        assert_eq!(moved.motion[0], speed, "{mover:?} {moved:?}");
        assert!(moved.floor.is_some(), "{mover:?} hopped");
        assert_eq!([moved.left, moved.right], [None; 2]);
    }
}

#[test]
fn a_box_lands_reports_its_floor_and_can_jump_again() {
    let map = field(&["..", "..", "##"]);
    let mut mover = standing(19.0, 10.0);
    let floor = map.slide(&mut mover, [0.0, 500.0], &[]).floor.unwrap();
    assert_eq!(feet(&mover), [19.0, 32.0]);
    assert_eq!(floor.normal, [0.0, -1.0]);
    assert_eq!(
        floor.surface,
        Surface::Tile {
            layer: GROUND,
            cell: [1, 2],
            tile: tile('#')
        }
    );
    assert!(map.slide(&mut mover, [0.0; 2], &[]).floor.is_some());
    let jump = map.slide(&mut mover, [0.0, -5.0], &[]);
    assert_eq!((jump.motion, jump.floor), ([0.0, -5.0], None));
}

#[test]
fn walls_and_ceilings_stop_one_axis_and_leave_the_other() {
    let map = field(&["####", "#..#", "#..#", "#..#", "####"]);
    let mut mover = standing(32.0, 60.0);
    let moved = map.slide(&mut mover, [100.0, -20.0], &[]);
    assert_eq!(feet(&mover), [44.0, 40.0]);
    assert_eq!(moved.touches().collect::<Vec<_>>(), [moved.right.unwrap()]);
    let moved = map.slide(&mut mover, [-100.0, -100.0], &[]);
    assert_eq!(feet(&mover), [20.0, 28.0]);
    assert!(moved.left.is_some() && moved.ceiling.is_some());
}

#[test]
fn a_box_passes_through_a_gap_of_exactly_its_size() {
    let map = field(&["####", "....", "####"]);
    let mut mover = Mover::new([8.0, 24.0], [16.0; 2]);
    assert_eq!(map.slide(&mut mover, [40.0, 3.0], &[]).motion, [40.0, 0.0]);
}

#[test]
fn slopes_are_walked_up_and_down_at_full_speed_without_hopping() {
    let map = field(&[
        "............",
        "....ab#\\....",
        ".../####\\...",
        "############",
    ]);
    for speed in [0.125, 0.75, 1.0, 2.5, 7.5, 30.0, 150.0] {
        let mut mover = standing(12.0, 48.0);
        walk(&map, &mut mover, speed, (150.0 / speed) as u32);
        assert_eq!(feet(&mover), [162.0, 48.0]);
        walk(&map, &mut mover, -speed, (150.0 / speed) as u32);
        assert_eq!(feet(&mover), [12.0, 48.0]);
    }
}

#[test]
fn a_box_stands_still_on_a_slope_and_jumps_off_it() {
    let map = field(&["..", "./", "##"]);
    let mut mover = standing(20.0, 0.0);
    let floor = map.slide(&mut mover, [0.0, 99.0], &[]).floor.unwrap();
    assert_eq!(feet(&mover), [20.0, 24.0]);
    assert_eq!(floor.normal, [-std::f32::consts::FRAC_1_SQRT_2; 2]);
    assert_eq!(
        map.slide(&mut mover, [-2.0, -1.0], &[]).motion,
        [-2.0, -1.0]
    );
}

#[test]
fn a_steep_slope_is_a_wall_that_a_box_slides_down() {
    let map = field(&["...", ".s#", "###"]);
    let mut mover = standing(10.0, 32.0).step(4.0);
    assert!(map.slide(&mut mover, [50.0, 1.0], &[]).right.is_some());
    assert_eq!(feet(&mover), [22.0, 32.0]);

    let mut mover = standing(27.0, 10.0);
    assert!(map.slide(&mut mover, [0.0, 12.0], &[]).floor.is_none());
    map.slide(&mut mover, [0.0, 50.0], &[]);
    assert_eq!(feet(&mover), [22.0, 32.0]);

    let mut climber = standing(10.0, 32.0).max_slope(3.0);
    walk(&map, &mut climber, 1.0, 30);
    assert_eq!(feet(&climber), [40.0, 16.0]);
}

#[test]
fn a_box_wedged_between_steep_slopes_stands_on_them() {
    let map = field(&["..", "zs"]);
    let mut mover = Mover::new([15.0, 0.0], [26.0, 8.0]);
    assert!(map.slide(&mut mover, [0.0, 60.0], &[]).floor.is_some());
    assert!((feet(&mover)[1] - 24.0).abs() < 0.02, "{mover:?}");
}

#[test]
fn a_ledge_is_a_step_only_if_it_is_low_enough_and_the_box_is_on_the_floor() {
    let map = field(&["....", "._..", "####"]);
    let mut mover = standing(6.0, 32.0).step(3.0);
    walk(&map, &mut mover, 1.0, 18);
    assert_eq!(feet(&mover), [24.0, 29.0]);
    walk(&map, &mut mover, 1.0, 20);
    assert_eq!(feet(&mover), [44.0, 32.0]);
    for mut mover in [standing(6.0, 32.0).step(2.9), standing(6.0, 31.0).step(3.0)] {
        assert!(map.slide(&mut mover, [20.0, 0.0], &[]).right.is_some());
        assert_eq!(mover.center[0], 12.0);
    }
}

#[test]
fn a_one_way_platform_blocks_only_from_above_and_can_be_dropped_through() {
    let map = field(&["...", ".=.", ".=.", "###"]);
    let mut mover = standing(4.0, 24.0);
    assert_eq!(map.slide(&mut mover, [20.0, 0.0], &[]).motion, [20.0, 0.0]);
    assert_eq!(
        map.slide(&mut mover, [0.0, -20.0], &[]).motion,
        [0.0, -20.0]
    );
    assert!(
        map.slide(&mut mover, [0.0, 900.0], &[])
            .floor
            .unwrap()
            .one_way
    );
    assert_eq!(feet(&mover), [24.0, 16.0]);
    mover.drop_through = true;
    assert!(map.slide(&mut mover, [0.0, 0.1], &[]).floor.is_none());
    mover.drop_through = false;
    map.slide(&mut mover, [0.0, 900.0], &[]);
    assert_eq!(feet(&mover), [24.0, 32.0]);
}

#[test]
fn one_way_stairs_are_climbed_from_their_foot_and_passed_from_behind() {
    let map = field(&[".....", "..~==", ".~...", "#####"]);
    let mut mover = standing(4.0, 48.0);
    walk(&map, &mut mover, 1.5, 40);
    assert_eq!(feet(&mover), [64.0, 16.0]);
    let mut mover = standing(64.0, 48.0);
    walk(&map, &mut mover, -1.5, 40);
    assert_eq!(feet(&mover), [4.0, 48.0]);
    // What is too steep to climb is no wall, if it is one-way.
    walk(&map, &mut mover.max_slope(0.5), 1.5, 40);
}

#[test]
fn from_above_a_box_slides_along_a_slant_and_gains_no_speed() {
    let map = field(&["../", "./#", "/##"]);
    for motion in [[8.0, 0.0], [0.0, 8.0]] {
        let mut mover = Mover::new([20.0, 20.0], [8.0; 2]).top_down();
        let [x, y] = map.slide(&mut mover, motion, &[]).motion;
        assert_eq!(
            [x, y],
            [(motion[0] - motion[1]) / 2.0, (motion[1] - motion[0]) / 2.0]
        );
    }
}

#[test]
fn a_box_that_starts_inside_leaves_by_the_shortest_way() {
    let map = field(&["#......", "#....#/", "#######", "#######"]);
    let pushed = |x, y| {
        let moved = map.slide(&mut standing(x, y), [0.0; 2], &[]);
        assert!(!moved.crushed);
        moved.motion
    };
    assert_eq!(pushed(48.0, 35.0), [0.0, -3.0], "a seam is no way out");
    assert_eq!(pushed(18.0, 33.0), [2.0, -1.0]);
    assert_eq!(pushed(48.0, 60.0), [0.0, 16.0]);
    let slope = field(&["..", "./"]);
    assert_eq!(
        slope.slide(&mut standing(22.0, 26.0), [0.0; 2], &[]).motion,
        [-2.0, -2.0]
    );
}

#[test]
fn a_box_buried_deep_in_rock_is_crushed_and_stays() {
    let row = "#".repeat(200);
    let map = field(&[row.as_str(); 200]);
    let moved = map.slide(&mut standing(1600.0, 1600.0), [5.0, 5.0], &[]);
    assert_eq!((moved.crushed, moved.motion), (true, [0.0; 2]));
    assert_eq!(
        map.slide(&mut standing(1600.0, 160.0), [0.0; 2], &[])
            .motion,
        [0.0, -160.0]
    );
}

#[test]
fn overlap_finds_what_a_box_is_inside_and_not_what_it_touches() {
    let map = field(&["=.", "#/"]);
    assert_eq!(map.overlap([8.0, 8.0], [16.0; 2], &[]), None);
    assert_eq!(map.overlap([20.0, 20.0], [8.0; 2], &[]), None);
    assert!(map.overlap([20.5, 20.0], [8.0; 2], &[]).is_some());
    assert_eq!(
        map.overlap([8.0; 2], [1.0; 2], &[Solid::new(3, [8.0; 2], [2.0; 2])]),
        Some(Surface::Solid(3))
    );
}

#[test]
fn no_number_makes_a_query_panic() {
    let map = field(&["./", "##"]);
    let odd = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        f32::MIN,
        0.0,
        -7.0,
        1e-30,
    ];
    for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
        let solids = [
            Solid::new(0, [a, 9.0], [b, 9.0]),
            Solid::new(1, [9.0, b], [5.0; 2]).moved([0.0, a]),
        ];
        let mut mover = Mover::new([a, 8.0], [b, 8.0]).step(a).max_slope(b);
        map.slide(&mut mover, [1.0, 1.0], &solids);
        assert_eq!(mover.center[0].is_finite(), a.is_finite());
        map.ray([a, 8.0], [b, a], &solids);
        map.overlap([a, b], [b, a], &solids);
        map.tiles_in(GROUND, [a, b], [b, a]).count();
        map.cell_center(GROUND, map.cell_at(GROUND, [a, b]));
    }
    let mut mover = standing(4.0, 16.0);
    assert_eq!(
        map.slide(&mut mover, [f32::NAN, f32::MIN], &[]).motion,
        [0.0, -65536.0]
    );
}

/// Games' recordings rest on these results, so a platform or a change that alters any of them has to be noticed.
#[test]
fn a_long_run_gives_the_same_bits_everywhere() {
    let map = field(&["########", "#7...=.#", "#..u..~#", "#z_.ab##", "########"]);
    let (mut mover, mut hash) = (standing(40.0, 30.0).step(3.0), 0_u32);
    for tick in 0..2000_u16 {
        let wave = |period: u16| f32::from(tick % period) - f32::from(period) / 2.0;
        let lift = Solid::new(0, [64.0 + wave(300) * 0.37, 40.0], [9.1, 3.3]).moved([0.37, 0.0]);
        map.slide(&mut mover, [wave(97) * 0.13, wave(41) * 0.21], &[lift]);
        for bits in mover.center.map(f32::to_bits) {
            hash = (hash ^ bits).wrapping_mul(16_777_619).rotate_left(13);
        }
    }
    assert_eq!(hash, 2_506_838_133);
}
