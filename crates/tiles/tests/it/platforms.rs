//! A box against the solids that the caller supplies.

use kumiki_tiles::{Mover, Solid, Surface, TileMap};

use crate::fields::{feet, field, standing};

fn advance(solid: &mut Solid, motion: [f32; 2]) {
    solid.center = [solid.center[0] + motion[0], solid.center[1] + motion[1]];
    solid.motion = motion;
}

#[test]
fn a_platform_carries_its_rider_in_any_direction_and_at_any_speed() {
    let map = TileMap::default();
    for one_way in [false, true] {
        for motion in [
            [0.3, 0.0],
            [0.0, 0.7],
            [-0.1, -0.37],
            [900.0, 700.0],
            [-3.0, -999.0],
        ] {
            let mut platform = Solid::new(7, [0.0, 4.0], [16.0, 8.0]);
            platform.one_way = one_way;
            let mut mover = standing(5.0, 0.0);
            for _ in 0..if f32::abs(motion[1]) < 1.0 { 500 } else { 5 } {
                advance(&mut platform, motion);
                let moved = map.slide(&mut mover, [0.0, 0.25], &[platform]);
                assert_eq!(moved.floor.unwrap().surface, Surface::Solid(7));
                assert!(!moved.crushed);
            }
            let [x, y] = feet(&mover);
            assert!(
                (x - platform.center[0] - 5.0).abs() < 0.02,
                "{motion:?} {x} {platform:?}"
            );
            assert!((y - platform.center[1] + 4.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let map = field(&["..#", "..."]);
    let platform = Solid::new(0, [50.0, 20.0], [60.0, 8.0]).moved([20.0, 0.0]);
    let mut mover = standing(20.0, 16.0);
    let moved = map.slide(&mut mover, [0.0, 1.0], &[platform]);
    assert_eq!(feet(&mover), [28.0, 16.0]);
    assert!(moved.right.is_some() && !moved.crushed);
}

#[test]
fn a_thin_fast_solid_pushes_what_is_in_its_way() {
    let blade = Solid::new(1, [5000.0, 0.0], [0.5, 40.0]).moved([10_000.0, 0.0]);
    let mut mover = standing(0.0, 0.0);
    let moved = TileMap::default().slide(&mut mover, [0.0; 2], &[blade]);
    assert_eq!(feet(&mover), [5004.25, 0.0]);
    assert_eq!(moved.left.unwrap().surface, Surface::Solid(1));
}

#[test]
fn a_solid_pushes_a_box_up_a_slope() {
    let map = field(&["....", "../#", "####"]);
    let ram = Solid::new(1, [44.0, 0.0], [8.0, 64.0]).moved([40.0, 0.0]);
    let mut mover = standing(16.0, 32.0);
    assert!(!map.slide(&mut mover, [0.0; 2], &[ram]).crushed);
    assert_eq!(feet(&mover), [52.0, 16.0]);
}

#[test]
fn a_box_is_crushed_only_when_there_is_no_room_left() {
    let map = field(&["..|.", "####"]);
    let mut ram = Solid::new(1, [8.0, 8.0], [16.0; 2]);
    let mut mover = standing(24.0, 16.0);
    for tick in 1..=17 {
        advance(&mut ram, [1.0, 0.0]);
        assert_eq!(
            map.slide(&mut mover, [0.0, 1.0], &[ram]).crushed,
            tick == 17
        );
    }
    assert_eq!(feet(&mover), [36.0, 16.0]);
}

#[test]
fn a_box_inside_a_solid_does_not_get_out_through_a_wall() {
    let map = field(&["|"; 8]);
    let mut mover = standing(4.0, 64.0);
    map.slide(
        &mut mover,
        [0.0; 2],
        &[Solid::new(1, [-12.0, 64.0], [40.0, 200.0])],
    );
    assert_eq!(feet(&mover), [-36.0, 64.0]);
}

#[test]
fn a_one_way_lift_picks_a_box_up_and_leaves_it_at_a_ceiling() {
    let map = field(&["#"]);
    let lift = Solid::new(1, [8.0, 20.0], [16.0, 4.0])
        .moved([0.0, -100.0])
        .one_way();
    let mut mover = standing(8.0, 70.0);
    let moved = map.slide(&mut mover, [0.0; 2], &[lift]);
    assert_eq!(feet(&mover), [8.0, 28.0]);
    assert!(moved.ceiling.is_some() && !moved.crushed);
}

#[test]
fn a_cage_that_fits_exactly_carries_without_crushing() {
    let mut cage = [
        Solid::new(0, [0.0, 2.0], [30.0, 4.0]),
        Solid::new(1, [0.0, -14.0], [30.0, 4.0]),
    ];
    let mut mover = standing(0.0, 0.0);
    for motion in [[0.0, -9.0], [3.0, 50.0]] {
        cage.iter_mut().for_each(|solid| advance(solid, motion));
        let moved = TileMap::default().slide(&mut mover, [0.0, 1.0], &cage);
        assert_eq!((moved.motion, moved.crushed), (motion, false));
    }
}

#[test]
fn solids_that_are_flush_but_for_rounding_have_no_seam() {
    let row = |i: u16| {
        Solid::new(
            0,
            [f32::from(i) * 3.3, 1.1 + f32::from(i % 2) * 0.004],
            [3.3, 2.2],
        )
    };
    let floor: Vec<_> = (0..60).map(row).collect();
    let mut mover = Mover::new([0.0, -1.0], [1.0; 2]);
    for _ in 0..150 {
        assert_eq!(
            TileMap::default()
                .slide(&mut mover, [1.0, 1.0], &floor)
                .motion[0],
            1.0
        );
    }
    assert!(feet(&mover)[1] < 0.01);
}

#[test]
fn a_crate_is_not_blocked_by_its_own_solid() {
    let mut mover = Mover::new([0.0; 2], [16.0; 2]).id(4);
    let moved = TileMap::default().slide(
        &mut mover,
        [1.0, 0.0],
        &[Solid::new(4, [0.0; 2], [16.0; 2])],
    );
    assert_eq!(moved.motion, [1.0, 0.0]);
}
