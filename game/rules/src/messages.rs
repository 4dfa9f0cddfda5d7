//! The messages that pass between features, and the stages that order their handlers. A message
//! that a feature only sends to itself is private to it.

use glam::Vec2;
use kumiki_actor::Stage;
use serde::{Deserialize, Serialize};

use crate::components::{Gun, Side};
use crate::controls::Controls;

/// Look around, and fill in the message.
pub(crate) const PREPARE: Stage = Stage::new("prepare");
/// Stop the message altogether.
pub(crate) const GUARD: Stage = Stage::new("guard");
/// Weaken or strengthen it.
pub(crate) const MODIFY: Stage = Stage::new("modify");
/// Do what it says.
pub(crate) const APPLY: Stage = Stage::new("apply");
/// Act on the result.
pub(crate) const REACT: Stage = Stage::new("react");
/// Have the last word.
pub(crate) const FINISH: Stage = Stage::new("finish");

pub(crate) const STAGES: [Stage; 6] = [PREPARE, GUARD, MODIFY, APPLY, REACT, FINISH];

/// Swept over all actors once a tick.
#[derive(Debug)]
pub(crate) struct Move;

/// Asks how fast an actor can fly, in pixels a tick.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    pub(crate) speed: f32,
    pub(crate) focus_speed: f32,
}

/// This tick's input, for the player.
#[derive(Debug)]
pub(crate) struct Steer {
    pub(crate) controls: Controls,
    pub(crate) pace: Pace,
}

/// The actor's body touches the sender's.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Touch {
    /// The sender's side.
    pub(crate) side: Side,
    /// Points away from the sender.
    pub(crate) normal: Vec2,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Damage {
    pub(crate) points: u32,
}

/// A bomb has gone off.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Blast {
    pub(crate) points: u32,
}

/// The actor meets a violent end. One that only leaves the field is despawned without this.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Destroyed;

/// Adds to the actor's drift, in pixels a second.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Push(pub(crate) Vec2);

/// Gives the actor another gun.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rearm(pub(crate) Gun);

/// Asks an actor outside the view whether it has a reason to stay.
#[derive(Debug)]
pub(crate) struct Linger(pub(crate) bool);
