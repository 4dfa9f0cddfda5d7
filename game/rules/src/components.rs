//! The components that several features, the loading or the drawing have in common. A component that only one
//! feature needs is private to it.
//!
//! Some fields belong to the running game. The feature that registers a component keeps those from designers.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;
use kumiki_level::{Path, PrefabName};
use serde::{Deserialize, Serialize};

use crate::media::Art;
use crate::units::{FASTEST, LONGEST};

/// Where an actor's centre is, in map pixels. Every actor has one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) now: Vec2,
    pub(crate) before: Vec2,
}

impl Position {
    pub(crate) fn at(point: Vec2) -> Self {
        Self {
            now: point,
            before: point,
        }
    }

    /// How far it moved in this tick.
    pub(crate) fn step(&self) -> Vec2 {
        self.now - self.before
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}, moving {:.2}", self.now, self.step())
    }
}

/// Where an actor came from. Every actor has one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) name: Arc<str>,
    pub(crate) prefab: PrefabName,
    /// The object of the level that it was, if it was one.
    pub(crate) object: Option<ObjectKey>,
}

/// Names an object through edits of its level: its id, and how many before it have the same id.
pub(crate) type ObjectKey = (u32, u32);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Look {
    pub(crate) image: Art,
    #[serde(default)]
    pub(crate) spin: f32,
    #[serde(default)]
    pub(crate) faces_motion: bool,
    /// The tick at which the flash of its latest hit ends.
    #[serde(default)]
    pub(crate) lit_until: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Player,
    /// Must be gone before the stage is won.
    Enemy,
    Obstacle,
    Pickup,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) side: Side,
    pub(crate) radius: f32,
    #[serde(default)]
    pub(crate) jostles: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Health {
    pub(crate) max: u32,
    #[serde(default)]
    pub(crate) lost: u32,
}

impl Health {
    pub(crate) fn share_left(&self) -> f32 {
        self.max.saturating_sub(self.lost) as f32 / self.max as f32
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FollowPath {
    pub(crate) path: Option<Path>,
    pub(crate) speed: f32,
    /// Counted, not summed as a distance, so that rounding errors cannot add up.
    pub(crate) ticks: u32,
}

impl Default for FollowPath {
    fn default() -> Self {
        Self {
            path: None,
            speed: 60.0,
            ticks: 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pattern {
    Aimed,
    Fan,
    Spiral,
}

/// A kind of bullet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shot {
    Orb,
    Needle,
    Star,
    /// The player's.
    Bolt,
}

impl Shot {
    pub(crate) fn is_hostile(self) -> bool {
        self != Self::Bolt
    }

    /// Hostile bullets are smaller than they look, so that a near miss is a miss.
    pub(crate) fn radius(self) -> f32 {
        match self {
            Self::Orb | Self::Star | Self::Bolt => 4.0,
            Self::Needle => 3.0,
        }
    }

    pub(crate) fn art(self) -> Art {
        match self {
            Self::Orb => Art::ShotOrb,
            Self::Needle => Art::ShotNeedle,
            Self::Star => Art::ShotStar,
            Self::Bolt => Art::ShotPlayer,
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gun {
    pub(crate) pattern: Pattern,
    pub(crate) shot: Shot,
    pub(crate) every: f32,
    pub(crate) delay: f32,
    pub(crate) count: u8,
    pub(crate) arc: f32,
    pub(crate) turn: f32,
    pub(crate) speed: f32,
    /// How far a spiral has turned, in degrees.
    pub(crate) angle: f32,
    pub(crate) timer: Option<kumiki_actor::Timer>,
}

impl Gun {
    /// What a designer may give each field: its name in `gun`, its name in `boss`, and its range.
    pub(crate) const RANGES: [(&str, &str, RangeInclusive<f64>); 6] = [
        ("every", "phases.gun.every", 0.0..=LONGEST),
        ("delay", "phases.gun.delay", 0.0..=LONGEST),
        ("count", "phases.gun.count", 1.0..=128.0),
        ("arc", "phases.gun.arc", 0.0..=360.0),
        ("turn", "phases.gun.turn", -360.0..=360.0),
        ("speed", "phases.gun.speed", 1.0..=FASTEST),
    ];
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            pattern: Pattern::Aimed,
            shot: Shot::Orb,
            every: 1.5,
            delay: 1.0,
            count: 1,
            arc: 60.0,
            turn: 15.0,
            speed: 150.0,
            angle: 0.0,
            timer: None,
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Boss {
    pub(crate) phases: Arc<[BossPhase]>,
    /// How many of them have begun.
    pub(crate) begun: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BossPhase {
    pub(crate) below: f32,
    pub(crate) gun: Gun,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Launcher {
    pub(crate) prefab: PrefabName,
    pub(crate) every: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Drops {
    pub(crate) prefab: PrefabName,
    #[serde(default = "one")]
    pub(crate) count: u8,
    #[serde(default)]
    pub(crate) speed: f32,
}

fn one() -> u8 {
    1
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub(crate) list: Arc<[Socket]>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Socket {
    pub(crate) prefab: PrefabName,
    pub(crate) x: f32,
    pub(crate) y: f32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    #[serde(default)]
    pub(crate) host: Option<kumiki_actor::Actor>,
    #[serde(default)]
    pub(crate) offset: Vec2,
    /// Where its host wants it in this tick.
    #[serde(default)]
    pub(crate) place: Vec2,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pilot {
    pub(crate) speed: f32,
    pub(crate) focus_speed: f32,
    pub(crate) lives: u8,
    pub(crate) bombs: u8,
    #[serde(default)]
    pub(crate) focusing: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Cannon {
    pub(crate) every: f32,
    pub(crate) speed: f32,
    pub(crate) damage: u16,
    /// The ticks until it can fire again.
    #[serde(default)]
    pub(crate) cooling: u32,
}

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

/// Lets an actor take gifts, and remembers those that will wear off.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Collector {
    #[serde(default)]
    pub(crate) terms: [Option<Term>; Gift::PLUG_INS.len()],
}

/// How long a gift lasts, in ticks.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Term {
    pub(crate) length: u32,
    pub(crate) ends: u64,
    pub(crate) timer: Option<kumiki_actor::Timer>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Shield {
    pub(crate) points: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Spread {
    pub(crate) angle: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Haste {
    pub(crate) factor: f32,
}

/// Takes no damage before this tick.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Invulnerable {
    pub(crate) until: u64,
}
