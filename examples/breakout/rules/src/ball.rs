//! Serving the ball, aiming it, and losing it.

use kumiki_app::prelude::*;

use crate::Board;
use crate::paddle::Paddle;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ball {
    pub speed: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pit;

fn serve(_: &mut Step, (ball, body): (&Ball, &mut Body), _: &mut Context, game: &mut Game<Board>) {
    if body.velocity == Vec2::ZERO && game.player(0).pressed("serve") {
        let direction = vec2(game.random.between(-0.5..0.5), -1.0);
        body.velocity = direction.normalize() * ball.speed;
    }
}

fn aim(
    bump: &mut Bump,
    (ball, body, places, paddles): (&Ball, &mut Body, Others<Place>, Others<Paddle>),
    cx: &mut Context,
    game: &mut Game<Board>,
) {
    game.play("bounce");
    if let Some(paddle) = bump.other.filter(|&other| paddles.get(other).is_some())
        && let Some((mine, its)) = places.get(cx.me()).zip(places.get(paddle))
    {
        let direction = vec2((mine.at.x - its.at.x) / 16.0, -1.0);
        body.velocity = direction.normalize() * ball.speed;
    }
}

fn drop_out(
    touch: &mut Touch,
    (_, body, place, pits): (&Ball, &mut Body, &mut Place, Others<Pit>),
    _: &mut Context,
    game: &mut Game<Board>,
) {
    if pits.get(touch.other).is_some() {
        body.velocity = Vec2::ZERO;
        place.teleport(place.home);
        game.state.balls_lost += 1;
        if game.state.balls_lost == 3 {
            game.lose();
        }
    }
}

pub fn register(app: &mut App<Board>) {
    app.settings.action("serve");
    app.component::<Ball>("ball");
    app.component::<Pit>("pit");
    app.on(serve);
    app.on(aim);
    app.on(drop_out);
}
