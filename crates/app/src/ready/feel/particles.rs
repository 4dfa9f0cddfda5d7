//! A spray of squares. None is stored: where each is follows from a seed and the spray's age.

use glam::{FloatExt, Vec2};
use kumiki_services::{Canvas, Color};
use serde::Deserialize;

use super::ease::Ease;
use crate::ready::numbers;
use crate::ready::random::Random;
use crate::ready::stock::TICK;

/// Each particle draws a value from between the two of a pair.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Particles {
    count: u8,
    /// Those that each passes through in its life.
    colors: Vec<u32>,
    /// In ticks.
    life: [u8; 2],
    /// In pixels a second, at first. It slows to rest.
    #[serde(deserialize_with = "numbers::finite_pair")]
    speed: [f32; 2],
    /// The degrees over which they fan out.
    #[serde(deserialize_with = "numbers::not_negative")]
    spread: f32,
    /// How far from the middle each may start.
    #[serde(deserialize_with = "numbers::not_negative")]
    radius: f32,
    #[serde(deserialize_with = "numbers::finite")]
    gravity: f32,
    /// The side of each at first. It shrinks to one pixel.
    #[serde(deserialize_with = "numbers::positive")]
    size: f32,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            count: 8,
            colors: vec![0xff_ff_ff],
            life: [12, 24],
            speed: [40.0, 100.0],
            spread: 360.0,
            radius: 0.0,
            gravity: 0.0,
            size: 2.0,
        }
    }
}

impl Particles {
    /// `age` is in ticks, and `heading` in radians.
    pub(super) fn draw(
        &self,
        canvas: &mut dyn Canvas,
        (at, heading): (Vec2, f32),
        age: f32,
        random: &mut Random,
    ) {
        for index in 0..self.count {
            let [life, speed] = [self.life.map(f32::from), self.speed]
                .map(|[least, most]| random.between(least..most));
            // Each has its own slice of the fan, so that a few do not bunch.
            let slice = (f32::from(index) + random.between(0.0..1.0)) / f32::from(self.count);
            let start = random.direction() * random.between(0.0..self.radius);
            let spent = age / life.max(1.0);
            let Some(&color) = self.colors.get((spent * self.colors.len() as f32) as usize) else {
                continue;
            };

            let direction = Vec2::from_angle(heading + (slice - 0.5) * self.spread.to_radians());
            let flown = direction * speed * life * TICK * Ease::Out.at(spent) / 2.0;
            let fallen = Vec2::Y * self.gravity * (age * TICK) * (age * TICK) / 2.0;
            let side = self.size.lerp(1.0, spent).round();
            let corner = (at + start + flown + fallen - side / 2.0).round();
            canvas.rect((corner + side / 2.0).into(), [side; 2], Color::hex(color));
        }
    }
}
