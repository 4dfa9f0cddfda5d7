//! Seeded random numbers.

use std::ops::Range;

use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// Random numbers that are the same on every platform, and are saved and rewound with the game.
///
/// ```
/// let mut random = kumiki_app::Random::new(7);
/// assert!((2.0..3.0).contains(&random.between(2.0..3.0)));
/// assert!(random.below(6) < 6);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The numbers that follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number spread evenly over `range`.
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * unit
    }

    /// A whole number from 0 up to, but not including, `count`. It is 0 if `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u32
    }

    /// A direction of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0..std::f32::consts::TAU))
    }

    /// One of some items, each as likely as its weight. `None` if nothing has any weight.
    ///
    /// ```
    /// let loot = [("coin", 9), ("crown", 1), ("dust", 0)];
    /// let (name, _) = kumiki_app::Random::new(7).pick(&loot, |item| item.1).unwrap();
    /// assert_ne!(*name, "dust");
    /// ```
    pub fn pick<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        let total: u64 = items.iter().map(|item| u64::from(weight(item))).sum();
        let drawn = ((u128::from(self.0.next_u64()) * u128::from(total)) >> 64) as u64;
        let mut so_far = 0;
        items.iter().find(|item| {
            so_far += u64::from(weight(item));
            drawn < so_far
        })
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0..1.0) < probability
    }
}
