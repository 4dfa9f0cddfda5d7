//! Numbers that the collision service refuses.

use std::error::Error;
use std::fmt;

/// Public as [`Shape::LIMIT`](super::Shape::LIMIT).
pub(super) const LIMIT: f32 = 1e37;

/// A number in a shape or a motion is NaN, infinite, beyond [`Shape::LIMIT`](super::Shape::LIMIT), or a negative dimension.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ShapeError {
    /// The centre, which is given.
    Center([f32; 2]),
    /// A circle's radius, which is given.
    Radius(f32),
    /// A rectangle's size, which is given.
    Size([f32; 2]),
    /// A sweep's motion, which is given.
    Motion([f32; 2]),
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Center(center) => write!(
                f,
                "a shape's centre is {center:?}, but must be within ±{LIMIT:e}"
            ),
            Self::Radius(radius) => write!(
                f,
                "a circle's radius is {radius:?}, but must be from 0 to {LIMIT:e}"
            ),
            Self::Size(size) => write!(
                f,
                "a rectangle's size is {size:?}, but must be from 0 to {LIMIT:e}"
            ),
            Self::Motion(motion) => write!(
                f,
                "a sweep's motion is {motion:?}, but must be within ±{LIMIT:e}"
            ),
        }
    }
}

impl Error for ShapeError {}

/// The first invalid probe of a batch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ProbeError {
    /// Its place in the batch.
    pub index: usize,
    /// What is wrong with it, which is also part of this error's message.
    pub cause: ShapeError,
}

impl ProbeError {
    /// For implementers of [`Collision`](super::Collision).
    pub const fn new(index: usize, cause: ShapeError) -> Self {
        Self { index, cause }
    }
}

impl fmt::Display for ProbeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "probe {} was skipped: {}", self.index, self.cause)
    }
}

impl Error for ProbeError {}
