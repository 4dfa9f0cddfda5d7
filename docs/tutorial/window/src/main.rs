//! The breakout in a window. `--screenshot FILE` runs 600 ticks, saves a PNG and exits.

use breakout::{Mediator, Scoreboard};
use breakout_rules::STEER;
use kumiki_actor::Actors;
use kumiki_collide::Grid;
use kumiki_macroquad::{Config, Controls, Draw, Error, Game, Key, Tick};

struct Breakout {
    actors: Actors<Mediator<Controls>>,
    mediator: Mediator<Controls>,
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
            score: Scoreboard::default(),
        };
        let actors = breakout_rules::start(&mut mediator)?;
        Ok(Breakout { actors, mediator })
    })
}
