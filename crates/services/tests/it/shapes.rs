//! The tests between two shapes, on cases that can be worked out by hand.

use kumiki_services::{Contact, Impact, Shape, ShapeError};

const ORIGIN: [f32; 2] = [0.0, 0.0];
const CRATE: Shape = Shape::Rect {
    center: ORIGIN,
    size: [20.0, 10.0],
};
const BALL: Shape = Shape::Circle {
    center: ORIGIN,
    radius: 5.0,
};

#[test]
fn a_contact_gives_the_shortest_way_apart() {
    let cases = [
        (BALL, Shape::circle([-3.0, 4.0], 1.0), [-0.6, 0.8], 1.0),
        (BALL, Shape::circle([0.0, 7.0], 2.0), [0.0, 1.0], 0.0),
        (BALL, BALL, [1.0, 0.0], 10.0),
        (CRATE, Shape::circle([13.0, -9.0], 6.0), [0.6, -0.8], 1.0),
        (CRATE, Shape::circle([-9.0, 1.0], 2.0), [-1.0, 0.0], 3.0),
        (
            CRATE,
            Shape::rect([2.0, -6.0], [4.0, 4.0]),
            [0.0, -1.0],
            1.0,
        ),
        (Shape::circle([0.0, 6.0], 2.0), CRATE, [0.0, -1.0], 1.0),
    ];
    for (a, b, normal, depth) in cases {
        assert_eq!(
            a.contact(&b),
            Some(Contact::new(normal, depth)),
            "{a:?} {b:?}"
        );
    }
}

#[test]
fn a_circle_off_a_corner_does_not_touch_though_its_bounds_do() {
    let circle = Shape::circle([13.0, 9.0], 4.5);
    assert!(circle.bounds().intersects(&CRATE.bounds()));
    assert_eq!(circle.contact(&CRATE), None);
    assert_eq!(circle.sweep([4.0, -3.0], &CRATE), None);
}

#[test]
fn a_sweep_stops_at_the_first_touch() {
    let cases = [
        (
            Shape::circle([-24.0, 3.0], 0.0),
            [40.0, 0.0],
            BALL,
            Impact::new(0.5, [-4.0, 3.0], [-0.8, 0.6]),
        ),
        (
            Shape::circle([0.0, -20.0], 1.0),
            [0.0, 14.0],
            BALL,
            Impact::new(1.0, [0.0, -6.0], [0.0, -1.0]),
        ),
        (
            Shape::circle([24.0, 8.0], 5.0),
            [-40.0, 0.0],
            CRATE,
            Impact::new(0.25, [14.0, 8.0], [0.8, 0.6]),
        ),
        (
            Shape::rect([0.0, 16.0], [2.0, 2.0]),
            [8.0, -20.0],
            CRATE,
            Impact::new(0.5, [4.0, 6.0], [0.0, 1.0]),
        ),
        (
            Shape::circle([4.0, 0.0], 2.0),
            [9.0, 0.0],
            BALL,
            Impact::new(0.0, [4.0, 0.0], [1.0, 0.0]),
        ),
        (
            Shape::circle([-2.0, 0.0], 0.0),
            [8.0, 0.0],
            Shape::circle(ORIGIN, 0.0),
            Impact::new(0.25, ORIGIN, [-1.0, 0.0]),
        ),
    ];
    for (shape, motion, target, impact) in cases {
        assert_eq!(
            shape.sweep(motion, &target),
            Some(impact),
            "{shape:?} {target:?}"
        );
    }
}

#[test]
fn a_sweep_that_falls_short_or_heads_away_misses() {
    for target in [BALL, CRATE] {
        for motion in [[0.0, 13.9], [0.0, -100.0], [100.0, 0.0], ORIGIN] {
            assert_eq!(
                Shape::circle([0.0, -20.0], 1.0).sweep(motion, &target),
                None,
                "{motion:?} {target:?}"
            );
        }
    }
}

#[test]
fn a_small_circle_is_hit_exactly_from_far_away() {
    let ray = |y| Shape::circle([-1e9, y], 0.0).sweep([Shape::LIMIT, 0.0], &BALL);
    assert_eq!(ray(3.0).map(|impact| impact.normal), Some([-0.8, 0.6]));
    assert_eq!(ray(5.001), None);
}

#[test]
fn an_invalid_number_is_named() {
    let message = |result: Result<(), ShapeError>| result.unwrap_err().to_string();
    assert_eq!(
        message(Shape::circle([f32::NAN, 1.0], 1.0).check()),
        "a shape's centre is [NaN, 1.0], but must be within ±1e37"
    );
    assert_eq!(
        message(Shape::circle(ORIGIN, -1.0).check()),
        "a circle's radius is -1.0, but must be from 0 to 1e37"
    );
    assert_eq!(
        Shape::rect(ORIGIN, [1.0, -1.0]).check(),
        Err(ShapeError::Size([1.0, -1.0]))
    );
    assert_eq!(
        BALL.check_sweep([0.0, f32::INFINITY]),
        Err(ShapeError::Motion([0.0, f32::INFINITY]))
    );
}
