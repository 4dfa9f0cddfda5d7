//! Points for what the player destroys.

use kumiki_actor::Context;
use serde::{Deserialize, Serialize};

use crate::components::Health;
use crate::mediator::HasScoreboard;
use crate::messages::{Destroyed, REACT};
use crate::setup::Setup;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Bounty {
    points: u32,
}

pub(super) fn register<G: HasScoreboard + 'static>(setup: &mut Setup<G>) {
    setup.component::<Bounty>("bounty").requires("health");
    setup.wiring.on(pay).stage(REACT);
}

/// Only what was shot down pays: not a missile that burns out, or a mine that finds its mark.
fn pay(
    _: &mut Destroyed,
    (bounty, health): (&Bounty, &Health),
    _: &mut Context,
    game: &mut impl HasScoreboard,
) {
    if health.lost >= health.max {
        game.scoreboard().award(bounty.points);
    }
}
