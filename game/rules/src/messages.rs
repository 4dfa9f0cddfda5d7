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
#[derive(Debug, Serialize)]
pub(crate) struct Move;

/// Asks how fast an actor can fly, in pixels a tick.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Pace {
    pub(crate) speed: f32,
    pub(crate) focus_speed: f32,
}

/// This tick's input, for the player.
#[derive(Debug, Serialize)]
pub(crate) struct Steer {
    pub(crate) controls: Controls,
    pub(crate) pace: Pace,
}

/// The actor's body touches the sender's.
#[derive(Debug, Serialize)]
pub(crate) struct Touch {
    /// The sender's side.
    pub(crate) side: Side,
    /// Points away from the sender.
    pub(crate) normal: Vec2,
}

#[derive(Debug, Serialize)]
pub(crate) struct Damage {
    pub(crate) points: u32,
}

/// A bomb has gone off.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Blast {
    pub(crate) points: u32,
}

/// The actor meets a violent end. One that only leaves the field is despawned without this.
#[derive(Debug, Serialize)]
pub(crate) struct Destroyed;

/// Adds to the actor's drift, in pixels a second.
#[derive(Debug, Serialize)]
pub(crate) struct Push(pub(crate) Vec2);

/// Gives the actor another gun.
#[derive(Debug, Serialize)]
pub(crate) struct Rearm(pub(crate) Gun);

/// Asks an actor outside the view whether it has a reason to stay.
#[derive(Debug, Serialize)]
pub(crate) struct Linger(pub(crate) bool);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gift {
    Shield,
    Spread,
    Speed,
    Bomb,
    Life,
}

impl Gift {
    /// Those that plug a component in, in the order of a collector's terms.
    pub(crate) const PLUG_INS: [Self; 3] = [Self::Shield, Self::Spread, Self::Speed];
}
