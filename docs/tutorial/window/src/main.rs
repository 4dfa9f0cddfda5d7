//! The breakout in a window. `--screenshot FILE` runs 600 ticks, saves a PNG and exits.

mod scoreboard;

use breakout_rules::{HasScore, STEER, Score};
use kumiki_actor::Actors;
use kumiki_collide::Grid;
use kumiki_macroquad::{Config, Controls, Draw, Error, Game, Key, Tick};
use kumiki_services::{Collision, HasCollision, HasInput, Input};

use crate::scoreboard::Scoreboard;

struct Mediator {
    input: Controls,
    collision: Grid,
    score: Scoreboard,
}

impl HasInput for Mediator {
    fn input(&mut self) -> &mut dyn Input {
        &mut self.input
    }
}

impl HasCollision for Mediator {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.collision
    }
}

impl HasScore for Mediator {
    fn score(&mut self) -> &mut dyn Score {
        &mut self.score
    }
}

struct Breakout {
    actors: Actors<Mediator>,
    mediator: Mediator,
}

impl Game for Breakout {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        breakout_rules::tick(&mut self.actors, &mut self.mediator, cx.frame);
        self.mediator.score.tick();
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        breakout_rules::draw(&self.actors, cx.canvas);
        self.mediator.score.draw(cx);
    }
}

fn main() -> Result<(), Error> {
    let mut config = Config::new("breakout", [480, 640]);
    let mut arguments = std::env::args_os().skip(1);
    match (arguments.next(), arguments.next()) {
        (None, _) => {}
        (Some(flag), Some(path)) if flag == "--screenshot" => {
            config = config.screenshot_after(600, path);
        }
        _ => return Err(Error::Game("usage: breakout [--screenshot FILE]".into())),
    }
    kumiki_macroquad::run(config, |setup| {
        setup.input.bind_axis(STEER, &[Key::Left], &[Key::Right]);
        let mut mediator = Mediator {
            input: setup.input.clone(),
            collision: Grid::with_capacity(64),
            score: Scoreboard::new(),
        };
        let actors = breakout_rules::start(&mut mediator)?;
        Ok(Breakout { actors, mediator })
    })
}
