//! Two copies of a game do anything, on a disk that fails, and are killed at any time.

use kumiki_app::{Driver, Outcome, Screen};
use kumiki_services::Key;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::disk::Disk;
use crate::player::Player;
use crate::walk::{LOSE, State, Walk};

struct Model {
    random: Pcg32,
    disk: Disk,
    copies: [Driver<Walk>; 2],
    /// The furthest tick that has been saved.
    furthest: u64,
    /// What each copy may replace in Continue: what it wrote, and what was there when its player chose.
    may_replace: [Vec<Vec<u8>>; 2],
}

impl Model {
    fn below(&mut self, limit: u32) -> u32 {
        self.random.next_u32() % limit
    }

    fn act(&mut self) {
        let (who, act, amount) = (self.below(2) as usize, self.below(16), self.below(80));
        let before = self.disk.get("continue");
        let game = &mut self.copies[who];
        match act {
            0..=3 => _ = game.walk(amount.into()),
            4 => {
                let paused_at = game.game().state.ticks;
                let ticks = game.run(1).game().state.ticks;
                if game.leave() {
                    // The other copy may have played on from where a paused game was saved.
                    let is_saved = |state: &State| {
                        state.ticks == ticks || (ticks == paused_at && state.ticks > ticks)
                    };
                    assert!(
                        self.disk.states().iter().any(is_saved),
                        "it said that it saved"
                    );
                }
            }
            5 => _ = game.tap(Key::F6),
            6 => _ = game.tap(Key::Escape),
            7 if game.screen() == Screen::Playing && game.focus().is_empty() => {
                game.tap(Key::F1);
                for _ in 0..amount / 8 {
                    game.tap(Key::Comma);
                }
                game.tap(Key::F3).tap(Key::F1);
            }
            8 if amount < 20 && game.screen() == Screen::Playing => _ = game.tap(LOSE).run(120),
            9 => self.disk.set_room((amount < 30).then_some(amount % 3)),
            10 if amount < 30 => {
                *game = self.disk.open();
                self.may_replace[who].clear();
            }
            11 => {
                self.may_replace[who].extend(before.clone());
                game.tap([Key::F9, Key::R][amount as usize % 2]);
            }
            _ => {
                // Any button of whatever screen is up, the first most often.
                for _ in 0..[0, 0, 1, 1, 2, amount % 16][amount as usize % 6] {
                    game.tap(Key::Down);
                }
                if !game
                    .focus()
                    .iter()
                    .any(|text| text == "Options" || text == "Quit")
                {
                    let agrees =
                        |text: &String| !["Resume", "Cancel", "Back"].contains(&text.as_str());
                    if game.focus().iter().any(agrees) {
                        self.may_replace[who].extend(before.clone());
                    }
                    game.tap(Key::Enter);
                }
            }
        }
        if self.disk.get("continue") != before {
            assert!(
                before.is_none_or(|old| self.may_replace[who].contains(&old)),
                "it replaced another's progress unasked"
            );
            self.may_replace[who].extend(self.disk.get("continue"));
        }
        let states = self.disk.states();
        assert!(states.iter().all(|state| state.outcome == Outcome::Playing));
        let furthest = states.iter().map(|state| state.ticks).max().unwrap_or(0);
        assert!(furthest >= self.furthest, "tick {} is lost", self.furthest);
        self.furthest = furthest;
    }

    /// Whether one of the rows under Load gives the furthest progress.
    fn can_be_got_back(&self) -> bool {
        (0..self.disk.states().len()).any(|row| {
            let mut game = self.disk.copy().open();
            game.pick("Load");
            for _ in 0..row {
                game.tap(Key::Down);
            }
            if game.tap(Key::Enter).screen() == Screen::Load {
                game.pick("Load");
            }
            game.game().state.ticks == self.furthest
        })
    }
}

#[test]
fn the_furthest_progress_that_was_saved_can_always_be_got_back() {
    let mut filled = 0;
    for seed in 0..12 {
        println!("seed {seed}");
        let disk = Disk::default();
        let mut model = Model {
            random: Pcg32::new(seed, 0),
            copies: [disk.open(), disk.open()],
            disk,
            furthest: 0,
            may_replace: Default::default(),
        };
        (0..500).for_each(|_| model.act());
        assert!(model.furthest > 0 && model.can_be_got_back());
        filled += u32::from(model.disk.get("earlier-12").is_some());
    }
    assert!(
        filled >= 6,
        "only {filled} runs had to let earlier saves go"
    );
}
