//! The rules of Foxfire, and how it is drawn. They know no window, device or clock.

pub mod fox;
pub mod gates;
mod glows;
mod hints;
mod hud;
mod migration;
pub mod movement;
mod screens;
pub mod things;

use kumiki_app::prelude::*;

/// All the state that is not an actor's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub coins: u32,
    pub falls: u32,
    /// The tick in which the beacon was lit.
    pub won: Option<u64>,
    /// How far the picture has faded since the fox fell, from 0 to 1.
    pub dark: f32,
}

/// The whole game.
pub fn foxfire() -> App<Progress> {
    let assets = embed!("$CARGO_MANIFEST_DIR/../assets");
    with_assets(assets)
}

/// The game on any rooms and prefabs, so that a test can bring its own.
pub fn with_assets(assets: Assets) -> App<Progress> {
    let mut app = App::new("foxfire", [320, 180], assets, "woods.tmx");
    app.rules_version(2);
    app.migrate(migration::from_version_1);
    // A page has no `--autoplay`, and is a smaller download without it.
    #[cfg(not(target_arch = "wasm32"))]
    app.route(include_bytes!("../route.kumiki"));
    app.hints(hints::observe);
    app.report(report);

    fox::register(&mut app);
    movement::register(&mut app);
    things::register(&mut app);
    gates::register(&mut app);
    glows::register(&mut app);
    hud::register(&mut app);
    screens::register(&mut app);
    app
}

fn report(world: &World<Progress>, fields: &mut kumiki_app::Fields) {
    fields.add("progress", &world.game.state);
    world
        .actors
        .each::<(&fox::Fox, &Place)>(|(_, place)| fields.add("fox", place));
}
