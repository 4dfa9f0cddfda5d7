//! How an actor is drawn and lit, and how the camera follows it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ready::name::Name;

/// An animation from a sheet, drawn at the actor's [`Place`](crate::Place).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    /// An Aseprite file, its JSON sheet, or a plain image. With none, the actor's
    /// [`Body`](crate::Body) is drawn as a box.
    pub sheet: Name,
    /// One of the sheet's tags. With none, all its frames loop.
    pub animation: Name,
    /// The ticks for which the animation has played.
    pub age: u32,
    /// Whether it is mirrored left to right.
    pub flipped: bool,
    /// Radians, clockwise.
    pub rotation: f32,
    /// Multiplies its colours, as `0xRRGGBB`.
    pub tint: u32,
    /// From 0 for unseen, to 1.
    pub opacity: f32,
    /// The ticks left for which it is drawn all white.
    pub flash: u8,
    /// Looks are sorted by where they stand, the lowest on the screen in front. This is added first.
    pub depth: f32,
}

impl Look {
    /// Starts an animation, unless it is the one that is playing.
    pub fn play(&mut self, animation: impl Into<Name>) {
        let animation = animation.into();
        if animation != self.animation {
            self.animation = animation;
            self.age = 0;
        }
    }

    /// Faces left if `x` is negative and right if it is positive, for art that is drawn facing right.
    pub fn face(&mut self, x: f32) {
        if x != 0.0 {
            self.flipped = x < 0.0;
        }
    }

    /// -1 if it faces left, and 1 if it faces right.
    pub fn facing(&self) -> f32 {
        if self.flipped { -1.0 } else { 1.0 }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sheet: Name::default(),
            animation: Name::default(),
            age: 0,
            flipped: false,
            rotation: 0.0,
            tint: 0xff_ff_ff,
            opacity: 1.0,
            flash: 0,
            depth: 0.0,
        }
    }
}

/// Makes the camera follow this actor. With several it keeps between them, and with none it shows the
/// middle of the room. It never shows what lies outside the room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraTarget {
    /// From the actor to the middle of the picture.
    pub offset: Vec2,
    /// The offset when this tick began.
    pub offset_was: Vec2,
}

/// A round light at the actor's [`Place`](crate::Place).
///
/// A room is dark if its map has a colour property `light`, which is all the light that there is but for these. In any
/// other room, this is a faint halo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Glow {
    /// Where it has faded to nothing.
    pub radius: f32,
    /// Its colour in the middle, as `0xRRGGBB`.
    pub color: u32,
    /// The part of its radius by which it wavers, from 0 to 1.
    pub flicker: f32,
    /// From the actor to its middle.
    pub offset: Vec2,
}

impl Default for Glow {
    fn default() -> Self {
        Self {
            radius: 48.0,
            color: 0xff_d0_90,
            flicker: 0.0,
            offset: Vec2::ZERO,
        }
    }
}
