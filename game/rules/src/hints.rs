//! What the explorer is told.

use glam::Vec2;
use kumiki_app::replay::Observation;

use crate::components::Health;
use crate::game::Game;
use crate::units::FIELD;

/// The field is open, so only large steps across it make another situation.
const GRAIN: f32 = 48.0;

impl Game {
    /// Gives the explorer its hints.
    pub fn observe(&self, seen: &mut Observation) {
        // A life is worth a long way, so that it goes back to keep one.
        seen.progress(10 * i64::from(self.field.mediator.tally.lives) - self.left_to_do());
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

    /// It falls as the stage scrolls, then as the boss is worn down, and then as the next stage nears.
    /// Time alone will not do, since a ship can dodge a boss for ever.
    fn left_to_do(&self) -> i64 {
        if let Some(ticks) = self.campaign().and_then(|campaign| campaign.interval) {
            return i64::from(ticks / 30);
        }
        let above = self.field.mediator.scene.view.corner.y;
        if above > 0.0 {
            return 10_000 + (above / GRAIN) as i64;
        }
        let mut health = 0;
        self.field
            .actors
            .each::<&Health>(|it| health += i64::from(it.max.saturating_sub(it.lost)));
        100 + health / 10
    }
}
