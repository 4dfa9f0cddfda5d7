//! The features. Each shows only its `register`, so none can name another's handlers or private
//! types: they meet through shared components, messages and mediator traits.

mod bosses;
mod damage;
mod effects;
mod enemies;
mod movement;
mod pickups;
mod player;
mod score;
mod weapons;

use kumiki_actor::Wiring;
use kumiki_level::Catalog;

use crate::components::{Body, Identity, Look, Position};
use crate::mediator::Mediator;
use crate::messages::{Blast, Damage, Destroyed, Push, Rearm, STAGES, Touch};
use crate::setup::Setup;
use crate::units::FASTEST;

/// Every component that prefabs and levels may use.
pub fn catalog() -> Catalog {
    all().catalog
}

/// Everything in the game. The state hash depends on the order of the components.
pub(crate) fn all() -> Setup<Mediator> {
    let mut setup = Setup {
        wiring: Wiring::new(),
        catalog: Catalog::new(),
        components: Vec::new(),
    };
    shared(&mut setup);
    bosses::register(&mut setup);
    damage::register(&mut setup);
    effects::register(&mut setup);
    enemies::register(&mut setup);
    movement::register(&mut setup);
    pickups::register(&mut setup);
    player::register(&mut setup);
    score::register(&mut setup);
    weapons::register(&mut setup);
    order(&mut setup.wiring);
    setup
}

/// The components and messages that belong to no one feature.
fn shared(setup: &mut Setup<Mediator>) {
    setup.wiring.register::<Identity>("identity").unhashed();
    setup.state::<Position>("position");
    setup
        .component::<Look>("sprite")
        .range("spin", -FASTEST..=FASTEST);
    setup
        .component::<Body>("body")
        .range("radius", 0.0..=1000.0);
    setup.catalog.not_for_designers::<Look>(&["lit_until"]);

    let wiring = &mut setup.wiring;
    wiring.register::<Blast>("blast");
    wiring.register::<Damage>("damage");
    wiring.register::<Destroyed>("destroyed");
    wiring.register::<Push>("push");
    wiring.register::<Rearm>("rearm");
    wiring.register::<Touch>("touch");
}

/// Stages order most handlers. The rest are ordered here, so that renaming one cannot change the game.
fn order(wiring: &mut Wiring<Mediator>) {
    wiring.stages(STAGES);
    wiring.deny_ties();
    wiring.order(["bosses::shelter_behind_parts", "player::shrug_off"]);
    wiring.order(["damage::wound", "player::lose_life"]);
    wiring.order(["bosses::next_phase", "effects::flash"]);
    wiring.order([
        "bosses::fall_silent",
        "effects::explode",
        "enemies::scatter",
        "score::pay",
    ]);
    wiring.order([
        "bosses::stay_with_host",
        "movement::finish_path",
        "player::stay",
    ]);
    wiring.order(["enemies::seek", "movement::unsway"]);
    wiring.order(["enemies::chase", "movement::drift", "movement::follow"]);
    wiring.order(["movement::bounce_off_edges", "movement::sway"]);
    wiring.order(["weapons::shoot_ahead", "weapons::shoot_aside"]);
    wiring.order(["player::bomb", "weapons::pull_trigger"]);
    wiring.order([
        "damage::ram",
        "movement::bounce_off_others",
        "pickups::hand_over",
    ]);
}
