//! The score, as a service that a feature can name by itself.

use kumiki_app::actor::Wiring;
use kumiki_app::prelude::*;

use crate::Board;
use crate::bricks::Broken;

/// A mediator that keeps a score.
pub trait HasScore {
    fn add_score(&mut self, points: u32, at: Vec2);
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Worth(pub u32);

fn pay(
    _: &mut Broken,
    (worth, place): (&Worth, &Place),
    _: &mut Context,
    game: &mut impl HasScore,
) {
    game.add_score(worth.0, place.at);
}

pub fn wire<G: HasScore + 'static>(wiring: &mut Wiring<G>) {
    wiring.on(pay);
}

impl HasScore for Game<Board> {
    fn add_score(&mut self, points: u32, at: Vec2) {
        self.state.score += points;
        self.state.popups.show(points, at);
    }
}

pub fn register(app: &mut App<Board>) {
    app.component::<Worth>("worth");
    wire(app);
    app.draw_hud(|world, cx| {
        let board = &world.game.state;
        let balls = 3 - board.balls_lost;
        cx.text(
            format_args!("Score {}   Balls {balls}", board.score),
            [10.0, 3.0],
        );
    });
}
