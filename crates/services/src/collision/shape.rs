//! Circles and upright rectangles.

use super::error::LIMIT;
use super::geometry::Gap;
use super::{Contact, Impact, ShapeError};

/// A circle or an upright rectangle, at a place. Its edge is part of it.
///
/// The tests between two shapes use only `+ - * /` and square roots, so they give the same bits on every platform.
///
/// ```
/// use kumiki_services::Shape;
///
/// let ball = Shape::circle([0.0, 0.0], 2.0);
/// let wall = Shape::rect([10.0, 0.0], [4.0, 100.0]);
/// assert_eq!(ball.contact(&wall), None);
///
/// let impact = ball.sweep([60.0, 0.0], &wall).unwrap();
/// assert_eq!((impact.position, impact.normal), ([6.0, 0.0], [-1.0, 0.0]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A disc. With radius 0 it is a point.
    Circle {
        /// Its middle.
        center: [f32; 2],
        /// From the middle to the edge.
        radius: f32,
    },
    /// An axis-aligned box. Either side may be 0.
    Rect {
        /// Its middle.
        center: [f32; 2],
        /// Its whole width and height.
        size: [f32; 2],
    },
}

impl Shape {
    /// The greatest magnitude of a coordinate, a dimension or a motion. It leaves room to add them without overflow.
    pub const LIMIT: f32 = LIMIT;

    /// A circle.
    #[inline]
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::Circle {
            center: center.into(),
            radius,
        }
    }

    /// An upright rectangle of this whole width and height.
    #[inline]
    pub fn rect(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::Rect {
            center: center.into(),
            size: size.into(),
        }
    }

    /// Its middle.
    #[inline]
    pub const fn center(&self) -> [f32; 2] {
        let (Self::Circle { center, .. } | Self::Rect { center, .. }) = self;
        *center
    }

    /// The upright box round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let ([x, y], [half_x, half_y]) = match *self {
            Self::Circle { center, radius } => (center, [radius, radius]),
            Self::Rect { center, size } => (center, [size[0] * 0.5, size[1] * 0.5]),
        };
        Bounds {
            min: [x - half_x, y - half_y],
            max: [x + half_x, y + half_y],
        }
    }

    /// Checks that its numbers make sense.
    ///
    /// # Errors
    /// If one is NaN, infinite or beyond [`Shape::LIMIT`], or a dimension is negative.
    #[inline]
    pub fn check(&self) -> Result<(), ShapeError> {
        let is_length = |length| (0.0..=Self::LIMIT).contains(&length);
        match *self {
            _ if !is_within_limit(self.center()) => Err(ShapeError::Center(self.center())),
            Self::Circle { radius, .. } if !is_length(radius) => Err(ShapeError::Radius(radius)),
            Self::Rect { size, .. } if !(is_length(size[0]) && is_length(size[1])) => {
                Err(ShapeError::Size(size))
            }
            _ => Ok(()),
        }
    }

    /// Checks the shape, then a motion for it.
    ///
    /// # Errors
    /// If the shape is [invalid](Shape::check), or the motion is NaN, infinite or beyond [`Shape::LIMIT`].
    #[inline]
    pub fn check_sweep(&self, motion: [f32; 2]) -> Result<(), ShapeError> {
        self.check()?;
        if is_within_limit(motion) {
            Ok(())
        } else {
            Err(ShapeError::Motion(motion))
        }
    }

    /// How this shape touches `other`, if it does.
    ///
    /// Shapes whose [`bounds`](Shape::bounds) do not [intersect](Bounds::intersects) never touch, rounding included.
    /// Where several normals are as good, x wins over y and positive over negative. For an [invalid](Shape::check)
    /// shape the answer means nothing.
    // Inlined, it loses the code for other shapes, and for the normal if that is not used.
    #[inline(always)]
    pub fn contact(&self, other: &Self) -> Option<Contact> {
        let gap = Gap::between(self.alone(), other.alone());
        (self.bounds().intersects(&other.bounds()) & gap.is_closed()).then(|| gap.way_out())
    }

    /// How this shape first meets `other` as it moves by `motion`, if it does.
    ///
    /// If they touch at the start, that is at fraction 0, whichever way it moves. It never meets a shape outside its
    /// [swept bounds](Bounds::swept), rounding included. For [invalid](Shape::check_sweep) numbers the answer means nothing.
    #[inline]
    pub fn sweep(&self, motion: [f32; 2], other: &Self) -> Option<Impact> {
        if !self.bounds().swept(motion).intersects(&other.bounds()) {
            return None;
        }
        Gap::between(other.alone(), self.alone()).impact(self.center(), motion)
    }

    #[inline]
    fn alone(&self) -> Gap {
        match *self {
            Self::Circle { center, radius } => Gap::new(center, [0.0; 2], radius),
            Self::Rect { center, size } => Gap::new(center, size, 0.0),
        }
    }
}

#[inline]
fn is_within_limit([x, y]: [f32; 2]) -> bool {
    (x.abs() <= Shape::LIMIT) & (y.abs() <= Shape::LIMIT)
}

/// The upright box round a [`Shape`], edges included. An implementation of [`Collision`](super::Collision) indexes these.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The least x and y.
    pub min: [f32; 2],
    /// The greatest x and y.
    pub max: [f32; 2],
}

impl Bounds {
    /// Whether the two share a point.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[0] <= self.max[0])
            & (other.min[1] <= self.max[1])
    }

    /// The box round everything that this one covers as it moves by `motion`.
    #[inline]
    #[must_use]
    pub fn swept(&self, motion: [f32; 2]) -> Self {
        let back = motion.map(|step| if step < 0.0 { step } else { 0.0 });
        let ahead = motion.map(|step| if step > 0.0 { step } else { 0.0 });
        Self {
            min: [self.min[0] + back[0], self.min[1] + back[1]],
            max: [self.max[0] + ahead[0], self.max[1] + ahead[1]],
        }
    }
}
