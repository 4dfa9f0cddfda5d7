//! A box that moves against the tiles, and touches others.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::place::Place;

/// An upright box that moves by its velocity, is stopped by tiles and solid bodies, and sends
/// [`Touch`](crate::Touch) and [`Bump`](crate::Bump).
///
/// Lengths are in pixels and times in seconds. With no gravity it is seen from above, and slides along
/// any wall.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// Its width and height. If nothing sets them, they are those of its object in Tiled.
    pub size: Vec2,
    /// Which point of the box its [`Place`] is.
    pub anchor: Anchor,
    /// Its speed to the right and downwards.
    pub velocity: Vec2,
    /// The downward speed that it gains in a second.
    pub gravity: f32,
    /// The greatest speed that gravity gives it.
    pub max_fall: f32,
    /// The part of its speed that the ground takes in each tick, from 0 to 1.
    pub friction: f32,
    /// The part of its speed that it keeps as it rebounds, from 0 to 1.
    pub bounce: f32,
    /// The highest ledge that it walks up.
    pub step: f32,
    /// How it stops other bodies.
    pub solid: Solidity,
    /// Whether it passes through tiles and solid bodies.
    pub ghost: bool,
    /// While this is set, it falls through one-way platforms.
    pub drop_through: bool,
    /// While this is set, it does not move, stop anything or touch anything.
    pub disabled: bool,
    /// What it is, one bit for each kind. It starts at 1.
    pub layers: u32,
    /// The layers that it looks for. Two bodies touch if either looks for the other. It starts at 1.
    pub mask: u32,
    /// Whether it ended its last move standing on something.
    pub on_floor: bool,
    /// Whether a wall on its left or right stopped its last move.
    pub at_wall: bool,
    /// Whether a solid body has pushed it against something that would not give.
    pub crushed: bool,
    /// Whether it has ever had a velocity. Until then it stays where it was put, even inside a wall.
    pub has_moved: bool,
}

impl Body {
    /// The fields that only play may set.
    pub(crate) const RESULTS: [&str; 4] = ["on_floor", "at_wall", "crushed", "has_moved"];

    /// The middle of the box.
    pub fn center(&self, place: &Place) -> Vec2 {
        place.at - self.anchor.offset(self.size)
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            size: Vec2::ZERO,
            anchor: Anchor::Center,
            velocity: Vec2::ZERO,
            gravity: 0.0,
            max_fall: 600.0,
            friction: 0.0,
            bounce: 0.0,
            step: 0.0,
            solid: Solidity::No,
            ghost: false,
            drop_through: false,
            disabled: false,
            layers: 1,
            mask: 1,
            on_floor: false,
            at_wall: false,
            crushed: false,
            has_moved: false,
        }
    }
}

/// The point by which a [`Body`] is placed. Its object in Tiled and its [`Look`](crate::Look) are placed
/// by the same point, so that the three line up there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    /// The middle.
    #[default]
    Center,
    /// The middle of the bottom edge, for whatever stands on the ground.
    Feet,
}

impl Anchor {
    /// From the middle of a box to this point of it.
    pub(crate) fn offset(self, size: Vec2) -> Vec2 {
        match self {
            Self::Center => Vec2::ZERO,
            Self::Feet => vec2(0.0, size.y / 2.0),
        }
    }
}

/// How a [`Body`] stops others. One that moves also carries and pushes them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solidity {
    /// They pass through it.
    #[default]
    No,
    /// They can stand on it, and pass through its sides and from below.
    Top,
    /// It stops them on every side.
    All,
}
