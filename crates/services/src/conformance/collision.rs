//! The rules of [`Collision`].

use std::fmt::Debug;

use super::{ConformanceError, expect, succeed};
use crate::{Body, Collision, Hit, Layers, Pair, Probe, ProbeHit, Shape};

/// Checks a [`Collision`] against [`Shape::contact`] and [`Shape::sweep`] over several scenes, and leaves it empty.
///
/// It does not count allocations; `kumiki-heap` can.
///
/// # Errors
/// The first rule that is broken.
#[inline]
pub fn collision(collision: &mut dyn Collision) -> Result<(), ConformanceError> {
    collision.warm(16);
    // Exact ties, a general crowd, a pile, then a crowd far out where floats are coarse.
    for (origin, spacing, count) in [
        (0.0, 1.0, 60),
        (-20.0, 0.77, 150),
        (3.0, 0.0, 40),
        (-3e7, 2.0, 60),
        (0.0, 1.0, 0),
    ] {
        let bodies = scene(origin, spacing, count);
        collision.clear();
        expect(
            "clear removes every body",
            (collision.len(), collision.is_empty()),
            (0, true),
        )?;
        // Asking part of the way through shows up an index that is built only once.
        for (index, &body) in bodies.iter().enumerate() {
            succeed("a valid body is accepted", collision.insert(body))?;
            if index == count / 2 {
                pairs(collision, &bodies[..=index])?;
            }
        }
        refusals(collision)?;
        expect("len counts the valid bodies", collision.len(), count)?;
        pairs(collision, &bodies)?;
        queries(collision, &bodies, &scene(origin - 5.0, spacing + 0.5, 40))?;
    }
    Ok(())
}

/// Circles, boxes, points and long thin walls, with ids that fall and repeat, on a mix of layers.
#[inline]
fn scene(origin: f32, spacing: f32, count: usize) -> Vec<Body> {
    let body = |n: usize| {
        let center = [n * 17 % 41, n * n % 37].map(|step| origin + step as f32 * spacing);
        let shape = match n % 11 {
            0 => Shape::rect(center, [0.0, 200.0]),
            1..=3 => Shape::rect(center, [(n % 5 * 2) as f32, (n % 7) as f32]),
            _ => Shape::circle(center, (n % 6) as f32),
        };
        Body {
            id: u64::MAX - (n % 53) as u64,
            shape,
            layers: Layers(n as u32 % 8),
            mask: Layers((n / 3) as u32 % 8),
        }
    };
    (0..count).map(body).collect()
}

#[inline]
fn pairs(collision: &mut dyn Collision, bodies: &[Body]) -> Result<(), ConformanceError> {
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for (index, a) in bodies.iter().enumerate() {
        let partners = bodies[index + 1..].iter().filter(|b| a.pairs_with(b));
        expected.extend(
            partners.filter_map(|b| Some(Pair::new(a.id, b.id, a.shape.contact(&b.shape)?))),
        );
    }
    collision.pairs(&mut found);
    same(
        "pairs lists each touching pair in order of insertion",
        &found,
        &expected,
    )
}

