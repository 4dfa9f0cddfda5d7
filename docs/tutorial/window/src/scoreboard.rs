//! The real [`Score`]: a total, and a number that floats up from each hit.

use breakout_rules::Score;
use kumiki_macroquad::Draw;
use kumiki_pool::Pool;
use kumiki_services::{Align, Canvas, TextStyle};

#[derive(Clone)]
pub struct Scoreboard {
    pub total: i32,
    popups: Pool<Popup>,
}

#[derive(Clone)]
struct Popup {
    points: i32,
    at: [f32; 2],
    age: u8,
}

impl Score for Scoreboard {
    fn add(&mut self, points: i32, at: [f32; 2]) {
        self.total += points;
        // If the pool is full, one popup fewer does no harm.
        self.popups.insert(Popup { points, at, age: 0 }).ok();
    }
}

impl Default for Scoreboard {
    fn default() -> Self {
        let popups = Pool::fixed(16);
        Self { total: 0, popups }
    }
}

impl Scoreboard {
    pub fn tick(&mut self) {
        self.popups.retain(|_, popup| {
            popup.at[1] -= 1.0;
            popup.age += 1;
            popup.age < 45
        });
    }

    pub fn draw(&self, cx: &mut Draw<'_>) {
        let style = TextStyle::new(20.0).align(Align::Center);
        let total = cx.frame.format(format_args!("SCORE {}", self.total));
        cx.canvas.text(total, [240.0, 16.0], style);
        for popup in self.popups.as_slice() {
            let points = cx.frame.format(format_args!("{:+}", popup.points));
            cx.canvas.text(points, popup.at, style);
        }
    }
}
