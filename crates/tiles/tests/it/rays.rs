//! Rays.

use kumiki_tiles::{Solid, Surface};

use crate::fields::field;

#[test]
fn a_ray_stops_at_the_first_shape() {
    let map = field(&["..../|#"]);
    let hit = map.ray([0.0, 8.0], [144.0, 0.0], &[]).unwrap();
    assert_eq!((hit.fraction, hit.point), (0.5, [72.0, 8.0]));
    assert!(matches!(
        hit.touch.surface,
        Surface::Tile { cell: [4, 0], .. }
    ));
    assert!(hit.touch.normal[0] < 0.0 && hit.touch.normal[0] == hit.touch.normal[1]);
    assert_eq!(map.ray([0.0, 8.0], [71.0, 0.0], &[]), None);
    assert_eq!(map.ray([0.0, 8.0], [72.0, 0.0], &[]).unwrap().fraction, 1.0);
    assert_eq!(
        map.ray([0.0, 8.0], [1e9, 0.0], &[]).unwrap().point,
        [72.0, 8.0]
    );
    let door = Solid::new(2, [30.0, 8.0], [2.0, 16.0]);
    assert_eq!(
        map.ray([0.0, 8.0], [144.0, 0.0], &[door])
            .unwrap()
            .touch
            .surface,
        Surface::Solid(2)
    );
}

#[test]
fn a_ray_leaves_and_grazes_surfaces_but_finds_no_way_through_a_seam() {
    let map = field(&["...#", "###.", "...."]);
    let end = |from: [f32; 2], motion: [f32; 2]| map.ray(from, motion, &[]).map(|hit| hit.point);
    assert_eq!(end([8.0, 16.0], [5.0, -9.0]), None);
    assert_eq!(end([8.0, 16.0], [30.0, 0.0]), None);
    assert_eq!(end([8.0, 32.0], [90.0, 0.0]), None);
    assert_eq!(end([8.0, 16.0], [0.0, 1.0]), Some([8.0, 16.0]));
    assert_eq!(end([16.0, 0.0], [0.0, 64.0]), Some([16.0, 16.0]));
    assert_eq!(end([40.0, 8.0], [16.0, 16.0]), Some([48.0, 16.0]));
}

#[test]
fn a_ray_from_inside_hits_at_once_and_a_one_way_platform_is_hit_only_from_above() {
    let map = field(&["#="]);
    for motion in [[50.0, 3.0], [0.0; 2]] {
        let hit = map.ray([8.0; 2], motion, &[]).unwrap();
        assert_eq!((hit.fraction, hit.touch.normal), (0.0, [0.0; 2]));
    }
    assert!(
        map.ray([24.0, -9.0], [0.0, 20.0], &[])
            .unwrap()
            .touch
            .one_way
    );
    assert_eq!(map.ray([24.0, 9.0], [0.0, -20.0], &[]), None);
    assert_eq!(map.ray([24.0, 2.0], [0.0, 20.0], &[]), None);
}
