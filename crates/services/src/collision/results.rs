//! What the collision service reports.

/// How two shapes touch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A unit vector from the first shape towards the second.
    pub normal: [f32; 2],
    /// How far the second must move along the normal until they only just touch.
    pub depth: f32,
}

impl Contact {
    /// For scripting a test double.
    pub fn new(normal: impl Into<[f32; 2]>, depth: f32) -> Self {
        Self {
            normal: normal.into(),
            depth,
        }
    }
}

/// How a moving shape meets one that stands still.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// How much of the motion was done by then, from 0 to 1.
    pub fraction: f32,
    /// Where the moving shape's centre then is.
    pub position: [f32; 2],
    /// A unit vector out of the surface that was hit.
    pub normal: [f32; 2],
}

impl Impact {
    /// For scripting a test double.
    pub fn new(fraction: f32, position: impl Into<[f32; 2]>, normal: impl Into<[f32; 2]>) -> Self {
        Self {
            fraction,
            position: position.into(),
            normal: normal.into(),
        }
    }
}

/// Two bodies that touch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The id of the body that was inserted first.
    pub a: u64,
    /// The id of the other.
    pub b: u64,
    /// A unit vector from `a` towards `b`.
    pub normal: [f32; 2],
    /// How far `b` must move along the normal until they only just touch.
    pub depth: f32,
}

impl Pair {
    /// Names the bodies of a contact.
    pub const fn new(a: u64, b: u64, contact: Contact) -> Self {
        Self {
            a,
            b,
            normal: contact.normal,
            depth: contact.depth,
        }
    }
}

/// A body that a ray or a moving shape meets.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body's id.
    pub id: u64,
    /// How much of the motion was done by then, from 0 to 1.
    pub fraction: f32,
    /// Where the moving shape's centre then is. For a ray, that is the point that it hit.
    pub position: [f32; 2],
    /// A unit vector out of the surface that was hit.
    pub normal: [f32; 2],
}

impl Hit {
    /// Names the body of an impact.
    pub const fn new(id: u64, impact: Impact) -> Self {
        Self {
            id,
            fraction: impact.fraction,
            position: impact.position,
            normal: impact.normal,
        }
    }
}

/// The first hit of one [`Probe`](super::Probe).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ProbeHit {
    /// The probe's place in the batch.
    pub index: usize,
    /// What it hit, and where.
    pub hit: Hit,
}

impl ProbeHit {
    /// Names the probe of a hit.
    pub const fn new(index: usize, hit: Hit) -> Self {
        Self { index, hit }
    }
}
