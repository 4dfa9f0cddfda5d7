//! The rules of a breakout. They know services by their traits, and no window.

mod bounce;
mod components;
mod handlers;

use std::error::Error;

use kumiki_actor::{Actors, Limits};
use kumiki_frame::Frame;
use kumiki_services::{Axis, Canvas, Color, HasCollision, HasInput};

pub use crate::components::Position;
use crate::components::{Armour, Block};

pub const STEER: Axis = Axis(0);

/// Keeps the score, and may show where it was earned.
pub trait Score {
    fn add(&mut self, points: i32, at: [f32; 2]);
}

/// A mediator that lends a [`Score`].
pub trait HasScore {
    fn score(&mut self) -> &mut dyn Score;
}

pub fn start<G>(game: &mut G) -> Result<Actors<G>, Box<dyn Error + Send + Sync>>
where
    G: HasInput + HasScore + 'static,
{
    let prefabs = components::prefabs()?;
    let mut wiring = handlers::wiring();
    components::register(&mut wiring); // For the last step, as is the trace.
    let mut actors = wiring.build(Limits::new(64).trace(64))?;
    let mut place = |name: &str, at: [f32; 2]| {
        let prefab = prefabs.get(name).ok_or(format!("no prefab `{name}`"))?;
        let actor = actors.spawn_from(prefab.bundle(), (Position(at),), game);
        actor.ok_or(format!("no room for a `{name}`"))
    };
    for at in [[-320.0, 320.0], [800.0, 320.0], [240.0, -320.0]] {
        place("wall", at)?;
    }
    place("pit", [240.0, 960.0])?;
    place("paddle", [240.0, 580.0])?;
    place("ball", [240.0, 560.0])?;
    for (name, y) in [("steel", 80.0), ("clay", 104.0), ("clay", 128.0)] {
        for column in 0..8 {
            place(name, [30.0 + 60.0 * column as f32, y])?;
        }
    }
    Ok(actors)
}

pub fn tick<G: HasCollision + 'static>(actors: &mut Actors<G>, game: &mut G, frame: &Frame) {
    actors.sweep(handlers::Step, game);
    bounce::bounce(actors, game.collision(), frame);
    actors.deliver(game).expect("no messages go in a circle");
}

pub fn draw<G: 'static>(actors: &Actors<G>, canvas: &mut dyn Canvas) {
    actors.each::<(&Position, &Block, Option<&Armour>)>(|(at, block, armour)| {
        if armour.is_some() {
            canvas.rect(at.0, block.size.map(|side| side + 3.0), Color::WHITE);
        }
        canvas.rect(at.0, block.size, Color::hex(block.color));
    });
}
