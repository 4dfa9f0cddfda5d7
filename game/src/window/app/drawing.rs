//! One frame: the screen that is up, and all that lies over it.

use kumiki_macroquad::{Device, Draw};
use kumiki_rules::TICKS_PER_SECOND;

use super::state::{App, Screen};
use crate::session::Player;
use crate::window::{figures, screens, touch};

impl App {
    pub(super) fn draw_screen(&mut self, cx: &mut Draw<'_>) {
        let stats = cx.window.stats();
        self.frames.frames += 1;
        self.frames.allocations += stats.allocations;
        self.frames.macroquad_allocations += stats.macroquad_allocations;

        let (game, best) = (&self.session.lantern.game, self.high_score.best);
        let device = self.input.last_device();
        if let Screen::Title(ticks) = self.screen {
            let seconds = (ticks as f32 + cx.alpha) / TICKS_PER_SECOND as f32;
            screens::title(cx.canvas, cx.frame, seconds, (best, self.has_save), device);
        } else {
            let alpha = if self.moving {
                self.inspector.alpha(cx.alpha)
            } else {
                1.0
            };
            game.draw(cx.canvas, cx.frame, alpha);
            if self.inspector.is_open() {
                game.draw_guides(cx.canvas, alpha, None);
            }
            if let Some(card) = self.card() {
                screens::card(cx.canvas, cx.frame, card, game.score(), best, device);
            } else if device == Device::Touch {
                touch::draw(cx.canvas, &self.input);
            }
        }
        screens::tag(cx.canvas, self.mode());
        if let Some(notice) = &self.notice {
            notice.draw(cx.canvas);
        }
        figures::note(&mut self.inspector, &mut self.session.lantern, stats);
        self.inspector
            .draw(cx.canvas, &self.session.lantern, &self.session.history);
    }

    fn mode(&self) -> &'static str {
        match (self.session.player, self.jukebox.is_muted()) {
            (Player::Bot, _) => "AUTOPLAY",
            (Player::Recording, _) => "REPLAY   Q leave",
            (Player::Keys, true) => "MUTED",
            (Player::Keys, false) => "",
        }
    }
}
