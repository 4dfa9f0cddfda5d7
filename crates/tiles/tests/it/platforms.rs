//! A box against the solids that the caller supplies.

use kumiki_tiles::{Mover, Solid, Solids, Surface, TileMap};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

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

#[test]
fn a_box_that_stops_at_what_it_touches_falls_away_from_a_sinking_platform() {
    for speed in [0.3, 1.0, 3.0] {
        let mut platform = Solid::new(1, [0.0, -16.0], [40.0, 8.0]);
        let (mut mover, mut velocity, mut pushes) = (standing(0.0, 0.0), -5.0, 0);
        for _ in 0..40 {
            advance(&mut platform, [0.0, speed]);
            let moved = TileMap::default().slide(&mut mover, [0.0, velocity], &[platform]);
            velocity = 0.25
                + if moved.ceiling.is_some() {
                    0.0
                } else {
                    velocity
                };
            pushes += moved.touches().count();
        }
        assert!(feet(&mover)[1] > platform.center[1] + 50.0, "{speed}");
        assert!(pushes > 1, "what pushed it is still among its touches");
    }
}

#[test]
fn solids_give_the_results_of_a_plain_list_and_are_refilled_without_allocating() {
    let (map, mut solids) = (TileMap::default(), Solids::with_capacity(150));
    let mut dice = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |end: f32| (dice.next_u32() % 64) as f32 / 64.0 * end;
    let mut met = 0;
    // From a heap in which all overlap, to a field in which few do.
    for (spread, largest) in [(20.0, 30.0), (300.0, 40.0), (900.0, 60.0), (9e4, 4e5)] {
        let list = Vec::from_iter((0..150).map(|id| {
            let [center, size] = [[spread; 2], [largest, 16.0]].map(|pair| pair.map(&mut below));
            let mut solid = Solid::new(id, center.map(|n| n - spread / 2.0), size);
            solid.one_way = id % 3 == 0;
            solid.moved([0; 2].map(|_| (id % 2) as f32 * (below(8.0) - 4.0)))
        }));
        kumiki_heap::assert_none(|| {
            solids.clear();
            solids.extend(list.iter().copied());
        });
        for solid in list.iter().step_by(3) {
            let mut mover = standing(solid.center[0] + below(9.0), solid.center[1] - below(20.0));
            let (mut twin, motion) = (mover, [below(12.0) - 6.0, below(16.0) - 4.0]);
            let moved = kumiki_heap::assert_none(|| map.slide(&mut mover, motion, &solids));
            assert_eq!(moved, map.slide(&mut twin, motion, &list));
            let ray = motion.map(|n| n * 9.0);
            assert_eq!(
                map.ray(mover.center, ray, &solids),
                map.ray(mover.center, ray, &list)
            );
            met += moved.touches().count();
        }
    }
    assert!(met > 50, "{met}");
}

#[test]
fn a_fast_solid_far_away_changes_no_move() {
    let map = field(&["....", "../#", "####"]);
    let ram = Solid::new(1, [30.0, 0.0], [8.0, 64.0]).moved([23.3, 1.7]);
    let far = Solid::new(2, [0.0, -9e4], [8.0; 2]).moved([6e4, 0.0]);
    let [alone, beside] = [&[ram][..], &[far, ram]]
        .map(|solids| map.slide(&mut standing(16.0, 32.0), [0.3, 0.2], solids));
    assert_eq!(alone, beside);
}
