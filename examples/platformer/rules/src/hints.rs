//! What the explorer is told.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::fox::{Fallen, Fox};
use crate::gates::Switch;
use crate::things::Flame;

pub(crate) fn observe(world: &World<Progress>, seen: &mut Observation) {
    let mut done = 0;
    // A lantern uses up a flame, so it has to count for more.
    world
        .actors
        .each::<&Switch>(|switch| done += 2 * u32::from(switch.on));
    world
        .actors
        .each::<(&Flame, &Place)>(|(_, place)| done += u32::from(place.at != place.home));
    seen.progress(done);
    seen.give_up_if(world.count::<Fallen>() > 0);

    world
        .actors
        .each::<(&Fox, &Body, &Place)>(|(_, body, place)| {
            let wall = world
                .game
                .tiles
                .overlap(body.center(place), body.size - 1.0, &[]);
            seen.rule("the fox is never inside a wall", wall.is_none());
        });
}
