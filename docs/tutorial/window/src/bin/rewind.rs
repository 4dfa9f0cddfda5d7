//! The breakout with the inspector, which can go back in time. F1 opens it.

use breakout::{Mediator, Scoreboard};
use breakout_rules::{Position, STEER};
use kumiki_actor::{Actor, Actors, Save, Snapshot};
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_inspect::{Inspect, Inspector};
use kumiki_macroquad::{Config, Draw, Error, Game, Key, Tick};
use kumiki_replay::{Actions, GameError, History, Origin, Pass, Saveable, Simulation};

struct Breakout {
    actors: Actors<Mediator<Actions>>,
    mediator: Mediator<Actions>,
    frame: Frame,
}

impl Breakout {
    fn new() -> Result<Self, GameError> {
        let mut mediator = Mediator {
            input: Actions::default(),
            collision: Grid::with_capacity(64),
            score: Scoreboard::default(),
        };
        Ok(Self {
            actors: breakout_rules::start(&mut mediator)?,
            mediator,
            frame: Frame::new(),
        })
    }
}

impl Simulation for Breakout {
    type Input = Actions;
    type Snapshot = (Snapshot, Scoreboard);

    fn step(&mut self, input: &Actions, _: Pass) {
        self.frame.reset();
        self.mediator.input = *input;
        self.actors.advance();
        breakout_rules::tick(&mut self.actors, &mut self.mediator, &self.frame);
        self.mediator.score.tick();
    }

    fn ticks(&self) -> u64 {
        self.actors.tick()
    }

    fn snapshot(&self, (actors, score): &mut Self::Snapshot) -> Result<(), GameError> {
        score.clone_from(&self.mediator.score);
        Ok(self.actors.snapshot(actors)?)
    }

    fn restore(&mut self, (actors, score): &Self::Snapshot) -> Result<(), GameError> {
        self.mediator.score.clone_from(score);
        Ok(self.actors.restore(actors)?)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.actors.state_hash(&self.mediator.score.total)?)
    }

    fn snapshot_bytes((actors, _): &Self::Snapshot) -> usize {
        actors.bytes() + 1000 // The scoreboard takes less than that.
    }
}

impl Saveable for Breakout {
    type Save = (Save, i32);

    fn origin(&self) -> Origin {
        Origin::new("breakout", 1)
    }

    fn save(&self) -> Result<Self::Save, GameError> {
        Ok((self.actors.save()?, self.mediator.score.total))
    }

    fn load(&mut self, (actors, total): Self::Save) -> Result<(), GameError> {
        self.mediator.score.total = total;
        Ok(self.actors.load(&actors)?)
    }
}

impl Inspect for Breakout {
    type Mediator = Mediator<Actions>;

    fn actors(&self) -> &Actors<Self::Mediator> {
        &self.actors
    }

    fn actors_mut(&mut self) -> &mut Actors<Self::Mediator> {
        &mut self.actors
    }

    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        Some(self.actors.get::<Position>(actor)?.0)
    }
}

struct App {
    game: Breakout,
    history: History<Breakout>,
    inspector: Inspector,
}

impl Game for App {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        let (game, history) = (&mut self.game, &mut self.history);
        let ticked = match self.inspector.tick(cx.input, game, history) {
            Ok(true) => history.step(game, Actions::read(cx.input, &[], &[STEER])),
            Ok(false) => Ok(()),
            Err(error) => Err(error),
        };
        ticked.expect("every component is registered");
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        breakout_rules::draw(&self.game.actors, cx.canvas);
        self.game.mediator.score.draw(cx);
        self.inspector.draw(cx.canvas, &self.game, &self.history);
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("breakout", [480, 640]).window_size([800, 640]);
    kumiki_macroquad::run(config, |setup| {
        use Key::*;
        setup.input.bind_axis(STEER, &[Left], &[Right]);
        let keys = [F1, F2, F3, Comma, Period, Enter, MouseLeft];
        for (action, key) in kumiki_inspect::ACTIONS.into_iter().zip(keys) {
            setup.input.bind(action, &[key]);
        }
        let game = Breakout::new()?;
        Ok(App {
            history: History::new(&game, 8_000_000)?,
            inspector: Inspector::new(),
            game,
        })
    })
}

#[test]
fn a_snapshot_misses_nothing() -> Result<(), GameError> {
    let mut game = Breakout::new()?;
    let mut test = kumiki_replay::SyncTest::new(&game, 4)?;
    for _ in 0..600 {
        test.step(&mut game, Actions::default())?;
    }
    assert_ne!(game.mediator.score.total, 0);
    Ok(())
}
