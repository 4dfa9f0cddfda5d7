//! A line for things to follow.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A polyline or polygon, measured so that things can move along it. Cloning does not allocate.
///
/// As a component's field, it is read from a Tiled object reference (in map pixels), from a list of
/// points such as `[[0, 0], [80, 0]]`, or from `{ points = [..], closed = true }`. In an
/// `Option<Path>`, an unset reference is `None`. Results are the same on every platform.
///
/// ```
/// let path = kumiki_level::Path::polyline([[0.0, 0.0], [30.0, 40.0]]);
/// assert_eq!(path.length(), 50.0);
/// assert_eq!(path.point_at(25.0), [15.0, 20.0]);
/// assert_eq!(path.point_at(99.0), [30.0, 40.0]);
/// ```
#[derive(Clone, PartialEq)]
pub struct Path(Arc<Measured>);

#[derive(PartialEq)]
struct Measured {
    points: Box<[[f32; 2]]>,
    /// The distance from the start to the end of each segment.
    ends: Box<[f64]>,
    closed: bool,
}

impl Path {
    /// An open path, which ends at its last point.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self::new(points.into_iter().map(Into::into).collect(), false)
    }

    /// A closed path, which returns from its last point to its first.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self::new(points.into_iter().map(Into::into).collect(), true)
    }

    fn new(points: Vec<[f32; 2]>, closed: bool) -> Self {
        let ends = segments(&points, closed).scan(0.0, |total, [from, to]| {
            let [x, y] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
            *total += libm::sqrt(x * x + y * y);
            Some(*total)
        });
        Self(Arc::new(Measured {
            ends: ends.collect(),
            points: points.into(),
            closed,
        }))
    }

    /// The corners, in order. A polygon's first point is not repeated at the end.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.0.points
    }

    /// The two ends of each straight piece, in order, with the one that closes a polygon.
    pub fn segments(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        segments(self.points(), self.is_closed())
    }

    /// Whether it is a polygon.
    pub fn is_closed(&self) -> bool {
        self.0.closed
    }

    /// The distance from start to end, or once round a polygon.
    pub fn length(&self) -> f32 {
        self.0.ends.last().map_or(0.0, |&length| length as f32)
    }

    /// The point at `distance` from the start.
    ///
    /// It stops at either end of a polyline, and loops round a polygon in either direction. A path
    /// of no length, or a distance that is NaN, gives the first point; no points give `[0.0, 0.0]`.
    pub fn point_at(&self, distance: f32) -> [f32; 2] {
        let Measured {
            points,
            ends,
            closed,
        } = &*self.0;
        let length = ends.last().copied().unwrap_or(0.0);
        let mut distance = f64::from(distance);
        if *closed {
            distance = distance.rem_euclid(length);
        }
        if distance.is_nan() || distance <= 0.0 || ends.is_empty() {
            return points.first().copied().unwrap_or_default();
        }
        // Segments of no length are passed over, so the division below is safe.
        let segment = ends.partition_point(|&end| end <= distance);
        let from = points[segment % points.len()];
        let Some(end) = ends.get(segment) else {
            return from;
        };
        let to = points[(segment + 1) % points.len()];
        let start = segment.checked_sub(1).map_or(0.0, |before| ends[before]);
        let share = (distance - start) / (end - start);
        [0, 1].map(|axis| {
            let (from, to) = (f64::from(from[axis]), f64::from(to[axis]));
            (from + (to - from) * share) as f32
        })
    }
}

fn segments(points: &[[f32; 2]], closed: bool) -> impl Iterator<Item = [[f32; 2]; 2]> {
    let next = points
        .iter()
        .skip(1)
        .chain(points.first().filter(|_| closed));
    points.iter().zip(next).map(|(&from, &to)| [from, to])
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path")
            .field("points", &self.points())
            .field("closed", &self.is_closed())
            .finish()
    }
}

const FIELDS: &[&str] = &["points", "closed"];

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut path = serializer.serialize_struct("Path", FIELDS.len())?;
        path.serialize_field("points", self.points())?;
        path.serialize_field("closed", &self.is_closed())?;
        path.end()
    }
}

/// The newtype name by which this crate's deserializer knows that a `Path` is wanted.
pub(crate) const MARKER: &str = "kumiki_level::Path";

thread_local! {
    /// Serde's data model cannot carry an `Arc`. Without this side door each follower would copy its
    /// path, and a level would cost followers times points.
    static LENT: Cell<Option<Path>> = const { Cell::new(None) };
}

impl Path {
    /// Answers a request for [`MARKER`] with this very path.
    pub(crate) fn lend<'de, V: Visitor<'de>, E: de::Error>(&self, to: V) -> Result<V::Value, E> {
        LENT.set(Some(self.clone()));
        to.visit_unit()
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Only formats that describe themselves can hold either a list or a table.
        if deserializer.is_human_readable() {
            deserializer.deserialize_newtype_struct(MARKER, PathVisitor::Written)
        } else {
            deserializer.deserialize_struct("Path", FIELDS, PathVisitor::Saved)
        }
    }
}

#[derive(PartialEq)]
enum PathVisitor {
    /// By a person, who may give a bare list of points or leave `closed` out.
    Written,
    /// By [`Serialize`] in a binary format, so it is whole, but may have no points.
    Saved,
}

impl PathVisitor {
    fn finish<E: de::Error>(self, points: Vec<[f32; 2]>, closed: bool) -> Result<Path, E> {
        let path = Path::new(points, closed);
        if self == Self::Written && path.points().is_empty() {
            Err(E::custom("a path needs at least one point"))
        } else if !path.points().as_flattened().iter().all(|n| n.is_finite()) {
            Err(E::custom("a point of the path is not a finite number"))
        } else if !path.length().is_finite() {
            Err(E::custom("the path is too long to measure"))
        } else {
            Ok(path)
        }
    }
}

impl<'de> Visitor<'de> for PathVisitor {
    type Value = Path;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Path, E> {
        LENT.take()
            .ok_or_else(|| E::invalid_type(de::Unexpected::Unit, &self))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Path, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Path, A::Error> {
        let list = de::value::SeqAccessDeserializer::new(list);
        let (points, closed) = match self {
            Self::Written => (Vec::deserialize(list)?, false),
            Self::Saved => Deserialize::deserialize(list)?,
        };
        self.finish(points, closed)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Path, A::Error> {
        let (mut points, mut closed) = (None, None);
        while let Some(key) = table.next_key::<String>()? {
            match key.as_str() {
                "points" => points = Some(table.next_value()?),
                "closed" => closed = Some(table.next_value()?),
                other => return Err(de::Error::unknown_field(other, FIELDS)),
            }
        }
        if self == Self::Saved && (points.is_none() || closed.is_none()) {
            return Err(de::Error::custom("a path needs both `points` and `closed`"));
        }
        self.finish(points.unwrap_or_default(), closed.unwrap_or(false))
    }
}
