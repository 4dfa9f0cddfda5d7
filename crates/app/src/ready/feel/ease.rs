//! Curves from 0 to 1.

use serde::{Deserialize, Serialize};

/// How something gets from 0 to 1. Each gives the same bits on every platform.
///
/// ```
/// use kumiki_app::Ease;
/// assert_eq!([0.0, 0.5, 1.0, 7.0].map(|time| Ease::Out.at(time)), [0.0, 0.75, 1.0, 1.0]);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Speeds up from rest.
    In,
    /// Slows to rest.
    Out,
    /// Speeds up, and slows again.
    InOut,
    /// Goes a tenth too far, and comes back.
    Overshoot,
    /// Falls, and rebounds twice.
    Bounce,
}

impl Ease {
    /// How far it has come at a `time` from 0 to 1. Before and after that, it rests.
    pub fn at(self, time: f32) -> f32 {
        let time = time.clamp(0.0, 1.0);
        let left = 1.0 - time;
        // A parabola that leaves 1 and is back there, as gravity would have it.
        let hop = |start: f32, end: f32| 1.0 - 6.25 * (time - start) * (end - time);
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Overshoot => 1.0 + left * left * (2.7 * time - 1.0),
            Self::Bounce if time < 0.4 => 6.25 * time * time,
            Self::Bounce if time < 0.8 => hop(0.4, 0.8),
            Self::Bounce => hop(0.8, 1.0),
        }
    }
}
