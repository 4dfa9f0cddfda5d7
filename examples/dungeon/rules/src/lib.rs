//! The rules of Emberkeep, and how it is drawn. They know no window, device or clock.

mod bot;
pub mod components;
mod features;
mod hints;
mod hud;
pub mod quest;
mod screens;
mod style;

use kumiki_app::prelude::*;

use crate::quest::Quest;

/// The whole game.
pub fn emberkeep() -> App<Quest> {
    let assets = embed!("$CARGO_MANIFEST_DIR/../assets");
    let mut app = App::new("emberkeep", [384, 216], assets, "glade.tmx");
    app.autoplay(bot::play);
    app.report(|world, fields| {
        fields.add("menu", world.game.menu());
        fields.add("speech", world.game.speech().map(|speech| &speech.text));
    });
    app.hints(hints::observe);

    components::register(&mut app);
    features::register(&mut app);
    hud::register(&mut app);
    screens::register(&mut app);
    app
}
