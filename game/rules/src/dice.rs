//! Seeded randomness.

use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::units::turned;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        let unit = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        low + (high - low) * unit
    }

    pub(crate) fn direction(&mut self) -> Vec2 {
        turned(Vec2::X, self.between(0.0, 360.0))
    }

    /// A point between the origin and `size`.
    pub(crate) fn point(&mut self, size: Vec2) -> Vec2 {
        Vec2::new(self.between(0.0, size.x), self.between(0.0, size.y))
    }
}
