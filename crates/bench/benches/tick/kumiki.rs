//! The rules on the core crates alone, with a mediator and a tick of their own.

use kumiki_actor::{Actors, Limits, Wiring};
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_services::{Collision, HasCollision};

use crate::rules::{self, HasState, State};
use crate::scene::{ACTORS, Checksum, Game};

struct Move;

struct Mediator {
    grid: Grid,
    state: State,
}

impl HasCollision for Mediator {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.grid
    }
}

impl HasState for Mediator {
    fn state(&mut self) -> &mut State {
        &mut self.state
    }
}

pub(crate) struct Kumiki {
    actors: Actors<Mediator>,
    frame: Frame,
    game: Mediator,
}

impl Game for Kumiki {
    const NAME: &str = "kumiki";

    fn new() -> Self {
        let mut wiring = Wiring::new();
        rules::register::<Move, _>(&mut wiring);
        // A replacement is asked for while the actor that it replaces is still dying.
        let actors = wiring.build(Limits::new(ACTORS as usize + 1));
        let mut actors = actors.expect("the wiring is sound");
        let mut game = Mediator {
            grid: Grid::with_capacity(ACTORS as usize),
            state: State::default(),
        };
        rules::begin(&mut actors, &mut game);
        Self {
            actors,
            frame: Frame::new(),
            game,
        }
    }

    fn tick(&mut self) {
        let Self {
            actors,
            frame,
            game,
        } = self;
        actors.sweep(Move, game);
        rules::play(actors, game, frame);
        actors.deliver(game).expect("damage sends no more");
    }

    fn checksum(&mut self) -> Checksum {
        rules::checksum(&self.actors, &self.game.state)
    }
}
