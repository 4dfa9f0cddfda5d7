//! Designers think in seconds and degrees, and the rules in ticks and vectors.

use glam::Vec2;

/// The field's size in pixels.
pub const FIELD: Vec2 = Vec2::new(480.0, 640.0);

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The longest time that a designer may give, in seconds.
pub(crate) const LONGEST: f64 = 3600.0;
/// The highest speed that a designer may give, in pixels or degrees a second.
pub(crate) const FASTEST: f64 = 100_000.0;

/// How near the ship's centre can come to the field's edge.
pub(crate) const EDGE: f32 = 14.0;

/// The nearest whole number of ticks, and at least one.
pub(crate) fn ticks(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1)
}

/// A rate per second as a rate per tick.
pub(crate) fn per_tick(per_second: f32) -> f32 {
    per_second / TICKS_PER_SECOND as f32
}

/// How far something goes in so many ticks at `speed` pixels a second.
pub(crate) fn covered(speed: f32, ticks: u32) -> f64 {
    f64::from(speed) * f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// `direction` turned clockwise on the screen. Platforms differ in their sines; libm does not.
pub(crate) fn turned(direction: Vec2, degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin).rotate(direction)
}

/// A wave from -1 to 1 that starts at 0 and repeats every `period` ticks.
pub(crate) fn wave(tick: u64, period: u32) -> f32 {
    turned(
        Vec2::X,
        (tick % u64::from(period)) as f32 * 360.0 / period as f32,
    )
    .y
}
