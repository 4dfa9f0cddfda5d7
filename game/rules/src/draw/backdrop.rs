//! The sky, and the clouds that pass faster than it does.

use glam::Vec2;
use kumiki_services::Canvas;

use super::layers::SKY;
use crate::media::{Art, Hue};
use crate::units::FIELD;

/// In pixels a second. An hour of any speed here is a whole number of laps, so that nothing jumps
/// when the camera's time wraps.
const SKY_SPEED: f32 = 16.0;
/// The distance after which a cloud comes round again.
const LAP: f32 = 900.0;
/// Each cloud's place at the start, its scale and its speed.
const CLOUDS: [([f32; 2], f32, f32); 6] = [
    ([70.0, 100.0], 1.0, 30.0),
    ([400.0, 380.0], 1.2, 34.0),
    ([250.0, 700.0], 0.9, 28.0),
    ([430.0, 60.0], 1.9, 62.0),
    ([30.0, 470.0], 2.2, 70.0),
    ([300.0, 820.0], 1.7, 54.0),
];

/// Draws one of the skies as it is after `seconds` of flight.
pub fn draw_backdrop(canvas: &mut dyn Canvas, sky: Art, seconds: f32) {
    canvas.set_layer(SKY);
    let seam = (seconds * SKY_SPEED).rem_euclid(FIELD.y);
    for side in [-0.5, 0.5] {
        // A pixel too large, so that no seam shows between the two.
        let centre = Vec2::new(FIELD.x / 2.0, seam + side * FIELD.y);
        canvas.sprite(sky.sprite(centre, 1.0 + 1.0 / FIELD.y));
    }
    for ([x, y], scale, speed) in CLOUDS {
        let y = (y + seconds * speed).rem_euclid(LAP) - (LAP - FIELD.y) / 2.0;
        let tint = Hue::Dust.color().faded(0.13);
        canvas.sprite(Art::Cloud.sprite([x, y], scale).tint(tint));
    }
}
