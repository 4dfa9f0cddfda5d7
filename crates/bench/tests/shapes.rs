//! Kumiki's shape tests, checked against parry2d's.
//!
//! Parry iterates in `f32` for most pairs of shapes, so the two are held to agree only within a tolerance, and may
//! disagree over shapes that barely graze.

use kumiki_bench::Dice;
use kumiki_services::Shape;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

const ROUNDS: usize = 4000;
const TOLERANCE: f32 = 0.02;

fn vector(dice: &mut Dice, reach: f32) -> [f32; 2] {
    [(); 2].map(|()| dice.between(-reach, reach))
}

fn shape(dice: &mut Dice, spread: f32) -> Shape {
    let (center, size) = (
        vector(dice, spread),
        [(); 2].map(|()| dice.between(0.5, 10.0)),
    );
    if dice.below(2) == 0 {
        Shape::circle(center, size[0])
    } else {
        Shape::rect(center, size)
    }
}

fn in_parry(shape: Shape) -> (Pose, SharedShape) {
    let [x, y] = shape.center();
    let outline = match shape {
        Shape::Circle { radius, .. } => SharedShape::ball(radius),
        Shape::Rect { size, .. } => SharedShape::cuboid(size[0] / 2.0, size[1] / 2.0),
        _ => unreachable!("only circles and rectangles are made"),
    };
    (Pose::translation(x, y), outline)
}

/// Parry's distance between the shapes, negative if they overlap, and its normal from `a` to `b`.
fn separation(a: Shape, b: Shape) -> (f32, Vector) {
    let ((pose_a, a), (pose_b, b)) = (in_parry(a), in_parry(b));
    let contact = query::contact(&pose_a, &*a, &pose_b, &*b, 1e3)
        .unwrap()
        .unwrap();
    (contact.dist, contact.normal1)
}

fn moved(mut shape: Shape, by: Vector) -> Shape {
    if let Shape::Circle { center, .. } | Shape::Rect { center, .. } = &mut shape {
        *center = (Vector::from(*center) + by).into();
    }
    shape
}

#[test]
fn contacts_have_the_depth_and_the_normal_that_parry_finds() {
    let (mut dice, mut touching) = (Dice::new(1), 0);
    for _ in 0..ROUNDS {
        let (a, b) = (shape(&mut dice, 9.0), shape(&mut dice, 9.0));
        let (distance, normal) = separation(a, b);
        let Some(contact) = a.contact(&b) else {
            assert!(distance > -TOLERANCE, "{a:?} {b:?}: parry finds {distance}");
            continue;
        };
        touching += 1;
        assert!(
            (contact.depth + distance).abs() < TOLERANCE,
            "{a:?} {b:?}: {contact:?}, but parry finds {distance}"
        );
        assert!(
            normal.distance(contact.normal.into()) < TOLERANCE,
            "{a:?} {b:?}: {contact:?}, but parry finds {normal}"
        );
    }
    assert!(
        (ROUNDS / 4..ROUNDS * 3 / 4).contains(&touching),
        "{touching}"
    );
}

#[test]
fn sweeps_stop_where_parry_stops_them() {
    let (mut dice, mut hits) = (Dice::new(2), 0);
    for _ in 0..ROUNDS {
        let (a, b) = (shape(&mut dice, 30.0), shape(&mut dice, 5.0));
        let motion = (Vector::from(vector(&mut dice, 20.0)) - Vector::from(a.center()))
            * dice.between(0.2, 3.0);
        let ((pose_a, outline_a), (pose_b, outline_b)) = (in_parry(a), in_parry(b));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let theirs = query::cast_shapes(
            &pose_a,
            motion,
            &*outline_a,
            &pose_b,
            Vector::ZERO,
            &*outline_b,
            options,
        )
        .unwrap();
        let ours = a.sweep(motion.into(), &b);
        let case = format!("{a:?} by {motion} at {b:?}: {ours:?}, but parry finds {theirs:?}");
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => {
                hits += 1;
                let stopped = moved(a, motion * ours.fraction);
                assert!(
                    Vector::from(stopped.center()).distance(ours.position.into()) < TOLERANCE,
                    "{case}"
                );
                // Along the normal, since a small error across the path is a large one along it for a glancing blow.
                let apart = motion * (ours.fraction - theirs.time_of_impact);
                assert!(apart.dot(ours.normal.into()).abs() < TOLERANCE, "{case}");
                // Stepping back along a true normal opens a gap of just that size.
                if ours.fraction > 0.0 {
                    let (gap, _) = separation(moved(stopped, ours.normal.into()), b);
                    assert!((gap - 1.0).abs() < TOLERANCE, "{case}");
                }
            }
            (None, None) => {}
            _ => {
                let deepest = (0..=2000)
                    .map(|step| separation(moved(a, motion * (step as f32 / 2000.0)), b).0)
                    .fold(f32::MAX, f32::min);
                assert!(deepest.abs() < TOLERANCE, "{case}");
            }
        }
    }
    assert!((ROUNDS / 4..ROUNDS * 3 / 4).contains(&hits), "{hits}");
}

#[test]
fn rays_and_points_meet_what_parry_says_they_meet() {
    let (mut dice, mut hits, mut inside) = (Dice::new(3), 0, 0);
    for _ in 0..ROUNDS {
        let (from, target) = (vector(&mut dice, 15.0), shape(&mut dice, 4.0));
        let reach = (Vector::from(vector(&mut dice, 9.0)) - Vector::from(from)) * 1.5;
        let (point, (pose, outline)) = (Shape::circle(from, 0.0), in_parry(target));
        let held = outline.contains_point(&pose, from.into());
        assert_eq!(
            point.contact(&target).is_some(),
            held,
            "{from:?} {target:?}"
        );
        inside += usize::from(held);

        let theirs =
            outline.cast_ray_and_get_normal(&pose, &Ray::new(from.into(), reach), 1.0, true);
        let ours = point.sweep(reach.into(), &target);
        let case =
            format!("{from:?} by {reach} at {target:?}: {ours:?}, but parry finds {theirs:?}");
        assert_eq!(ours.is_some(), theirs.is_some(), "{case}");
        if let Some((ours, theirs)) = ours.zip(theirs) {
            hits += 1;
            assert!(
                (ours.fraction - theirs.time_of_impact).abs() * reach.length() < TOLERANCE,
                "{case}"
            );
            assert!(
                held || theirs.normal.distance(ours.normal.into()) < TOLERANCE,
                "{case}"
            );
        }
    }
    assert!(
        inside > ROUNDS / 50 && (ROUNDS / 4..ROUNDS * 3 / 4).contains(&hits),
        "{inside} {hits}"
    );
}
