//! Moves the balls, and tells whatever they hit.

use kumiki_actor::{Actor, Actors, Without};
use kumiki_frame::Frame;
use kumiki_services::{Body, Collision, Hit, Layers, Shape};

use crate::components::{Ball, Block, Position};
use crate::handlers::Struck;

pub fn bounce<G: 'static>(actors: &mut Actors<G>, collision: &mut dyn Collision, frame: &Frame) {
    collision.clear();
    actors.each::<(Actor, &Position, &Block, Without<Ball>)>(|(actor, at, block, _)| {
        let body = Body::new(actor.to_bits().get(), Shape::rect(at.0, block.size));
        collision.insert(body).expect("the catalog checks sizes");
    });

    let mut strikes = frame.vec();
    actors.each_mut::<(Actor, &mut Position, &Block, &mut Ball)>(|(me, at, block, ball)| {
        let (shape, [dx, dy]) = (Shape::rect(at.0, block.size), ball.velocity);
        let mut hits = frame.vec::<Hit>();
        let swept = collision.sweep_all(shape, [dx, dy], Layers::ALL, &mut hits);
        swept.expect("the catalog checks sizes and speeds");

        // A ball that has just bounced still touches what it is leaving.
        let ahead = |hit: &&Hit| hit.normal[0] * dx + hit.normal[1] * dy < 0.0;
        let Some(hit) = hits.iter().find(ahead) else {
            at.0 = [at.0[0] + dx, at.0[1] + dy];
            return;
        };
        at.0 = hit.position;
        ball.velocity[usize::from(hit.normal[1] != 0.0)] *= -1.0;
        let target = Actor::from_bits(hit.id).expect("every body is an actor");
        strikes.push((target, Struck { ball: me, at: at.0 }));
    });
    for (target, struck) in strikes {
        actors.send(target, struck);
    }
}
