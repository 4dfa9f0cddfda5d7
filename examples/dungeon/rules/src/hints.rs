//! What the explorer is told.

use kumiki_app::prelude::*;

use crate::components::{Champion, Errand, Health};
use crate::quest::Quest;

pub(crate) fn observe(world: &World<Quest>, seen: &mut Observation) {
    let (actors, quest) = (&world.actors, &world.game.state);
    let mut done = 2 * quest.slain + 10 * u32::from(quest.has_torch);
    actors.each::<&Errand>(|errand| done += 10 * u32::from(errand.is_done));

    let mut left = 0;
    actors.each::<(&Health, &Champion)>(|(health, _)| left += health.left() / 4);
    // Wounds count against a state, so that it goes on from those that it can survive.
    actors.each::<(&Health, &Controlled)>(|(health, _)| left += 2 * health.lost);
    seen.progress(i64::from(done) - i64::from(left));
}
