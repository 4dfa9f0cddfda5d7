//! What the player moves.

use kumiki_app::prelude::*;

use crate::Board;

#[derive(Clone, Serialize, Deserialize)]
pub struct Paddle {
    pub speed: f32,
}

fn steer(
    _: &mut Step,
    (paddle, body): (&Paddle, &mut Body),
    _: &mut Context,
    game: &mut Game<Board>,
) {
    body.velocity.x = paddle.speed * game.player(0).axis("steer");
}

pub fn register(app: &mut App<Board>) {
    app.settings.axis("steer");
    app.component::<Paddle>("paddle");
    app.on(steer);
}
