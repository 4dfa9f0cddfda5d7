//! Shapes as signed distances: negative inside, in logical pixels, with y pointing down.

use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

use crate::noise::noise;

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

/// The point at `radius` from the origin, `degrees` clockwise from the right.
pub(crate) fn polar(radius: f32, degrees: f32) -> Point {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    point(cos, sin) * radius
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    fn turned(self, by: Self) -> Self {
        point(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// A distance function, with a circle that bounds it so that painting can skip the rest.
#[derive(Clone)]
pub(crate) struct Shape {
    field: Rc<dyn Fn(Point) -> f32>,
    pub(crate) centre: Point,
    pub(crate) radius: f32,
}

const ORIGIN: Point = point(0.0, 0.0);

pub(crate) fn circle(radius: f32) -> Shape {
    Shape::new(ORIGIN, radius, move |p| p.length() - radius)
}

pub(crate) fn ellipse(half_width: f32, half_height: f32) -> Shape {
    Shape::new(ORIGIN, half_width.max(half_height), move |p| {
        let scaled = point(p.x / half_width, p.y / half_height);
        let slope = point(scaled.x / half_width, scaled.y / half_height).length();
        if slope < 1e-6 {
            return -half_width.min(half_height);
        }
        scaled.length() * (scaled.length() - 1.0) / slope
    })
}

pub(crate) fn rect(half_width: f32, half_height: f32, corner: f32) -> Shape {
    Shape::new(ORIGIN, point(half_width, half_height).length(), move |p| {
        let (x, y) = (
            p.x.abs() - half_width + corner,
            p.y.abs() - half_height + corner,
        );
        point(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - corner
    })
}

/// Reads points written `x,y`. One written `~x,y` bends the way between its neighbours.
fn trace(path: &str) -> Vec<Point> {
    let number = |text: &str| text.parse().expect("a path's coordinates are numbers");
    let mut points: Vec<Point> = Vec::new();
    let mut bend: Option<Point> = None;
    for word in path.split_whitespace() {
        let (x, y) = word.split_once(',').expect("a path's points are x,y");
        let next = point(number(x.trim_start_matches('~')), number(y));
        if word.starts_with('~') {
            bend = Some(next);
        } else if let (Some(bend), Some(&last)) = (bend.take(), points.last()) {
            points.extend((1..=10).map(|step| {
                let t = step as f32 / 10.0;
                last * ((1.0 - t) * (1.0 - t)) + bend * (2.0 * t * (1.0 - t)) + next * (t * t)
            }));
        } else {
            points.push(next);
        }
    }
    points
}

fn chain(points: Vec<Point>, filled: bool) -> Shape {
    let centre = points.iter().fold(ORIGIN, |sum, &p| sum + p) * (1.0 / points.len() as f32);
    let radius = points
        .iter()
        .map(|&p| (p - centre).length())
        .fold(0.0, f32::max);
    Shape::new(centre, radius, move |p| {
        let (mut nearest, mut inside) = (f32::MAX, false);
        for pair in points.windows(2) {
            let (edge, to) = (pair[1] - pair[0], p - pair[0]);
            let off = to - edge * (to.dot(edge) / edge.dot(edge).max(1e-9)).clamp(0.0, 1.0);
            nearest = nearest.min(off.dot(off));
            inside ^= (pair[0].y > p.y) != (pair[1].y > p.y) && to.x < edge.x * to.y / edge.y;
        }
        nearest.sqrt() * if filled && inside { -1.0 } else { 1.0 }
    })
}

pub(crate) fn polygon(mut corners: Vec<Point>) -> Shape {
    corners.push(corners[0]);
    chain(corners, true)
}

/// The area inside a path.
pub(crate) fn area(path: &str) -> Shape {
    polygon(trace(path))
}

/// The area inside a path and its mirror image: the path gives the right half.
pub(crate) fn symmetric(path: &str) -> Shape {
    let right = trace(path);
    let left = right.iter().rev().map(|p| point(-p.x, p.y));
    polygon(right.iter().copied().chain(left).collect())
}

/// A round-ended line along a path.
pub(crate) fn stroke(path: &str, width: f32) -> Shape {
    chain(trace(path), false).grow(width / 2.0)
}

/// A polygon whose corners take each of `radii` in turn, `count` times round.
pub(crate) fn star(count: usize, radii: &[f32]) -> Shape {
    let corners = count * radii.len();
    let corner = |i| {
        polar(
            radii[i % radii.len()],
            360.0 * i as f32 / corners as f32 - 90.0,
        )
    };
    polygon((0..corners).map(corner).collect())
}

pub(crate) fn gear(teeth: usize, radius: f32, depth: f32) -> Shape {
    star(teeth, &[radius, radius, radius - depth, radius - depth])
}

/// The distance to the nearest bar of asanoha, the hemp-leaf lattice of kumiko screens.
pub(crate) fn asanoha(p: Point, row_height: f32) -> f32 {
    let side = row_height * 1.1547;
    let a = (p.y / row_height).rem_euclid(1.0);
    let b = (p.x / side - p.y / row_height / 2.0).rem_euclid(1.0);
    let (a, b) = if a + b > 1.0 {
        (1.0 - a, 1.0 - b)
    } else {
        (a, b)
    };
    let mut weights = [a, b, 1.0 - a - b];
    weights.sort_by(f32::total_cmp);
    (weights[0] * row_height).min((weights[1] - weights[0]) * side / 2.0)
}

impl Shape {
    pub(crate) fn new(centre: Point, radius: f32, field: impl Fn(Point) -> f32 + 'static) -> Self {
        let field = Rc::new(field);
        Self {
            field,
            centre,
            radius,
        }
    }

    pub(crate) fn distance(&self, p: Point) -> f32 {
        (self.field)(p)
    }

    /// The direction in which the distance grows; shorter along a crease.
    pub(crate) fn slope(&self, p: Point) -> Point {
        let along = |step| (self.distance(p + step) - self.distance(p - step)) / 0.6;
        point(along(point(0.3, 0.0)), along(point(0.0, 0.3)))
    }

    fn derive(
        &self,
        centre: Point,
        radius: f32,
        field: impl Fn(&Self, Point) -> f32 + 'static,
    ) -> Self {
        let old = self.clone();
        Self::new(centre, radius, move |p| field(&old, p))
    }

    pub(crate) fn at(&self, x: f32, y: f32) -> Self {
        let by = point(x, y);
        self.derive(self.centre + by, self.radius, move |s, p| {
            s.distance(p - by)
        })
    }

    pub(crate) fn turn(&self, degrees: f32) -> Self {
        let (centre, back) = (
            self.centre.turned(polar(1.0, degrees)),
            polar(1.0, -degrees),
        );
        self.derive(centre, self.radius, move |s, p| s.distance(p.turned(back)))
    }

    pub(crate) fn scale(&self, by: f32) -> Self {
        self.derive(self.centre * by, self.radius * by, move |s, p| {
            s.distance(p * (1.0 / by)) * by
        })
    }

    /// Slants the shape to the right, as italics do.
    pub(crate) fn lean(&self, by: f32) -> Self {
        let centre = self.centre - point(self.centre.y * by, 0.0);
        self.derive(centre, self.radius * (1.0 + by), move |s, p| {
            s.distance(p + point(p.y * by, 0.0))
        })
    }

    pub(crate) fn grow(&self, by: f32) -> Self {
        self.derive(self.centre, self.radius + by.max(0.0), move |s, p| {
            s.distance(p) - by
        })
    }

    /// A line along the shape's edge.
    pub(crate) fn edge(&self, width: f32) -> Self {
        self.derive(self.centre, self.radius + width, move |s, p| {
            s.distance(p).abs() - width / 2.0
        })
    }

    /// Roughens the edge by up to `depth`, in bumps of `size`.
    pub(crate) fn rough(&self, depth: f32, size: f32) -> Self {
        self.derive(self.centre, self.radius + depth, move |s, p| {
            s.distance(p) + depth * noise(p, size)
        })
    }

    /// The shape and its mirror image.
    pub(crate) fn pair(&self) -> Self {
        let radius = self.radius + self.centre.x.abs();
        self.derive(point(0.0, self.centre.y), radius, |s, p| {
            s.distance(p).min(s.distance(point(-p.x, p.y)))
        })
    }

    /// `count` copies, spread evenly round the origin.
    pub(crate) fn around(&self, count: usize) -> Self {
        let turns: Vec<_> = (0..count)
            .map(|i| polar(1.0, 360.0 * i as f32 / count as f32))
            .collect();
        self.derive(ORIGIN, self.centre.length() + self.radius, move |s, p| {
            turns
                .iter()
                .map(|&by| s.distance(p.turned(by)))
                .fold(f32::MAX, f32::min)
        })
    }

    pub(crate) fn or(&self, other: Self) -> Self {
        let radius = self
            .radius
            .max((other.centre - self.centre).length() + other.radius);
        self.derive(self.centre, radius, move |s, p| {
            s.distance(p).min(other.distance(p))
        })
    }

    pub(crate) fn within(&self, other: Self) -> Self {
        self.derive(self.centre, self.radius, move |s, p| {
            s.distance(p).max(other.distance(p))
        })
    }

    pub(crate) fn without(&self, other: Self) -> Self {
        self.derive(self.centre, self.radius, move |s, p| {
            s.distance(p).max(-other.distance(p))
        })
    }

    /// Keeps lines of `width` wherever `pattern`, itself a distance, is zero.
    pub(crate) fn ruled(&self, width: f32, pattern: impl Fn(Point) -> f32 + 'static) -> Self {
        self.derive(self.centre, self.radius, move |s, p| {
            s.distance(p).max(pattern(p) - width / 2.0)
        })
    }
}

/// The distance from `value` to the nearest multiple of `gap`.
pub(crate) fn every(gap: f32, value: f32) -> f32 {
    (value - (value / gap).round() * gap).abs()
}
