//! What the ball breaks.

use kumiki_app::prelude::*;

use crate::Board;

#[derive(Clone, Serialize, Deserialize)]
pub struct Brick;

#[derive(Clone, Serialize, Deserialize)]
pub struct Armour;

/// Goes to a brick as it breaks.
pub struct Broken;

fn absorb(_: &mut Bump, (_, look): (&Armour, &mut Look), cx: &mut Context, _: &mut Game<Board>) {
    look.opacity = 0.6;
    cx.remove::<Armour>(cx.me());
    cx.consume();
}

fn crack(_: &mut Bump, _: &Brick, cx: &mut Context, _: &mut Game<Board>) {
    cx.send(cx.me(), Broken);
}

fn crumble(_: &mut Broken, bricks: Others<Brick>, cx: &mut Context, game: &mut Game<Board>) {
    game.play("coin");
    cx.despawn(cx.me());
    if bricks.len() == 1 {
        game.win();
    }
}

pub fn register(app: &mut App<Board>) {
    app.component::<Brick>("brick");
    app.component::<Armour>("armour");
    app.on(absorb);
    app.on(crack);
    app.on(crumble);
}
