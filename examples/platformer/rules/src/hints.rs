//! What the explorer is told.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::fox::{Fallen, Fox};
use crate::gates::Switch;
use crate::movement::Pushable;
use crate::things::Flame;

pub(crate) fn observe(world: &World<Progress>, seen: &mut Observation) {
    let (actors, tiles) = (&world.actors, &world.game.tiles);
    let mut done = 0;
    // A lantern uses up a flame, so it has to count for more.
    actors.each::<&Switch>(|switch| done += 200 * i32::from(switch.on));
    actors.each::<(&Flame, &Place)>(|(_, it)| done += 100 * i32::from(it.at != it.home));
    // Each room leads to the right, and so do its crates.
    actors.each::<(&Pushable, &Place)>(|(_, it)| done += (it.at.x - it.home.x) as i32 / 16);
    seen.progress(done);
    seen.give_up_if(world.count::<Fallen>() > 0);

    actors.each::<(&Fox, &Body, &Place)>(|(_, body, place)| {
        let wall = tiles.overlap(body.center(place), body.size - 1.0, &[]);
        seen.rule("the fox is never inside a wall", wall.is_none());
    });
}
