//! One tick's input. It is all that the rules learn of the outside, so it is all that a recording
//! has to keep.

use glam::Vec2;
use kumiki_services::{Action, Axis, Input};
use serde::Serialize;

/// What the player asks for in one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Controls {
    /// Left (-1) or right (1).
    pub x: i8,
    /// Up (-1) or down (1).
    pub y: i8,
    /// Fire the cannon.
    pub fire: bool,
    /// Move slowly, and show the hit point.
    pub focus: bool,
    /// Drop a bomb.
    pub bomb: bool,
    /// Start again from the first stage.
    pub restart: bool,
}

impl Controls {
    /// Steers left and right.
    pub const X: Axis = Axis(0);
    /// Steers up and down.
    pub const Y: Axis = Axis(1);
    /// Fires while held.
    pub const FIRE: Action = Action(0);
    /// Focuses while held.
    pub const FOCUS: Action = Action(1);
    /// Drops one bomb a press.
    pub const BOMB: Action = Action(2);

    /// Reads the axes and actions above. When to restart is the caller's choice.
    pub fn read(input: &dyn Input) -> Self {
        Self {
            x: input.axis(Self::X).round() as i8,
            y: input.axis(Self::Y).round() as i8,
            fire: input.held(Self::FIRE) || input.pressed(Self::FIRE),
            focus: input.held(Self::FOCUS),
            bomb: input.pressed(Self::BOMB),
            restart: false,
        }
    }

    /// Where it steers, at the same speed in all eight directions.
    pub fn direction(self) -> Vec2 {
        Vec2::new(self.x.signum().into(), self.y.signum().into()).normalize_or_zero()
    }

    /// From the lowest bit: left, right, up, down, fire, focus, bomb, restart.
    pub fn to_bits(self) -> u8 {
        let steering = [self.x < 0, self.x > 0, self.y < 0, self.y > 0];
        let buttons = [self.fire, self.focus, self.bomb, self.restart];
        let bits = steering.into_iter().chain(buttons).rev();
        bits.fold(0, |byte, bit| byte << 1 | u8::from(bit))
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u8) -> Self {
        let bit = |index: u8| bits >> index & 1 == 1;
        Self {
            x: i8::from(bit(1)) - i8::from(bit(0)),
            y: i8::from(bit(3)) - i8::from(bit(2)),
            fire: bit(4),
            focus: bit(5),
            bomb: bit(6),
            restart: bit(7),
        }
    }
}
