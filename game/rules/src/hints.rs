//! What the explorer is told.

use glam::Vec2;
use kumiki_app::replay::Observation;

use crate::game::Game;
use crate::units::FIELD;

/// The field is open, so only large steps across it make another situation.
const GRAIN: f32 = 48.0;

impl Game {
    /// Gives the explorer its hints.
    pub fn observe(&self, seen: &mut Observation) {
        let seconds = self.campaign().map_or(0, |campaign| campaign.age / 60);
        // A life is worth half a minute, so that it goes back to keep one.
        seen.progress(seconds + 30 * u32::from(self.field.mediator.tally.lives));
        seen.rule(
            "nothing is dropped for want of room",
            self.stats().overflows == 0,
        );

        seen.grain(GRAIN);
        seen.walls([[0.0; 2], FIELD.into()], |_, _| false);
        if let Some(at) = self.field.player_on_field() {
            seen.place(at);
            let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmple(FIELD).all();
            seen.rule("the ship stays on the field", is_inside);
        }
    }
}
