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

use crate::mediator::Mediator;
use crate::registry::Registry;

pub(crate) fn register(registry: &mut Registry<Mediator>) {
    bosses::register(registry);
    damage::register(registry);
    effects::register(registry);
    enemies::register(registry);
    movement::register(registry);
    pickups::register(registry);
    player::register(registry);
    score::register(registry);
    weapons::register(registry);
}
