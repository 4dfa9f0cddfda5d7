//! The rules of the tutorial's breakout. They reach no window.

pub mod ball;
pub mod bricks;
pub mod paddle;
pub mod popups;
pub mod score;

use kumiki_app::prelude::*;

use crate::popups::Popups;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Board {
    pub score: u32,
    pub balls_lost: u32,
    #[serde(skip)]
    pub popups: Popups,
}

pub fn breakout() -> App<Board> {
    let assets = embed!("$CARGO_MANIFEST_DIR/../assets");
    let mut app = App::new("breakout", [320, 180], assets, "start.tmx");
    paddle::register(&mut app);
    ball::register(&mut app);
    bricks::register(&mut app);
    score::register(&mut app);
    app.each_tick(|_, game| game.state.popups.float());
    app.draw_room(|world, cx| world.game.state.popups.draw(cx));
    app
}
