//! One module for each part of the game. Each shows nothing but its `register`, and each handler names the services that it uses.

mod bag;
mod boss;
mod combat;
mod gates;
mod heroes;
mod loot;
mod monsters;
mod story;
mod sword;
mod torches;
mod waves;

use kumiki_app::prelude::*;

use crate::quest::Quest;

/// The handlers of a message run in this order.
pub(crate) fn register(app: &mut App<Quest>) {
    heroes::register(app);
    sword::register(app);
    monsters::register(app);
    boss::register(app);
    combat::register(app);
    waves::register(app);
    loot::register(app);
    bag::register(app);
    torches::register(app);
    gates::register(app);
    story::register(app);
}
