//! Shaking the picture.

use glam::Vec2;

/// The part of its strength that a shake keeps in each tick.
const KEPT: f32 = 0.86;
/// The turn from one jolt to the next, in radians, which never repeats a direction.
const TURN: f32 = 2.4;

/// A shake that dies away. Only drawing should read it, so leave it out of saves and hashes.
///
/// ```
/// let mut shake = kumiki_app::Shake::default();
/// shake.start(4.0);
/// assert_eq!(shake.offset().length(), 4.0);
/// (0..30).for_each(|_| shake.tick());
/// assert_eq!(shake.offset().length(), 0.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Shake {
    pixels: f32,
    ticks: u8,
}

impl Shake {
    /// Shakes by so many pixels, unless it is shaking harder.
    pub fn start(&mut self, pixels: f32) {
        if pixels.is_finite() {
            self.pixels = self.pixels.max(pixels);
        }
    }

    /// Lets a tick pass.
    pub fn tick(&mut self) {
        self.pixels *= KEPT;
        self.ticks = self.ticks.wrapping_add(1);
        if self.pixels < 0.25 {
            *self = Self::default();
        }
    }

    /// What to add to the camera's position.
    pub fn offset(&self) -> Vec2 {
        Vec2::from_angle(TURN * f32::from(self.ticks)) * self.pixels
    }
}
