//! What a game hands to the collision service.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use super::Shape;

/// A set of up to 32 collision layers, one bit each. The game chooses what they mean.
///
/// ```
/// use kumiki_services::Layers;
///
/// const ENEMY: Layers = Layers::bit(0);
/// const WALL: Layers = Layers::bit(1);
/// const SOLID: Layers = ENEMY.union(WALL);
/// assert!(SOLID.intersects(WALL));
/// assert_eq!(SOLID & !WALL, ENEMY);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The set of layer `index` alone.
    ///
    /// # Panics
    /// If `index` is 32 or more. In a constant, that is a compile error.
    pub const fn bit(index: u32) -> Self {
        assert!(index < u32::BITS, "collision layers are numbered 0 to 31");
        Self(1 << index)
    }

    /// The layers in either set: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A shape that takes part in collisions.
///
/// ```
/// use kumiki_services::{Body, Layers, Shape};
///
/// const PLAYER: Layers = Layers::bit(0);
/// const COIN: Layers = Layers::bit(1);
/// let player = Body::new(1, Shape::circle([0.0, 0.0], 8.0)).layers(PLAYER).mask(COIN);
/// let coin = Body::new(2, Shape::circle([9.0, 0.0], 4.0)).layers(COIN).mask(Layers::NONE);
/// assert!(player.pairs_with(&coin));
/// assert!(!coin.pairs_with(&coin));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The caller's own name for it, such as the bits of a handle. Results carry it back.
    pub id: u64,
    /// Where it is and how large.
    pub shape: Shape,
    /// What it is. Queries and other bodies find it by these.
    pub layers: Layers,
    /// The layers that it looks for in [`Collision::pairs`](super::Collision::pairs). Queries ignore this.
    pub mask: Layers,
}

impl Body {
    /// A body that is on every layer and looks for every layer.
    pub const fn new(id: u64, shape: Shape) -> Self {
        Self {
            id,
            shape,
            layers: Layers::ALL,
            mask: Layers::ALL,
        }
    }

    /// Sets the layers that it is on.
    #[must_use]
    pub const fn layers(mut self, layers: Layers) -> Self {
        self.layers = layers;
        self
    }

    /// Sets the layers that it looks for.
    #[must_use]
    pub const fn mask(mut self, mask: Layers) -> Self {
        self.mask = mask;
        self
    }

    /// Whether either body looks for a layer that the other is on. One is enough.
    #[inline]
    pub const fn pairs_with(&self, other: &Self) -> bool {
        self.mask.intersects(other.layers) | other.mask.intersects(self.layers)
    }
}

/// A round bullet's path over one tick, for [`Collision::probe`](super::Collision::probe).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Its centre at the start.
    pub from: [f32; 2],
    /// How far it moves. It may be zero.
    pub motion: [f32; 2],
    /// Its radius. It may be zero.
    pub radius: f32,
    /// The layers that it can hit.
    pub mask: Layers,
}

impl Probe {
    /// A circle of `radius` that goes from `from` to `from + motion`.
    #[inline]
    pub fn new(
        from: impl Into<[f32; 2]>,
        motion: impl Into<[f32; 2]>,
        radius: f32,
        mask: Layers,
    ) -> Self {
        Self {
            from: from.into(),
            motion: motion.into(),
            radius,
            mask,
        }
    }

    /// The circle at the start.
    #[inline]
    pub const fn shape(&self) -> Shape {
        Shape::Circle {
            center: self.from,
            radius: self.radius,
        }
    }
}
