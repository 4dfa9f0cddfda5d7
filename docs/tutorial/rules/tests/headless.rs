//! The rules against doubles: no window, and no real collision detection.

use breakout_rules::{HasScore, STEER, Score, start, tick};
use kumiki_frame::Frame;
use kumiki_services::{Collision, HasCollision, HasInput, Hit, Impact, Input};
use kumiki_services::{MemoryInput, ScriptedCollision};

#[derive(Default)]
struct Doubles {
    input: MemoryInput,
    collision: ScriptedCollision,
    paid: Vec<i32>,
}

impl Score for Doubles {
    fn add(&mut self, points: i32, _: [f32; 2]) {
        self.paid.push(points);
    }
}

impl HasScore for Doubles {
    fn score(&mut self) -> &mut dyn Score {
        self
    }
}

impl HasInput for Doubles {
    fn input(&mut self) -> &mut dyn Input {
        &mut self.input
    }
}

impl HasCollision for Doubles {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.collision
    }
}

impl Doubles {
    fn body_at(&self, center: [f32; 2]) -> Option<u64> {
        let mut bodies = self.collision.bodies().iter();
        Some(bodies.find(|body| body.shape.center() == center)?.id)
    }
}

#[test]
fn steel_takes_two_hits_and_pays_once() {
    let (mut game, frame) = (Doubles::default(), Frame::new());
    let mut actors = start(&mut game).unwrap();
    tick(&mut actors, &mut game, &frame);
    let steel = game.body_at([30.0, 80.0]).unwrap();

    // From below, then from above, since the first hit turns the ball round.
    for (normal, paid) in [([0.0, 1.0], &[][..]), ([0.0, -1.0], &[50])] {
        let impact = Impact::new(0.5, [30.0, 80.0], normal);
        game.collision.queue_hits([Hit::new(steel, impact)]);
        tick(&mut actors, &mut game, &frame);
        assert_eq!(game.paid, paid);
    }
    tick(&mut actors, &mut game, &frame);
    assert_eq!(game.body_at([30.0, 80.0]), None);
}

#[test]
fn the_paddle_stops_at_the_wall() {
    let (mut game, frame) = (Doubles::default(), Frame::new());
    let mut actors = start(&mut game).unwrap();
    game.input.set_axis(STEER, 1.0);
    (0..60).for_each(|_| tick(&mut actors, &mut game, &frame));
    assert!(game.body_at([440.0, 580.0]).is_some());
}
