//! The rules, with no window.

use breakout_rules::ball::Ball;
use breakout_rules::bricks::{Brick, Broken};
use breakout_rules::paddle::Paddle;
use breakout_rules::score::{self, HasScore, Worth};
use breakout_rules::{Board, breakout};
use kumiki_app::actor::{Limits, Wiring};
use kumiki_app::prelude::*;
use kumiki_collide::Grid;

fn drive() -> Driver<World<Board>> {
    Driver::new(breakout, || Box::new(Grid::new()))
}

#[test]
fn the_first_serve_breaks_a_brick() {
    let mut played = drive();
    played.press("serve").run(60);
    assert_eq!(played.game().count::<Brick>(), 29);
    assert_eq!(played.game().game.state.score, 10);
    assert_eq!(played.heard("coin"), 1);
}

#[test]
fn a_paddle_that_keeps_under_the_ball_wins() {
    let mut played = drive();
    played.press("serve");
    while played.game().game.outcome() == Outcome::Playing {
        let world = played.game();
        let x = |actor: Option<Actor>| world.actors.get::<Place>(actor.unwrap()).unwrap().at.x;
        // Off the middle by turns, or the ball would keep to one path.
        let aim = (world.actors.tick() / 200 % 5) as f32 * 5.0 - 10.0;
        let way = x(world.find::<Ball>()) + aim - x(world.find::<Paddle>());
        assert!(world.actors.tick() < 40_000 && world.game.state.balls_lost == 0);
        played.tilt("steer", (way / 4.0).clamp(-1.0, 1.0)).run(1);
    }
    assert_eq!(played.game().game.state.score, 700);
}

#[derive(Default)]
struct Ledger(Vec<u32>);

impl HasScore for Ledger {
    fn add_score(&mut self, points: u32, _: Vec2) {
        self.0.push(points);
    }
}

#[test]
fn a_broken_brick_pays_its_worth() {
    let mut wiring = Wiring::new();
    score::wire(&mut wiring);
    let mut actors = wiring.build(Limits::default()).unwrap();
    let mut ledger = Ledger::default();

    let brick = actors.spawn((Worth(7), Place::default()), &mut ledger);
    actors.send(brick.unwrap(), Broken);
    actors.deliver(&mut ledger).unwrap();
    assert_eq!(ledger.0, [7]);
}
