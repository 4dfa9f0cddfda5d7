//! The real mediator, which both programs use.

mod scoreboard;

use breakout_rules::{HasScore, Score};
use kumiki_collide::Grid;
use kumiki_services::{Collision, HasCollision, HasInput, Input};

pub use crate::scoreboard::Scoreboard;

pub struct Mediator<I> {
    pub input: I,
    pub collision: Grid,
    pub score: Scoreboard,
}

impl<I: Input> HasInput for Mediator<I> {
    fn input(&mut self) -> &mut dyn Input {
        &mut self.input
    }
}

impl<I> HasCollision for Mediator<I> {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.collision
    }
}

impl<I> HasScore for Mediator<I> {
    fn score(&mut self) -> &mut dyn Score {
        &mut self.score
    }
}
