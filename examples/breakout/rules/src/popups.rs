//! Numbers that float up from where points were earned.

use kumiki_app::pool::Pool;
use kumiki_app::prelude::*;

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

    pub fn float(&mut self) {
        self.0.retain(|_, popup| {
            popup.at.y -= 0.3;
            popup.age += 1;
            popup.age < 45
        });
    }

    pub fn draw(&self, cx: &mut Draw) {
        for popup in self.0.as_slice() {
            cx.text(format_args!("+{}", popup.points), popup.at);
        }
    }
}

impl Default for Popups {
    fn default() -> Self {
        Self(Pool::fixed(16))
    }
}