/// Asks with the shape and the mask of each of `askers`.
#[inline]
fn queries(
    collision: &mut dyn Collision,
    bodies: &[Body],
    askers: &[Body],
) -> Result<(), ConformanceError> {
    let (mut probes, mut probe_hits) = (Vec::new(), Vec::new());
    for (index, &Body { shape, mask, .. }) in askers.iter().enumerate() {
        let motion = [
            [0.0, 0.0],
            [3.0, -1.5],
            [5000.0, 0.0],
            [0.0, -40.0],
            [-70.0, 90.0],
        ][index % 5];
        let (center, point) = (shape.center(), Shape::circle(shape.center(), 0.0));
        let wanted = || bodies.iter().filter(|body| body.layers.intersects(mask));
        let touching = |shape: Shape| {
            Vec::from_iter(
                wanted()
                    .filter(|body| shape.contact(&body.shape).is_some())
                    .map(|body| body.id),
            )
        };
        let on_the_way = |shape: Shape| {
            let mut hits = Vec::from_iter(
                wanted()
                    .filter_map(|body| Some(Hit::new(body.id, shape.sweep(motion, &body.shape)?))),
            );
            hits.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
            hits
        };

        let (rule, mut ids) = (
            "overlap lists the touching bodies in order of insertion",
            Vec::new(),
        );
        succeed(rule, collision.overlap(shape, mask, &mut ids))?;
        same(rule, &ids, &touching(shape))?;

        let (rule, mut ids) = (
            "point lists the bodies that hold it in order of insertion",
            Vec::new(),
        );
        succeed(rule, collision.point(center, mask, &mut ids))?;
        same(rule, &ids, &touching(point))?;

        let rule = "sweep gives the nearest body, and of equals the first inserted";
        expect(
            rule,
            succeed(rule, collision.sweep(shape, motion, mask))?.as_ref(),
            on_the_way(shape).first(),
        )?;

        let rule = "a ray is the sweep of a point";
        expect(
            rule,
            succeed(rule, collision.ray(center, motion, mask))?.as_ref(),
            on_the_way(point).first(),
        )?;

        let (rule, mut hits) = ("sweep_all lists every body on the way in order", Vec::new());
        succeed(rule, collision.sweep_all(shape, motion, mask, &mut hits))?;
        same(rule, &hits, &on_the_way(shape))?;

        let probe = Probe::new(center, motion, (index % 3) as f32, mask);
        probes.push(probe);
        probe_hits.extend(
            on_the_way(probe.shape())
                .first()
                .map(|&hit| ProbeHit::new(index, hit)),
        );
    }

    let (rule, mut found) = ("probe lists each probe's first hit in order", Vec::new());
    succeed(rule, collision.probe(&probes, &mut found))?;
    same(rule, &found, &probe_hits)?;

    let (rule, mut found) = (
        "probe names the first invalid probe and sweeps the rest",
        Vec::new(),
    );
    probes[2].radius = -1.0;
    probes[30].motion[1] = f32::NAN;
    probe_hits.retain(|hit| ![2, 30].contains(&hit.index));
    expect(
        rule,
        collision
            .probe(&probes, &mut found)
            .map_err(|error| error.index),
        Err(2),
    )?;
    same(rule, &found, &probe_hits)
}

#[inline]
fn refusals(collision: &mut dyn Collision) -> Result<(), ConformanceError> {
    let (mut ids, mut hits) = (Vec::<u64>::new(), Vec::<Hit>::new());
    let (here, all) = ([0.0; 2], Layers::ALL);
    for wrong in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX] {
        for shape in [
            Shape::circle([0.0, wrong], 1.0),
            Shape::circle(here, wrong),
            Shape::rect(here, [wrong, 1.0]),
            Shape::circle(here, -1.0),
        ] {
            let refused = [
                collision.insert(Body::new(0, shape)).is_err(),
                collision.overlap(shape, all, &mut ids).is_err(),
                collision.sweep(shape, here, all).is_err(),
                collision.sweep_all(shape, here, all, &mut hits).is_err(),
            ];
            expect(
                "insert, overlap, sweep and sweep_all refuse an invalid shape",
                refused,
                [true; 4],
            )?;
        }
        let (shape, motion) = (Shape::circle(here, 1.0), [wrong, 0.0]);
        let refused = [
            collision.sweep(shape, motion, all).is_err(),
            collision.sweep_all(shape, motion, all, &mut hits).is_err(),
            collision.ray(here, motion, all).is_err(),
            collision.point(motion, all, &mut ids).is_err(),
        ];
        expect(
            "sweep, sweep_all, ray and point refuse an invalid vector",
            refused,
            [true; 4],
        )?;
    }
    Ok(())
}

/// Reports only the first place where two lists differ, since they can be long.
fn same<T: PartialEq + Debug>(
    rule: &'static str,
    found: &[T],
    expected: &[T],
) -> Result<(), ConformanceError> {
    let place = found
        .iter()
        .zip(expected)
        .take_while(|(found, expected)| found == expected)
        .count();
    expect(
        rule,
        (place, found.get(place)),
        (place, expected.get(place)),
    )
}
