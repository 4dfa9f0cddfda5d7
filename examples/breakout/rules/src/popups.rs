//! Numbers that float up from where points were earned.

use kumiki_app::pool::Pool;
use kumiki_app::prelude::*;

use crate::Board;

#[derive(Clone)]
struct Popup {
    points: u32,
    at: Vec2,
    age: u8,
}

#[derive(Clone)]
pub struct Popups(Pool<Popup>);

impl Popups {
    pub fn show(&mut self, points: u32, at: Vec2) {
        // If the pool is full, one popup fewer does no harm.
        self.0.insert(Popup { points, at, age: 0 }).ok();
    }
}

impl Default for Popups {
    fn default() -> Self {
        Self(Pool::fixed(16))
    }
}

fn float(_: &mut Step, _: &Room, _: &mut Context, game: &mut Game<Board>) {
    game.state.popups.0.retain(|_, popup| {
        popup.at.y -= 0.3;
        popup.age += 1;
        popup.age < 45
    });
}

fn draw(world: &World<Board>, cx: &mut Draw) {
    for popup in world.game.state.popups.0.as_slice() {
        cx.text(format_args!("+{}", popup.points), popup.at);
    }
}

pub fn register(app: &mut App<Board>) {
    app.on(float);
    app.draw_room(draw);
}
