//! Cuts a collision shape into convex parts.

use std::f64::consts::TAU;

use super::{Point, X, Y, sub, units};
use crate::data::{Outline, TileShape};

/// The sides that stand for a circle.
const SIDES: u8 = 16;

/// Convex polygons, and lines of two points, that together are the shape.
pub(crate) fn convex_parts(shape: &TileShape) -> Vec<Vec<Point>> {
    // libm gives the same bits on every platform.
    let (sin, cos) = libm::sincos(f64::from(shape.rotation).to_radians());
    let [left, top] = shape.position.map(f64::from);
    let place = |[x, y]: [f64; 2]| [left + x * cos - y * sin, top + x * sin + y * cos].map(units);
    let place_all = |points: &[[f32; 2]]| -> Vec<Point> {
        points
            .iter()
            .map(|point| place(point.map(f64::from)))
            .collect()
    };
    match shape.outline {
        // A click in Tiled's editor leaves a shape with no size.
        Outline::Point | Outline::Rect([0.0, 0.0]) | Outline::Ellipse([0.0, 0.0]) => Vec::new(),
        Outline::Rect([w, h]) => vec![place_all(&[[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]])],
        Outline::Ellipse(size) => vec![rounded(size, size).map(place).collect()],
        Outline::Capsule(size @ [w, h]) => vec![rounded(size, [w.min(h); 2]).map(place).collect()],
        Outline::Polyline(ref points) => lines(&place_all(points)),
        Outline::Polygon(ref points) => polygon(place_all(points)),
    }
}

/// A box whose corners are the quarters of an ellipse.
fn rounded(size: [f32; 2], ellipse: [f32; 2]) -> impl Iterator<Item = [f64; 2]> {
    let quarters = [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]
        .into_iter()
        .zip(0..);
    quarters.flat_map(move |(corner, quarter): ([f64; 2], u8)| {
        (0..=SIDES / 4).map(move |step| {
            let turns = f64::from(quarter * SIDES / 4 + step) / f64::from(SIDES);
            let (sin, cos) = libm::sincos(turns * TAU);
            [(X, cos), (Y, sin)].map(|(i, wave)| {
                f64::from(size[i] - ellipse[i]) * corner[i]
                    + f64::from(ellipse[i]) * (1.0 + wave) / 2.0
            })
        })
    })
}

fn lines(points: &[Point]) -> Vec<Vec<Point>> {
    let lines = points.windows(2).filter(|line| line[0] != line[1]);
    lines.map(<[Point]>::to_vec).collect()
}

/// Positive if the path turns clockwise on the screen.
fn turn(a: Point, b: Point, c: Point) -> i64 {
    let (u, v) = (sub(b, a), sub(c, b));
    u[X] * v[Y] - u[Y] * v[X]
}

/// Clips off one corner after another, until what is left is convex.
fn polygon(mut points: Vec<Point>) -> Vec<Vec<Point>> {
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let area: i64 = points
        .windows(2)
        .map(|side| turn(points[0], side[0], side[1]))
        .sum();
    if area < 0 {
        points.reverse();
    }
    let mut parts = Vec::new();
    while points.len() > 1 {
        let count = points.len();
        let corner = |i: usize| [count - 1, 0, 1].map(|step| points[(i + step) % count]);
        let convex = |[_, b, c]: [Point; 3]| points.iter().all(|&point| turn(b, c, point) >= 0);
        if (0..count).map(corner).all(convex) {
            parts.push(points);
            break;
        }
        let can_clip = |ends @ [a, b, c]: [Point; 3]| {
            let inside = |p| turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
            turn(a, b, c) > 0 && !points.iter().any(|p| !ends.contains(p) && inside(*p))
        };
        let Some(clipped) = (0..count).find(|&i| can_clip(corner(i))) else {
            // It crosses itself, and so has no inside. Its sides still block.
            points.push(points[0]);
            parts.extend(lines(&points));
            break;
        };
        parts.push(corner(clipped).to_vec());
        points.remove(clipped);
    }
    parts
}
