//! The game as the runner sees it.

use kumiki::{Draw, Fields, Outcome, Playable, Screen, Sounds};
use kumiki_inspect::Inspector;
use kumiki_level::Prefabs;
use kumiki_replay::{Error, GameError, Observation, Recording};
use kumiki_rules::Controls;
use kumiki_services::{Input, Storage};

use crate::data::Data;
use crate::high_score::HighScore;
use crate::lantern::Lantern;
use crate::{bot, examine, format_1, report};

impl Playable for Lantern {
    type Data = Data;
    type Profile = HighScore;

    fn new(data: &Data, seed: u64) -> Result<Self, GameError> {
        Self::of(data, seed)
    }

    fn carry_over(&mut self, old: &Self) -> Result<(), GameError> {
        self.game.resume(&old.game);
        self.tick_times.clone_from(&old.tick_times);
        Ok(())
    }

    fn input(&mut self, players: &[&dyn Input]) -> u8 {
        Controls::read(players[0]).to_bits()
    }

    fn draw(&self, cx: &mut Draw<'_>, _: &HighScore) {
        if cx.screen != Screen::Title {
            self.game.draw(cx.canvas, cx.frame, cx.alpha);
        }
        if cx.inspecting {
            self.game.draw_guides(cx.canvas, cx.alpha, None);
        }
    }

    fn most_drawn(&self) -> usize {
        self.game.most_drawn()
    }

    fn sounds(&self) -> &Sounds {
        self.game.sounds()
    }

    fn room(&self) -> &str {
        self.game.stage_title()
    }

    fn music(&self) -> Option<&str> {
        Some("music")
    }

    fn outcome(&self) -> Outcome {
        match self.game.outcome() {
            kumiki_rules::Outcome::Playing => Outcome::Playing,
            kumiki_rules::Outcome::Won => Outcome::Won,
            kumiki_rules::Outcome::Lost => Outcome::Lost,
        }
    }

    fn update_profile(&self, high: &mut HighScore) {
        if self.is_fair {
            high.offer(self.game.score());
        }
    }

    fn import_profile(storage: &mut dyn Storage, high: &mut HighScore) {
        high.import(storage);
    }

    fn mark_assisted(&mut self) {
        self.is_fair = false;
    }

    fn parse_recording(bytes: &[u8]) -> Result<Recording, GameError> {
        match Recording::parse(bytes) {
            Err(Error::Format(1)) => Ok(format_1::parse(bytes)?),
            read => Ok(read?),
        }
    }

    fn autoplay(&self) -> Option<u8> {
        Some(bot::play(&self.game, &self.frame).to_bits())
    }

    fn observe(&self, seen: &mut Observation) {
        self.game.observe(seen);
    }

    fn report(&self, fields: &mut Fields) {
        report::add_fields(self, fields);
    }

    fn note_figures(&mut self, inspector: &mut Inspector) {
        report::note_figures(self, inspector);
    }

    fn check(_: &Data) -> Vec<String> {
        examine::check_wiring()
    }

    fn prefabs(data: &Data) -> Option<&Prefabs> {
        Some(&data.prefabs)
    }
}
