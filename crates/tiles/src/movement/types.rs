//! What goes into a move, and what comes out.

use crate::{LayerId, Tile};

/// An upright box that [slides](crate::TileMap::slide). All that it keeps between ticks is in these fields.
///
/// Velocity, gravity and jumping are the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Mover {
    /// Its middle, in pixels. Set it to teleport.
    pub center: [f32; 2],
    /// Its width and height, from 1/8 of a pixel to 4,096.
    pub size: [f32; 2],
    /// The highest ledge that it walks up, and down without leaving the floor. It starts at 0.
    pub step: f32,
    /// The steepest floor, as rise over run, up to 16. It slides down anything steeper. It starts at 1.05, which is 45°
    /// and a little for slopes drawn by hand.
    pub max_slope: f32,
    /// Whether the map is seen from above: no side is a floor to walk on or be carried by, and it slides along every slant.
    pub top_down: bool,
    /// While this is set, one-way platforms do not hold it. One tick of falling is enough to drop through.
    pub drop_through: bool,
    /// The [`Solid`] that stands for this mover, such as a crate, and so does not block it.
    pub id: Option<u64>,
}

impl Mover {
    /// A box for a game seen from the side, where down is +y.
    pub fn new(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self {
            center: center.into(),
            size: size.into(),
            step: 0.0,
            max_slope: 1.05,
            top_down: false,
            drop_through: false,
            id: None,
        }
    }

    /// Sets the highest ledge that it walks up.
    #[must_use]
    pub const fn step(mut self, pixels: f32) -> Self {
        self.step = pixels;
        self
    }

    /// Sets the steepest floor, as rise over run.
    #[must_use]
    pub const fn max_slope(mut self, slope: f32) -> Self {
        self.max_slope = slope;
        self
    }

    /// Makes it a box for a game seen from above.
    #[must_use]
    pub const fn top_down(mut self) -> Self {
        self.top_down = true;
        self
    }

    /// Names the [`Solid`] that stands for this mover.
    #[must_use]
    pub const fn id(mut self, id: u64) -> Self {
        self.id = Some(id);
        self
    }
}

impl Default for Mover {
    /// A box of one pixel, at the origin.
    fn default() -> Self {
        Self::new([0.0; 2], [1.0; 2])
    }
}

/// A box that blocks movers as a tile does: a door, a crate, or a platform that carries and pushes.
///
/// One with a number that is not finite blocks nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solid {
    /// The game's name for it, which comes back in [`Surface::Solid`].
    pub id: u64,
    /// Its middle, after this tick's motion.
    pub center: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// How far it moved in this tick to get there.
    pub motion: [f32; 2],
    /// Whether only its top blocks, and only from above.
    pub one_way: bool,
}

impl Solid {
    /// A box that stands still.
    pub fn new(id: u64, center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self {
            id,
            center: center.into(),
            size: size.into(),
            motion: [0.0; 2],
            one_way: false,
        }
    }

    /// Says how far it moved in this tick to reach its centre.
    #[must_use]
    pub fn moved(mut self, motion: impl Into<[f32; 2]>) -> Self {
        self.motion = motion.into();
        self
    }

    /// Makes only its top block.
    #[must_use]
    pub const fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }
}

/// What happened in a [slide](crate::TileMap::slide).
///
/// A side that pushed the mover is not reported if the mover's own motion then took it away. So a game can stop the
/// velocity at every side that is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Moved {
    /// How far the mover went, being carried and pushed included.
    pub motion: [f32; 2],
    /// What it stands on at the end, unless its own motion was upwards. For a top-down mover, what stopped it or pushed it
    /// from below.
    pub floor: Option<Touch>,
    /// What stopped it or pushed it from above.
    pub ceiling: Option<Touch>,
    /// What stopped it or pushed it from the left.
    pub left: Option<Touch>,
    /// What stopped it or pushed it from the right.
    pub right: Option<Touch>,
    /// The last solid that pushed it, even one that it then left.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pushed: Option<Touch>,
    /// Whether a solid pushed it against something that would not give, or it is buried too deep to get out. Only then
    /// can it be inside something.
    pub crushed: bool,
}

impl Moved {
    /// The floor, ceiling and walls that there are, in that order, and then a solid that pushed and is none of those.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<> {
        let sides = [self.floor, self.ceiling, self.left, self.right];
        let pushed = self.pushed.filter(|_| !sides.contains(&self.pushed));
        sides.into_iter().chain([pushed]).flatten()
    }
}

/// A surface that was met. Of several that were met together, it is the squarest to the motion, then the one met most widely.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// What it belongs to.
    pub surface: Surface,
    /// The way that it faces, of length 1. Level ground faces `[0.0, -1.0]`.
    pub normal: [f32; 2],
    /// Whether it can be dropped through.
    pub one_way: bool,
}

/// Something that blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Surface {
    /// A tile, or a tile object.
    Tile {
        /// Its layer.
        layer: LayerId,
        /// Its column and row; for an object, those of its position.
        cell: [i32; 2],
        /// The tile, for [`TileMap::tile_data`](crate::TileMap::tile_data).
        tile: Tile,
    },
    /// The [`Solid`] with this id.
    Solid(u64),
}

/// Where a [ray](crate::TileMap::ray) ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RayHit {
    /// How much of its motion it made, from 0 to 1.
    pub fraction: f32,
    /// Where, in pixels.
    pub point: [f32; 2],
    /// What it met. If it started inside that, the normal is zero.
    pub touch: Touch,
}
