//! Run and jump to collect every coin.

use kumiki::prelude::*;

/// Saved and rewound with the actors.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Score(u32);

/// Speeds in pixels a second. They are set in assets/prefabs.toml.
#[derive(Clone, Serialize, Deserialize)]
struct Hero {
    run: f32,
    jump: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Coin {
    worth: u32,
}

/// Runs in every tick, for each actor that has these three components.
fn steer(
    _: &mut Step,
    (hero, body, look): (&Hero, &mut Body, &mut Look),
    _: &mut Context,
    game: &mut Game<Score>,
) {
    let run = game.player(0).axis("run");
    body.velocity.x = run * hero.run;
    if body.on_floor && game.player(0).pressed("jump") {
        body.velocity.y = -hero.jump;
        game.play("jump");
    }
    look.face(run);
    look.play(match (body.on_floor, run != 0.0) {
        (false, _) => "jump",
        (true, true) => "run",
        (true, false) => "idle",
    });
}

/// Runs when the hero overlaps another body.
fn collect(
    touch: &mut Touch,
    (_, coins): (&Hero, Others<Coin>),
    cx: &mut Context,
    game: &mut Game<Score>,
) {
    if let Some(coin) = coins.get(touch.other) {
        game.state.0 += coin.worth;
        game.play("coin");
        cx.despawn(touch.other);
        // The coin is there until this message has been handled.
        if coins.len() == 1 {
            game.win();
        }
    }
}

fn coin_hunt() -> App<Score> {
    let assets = embed!("$CARGO_MANIFEST_DIR/assets");
    let mut app = App::new("starter", [320, 180], assets, "start.tmx");
    // Each control gets keys, a pad's control and a place on a touch screen.
    app.settings.axis("run");
    app.settings.action("jump");
    app.component::<Hero>("hero");
    app.component::<Coin>("coin");
    app.on(steer);
    app.on(collect);
    app.draw_hud(|world, draw| {
        let Score(score) = world.game.state;
        draw.text(format_args!("Score {score}"), [8.0, 6.0]);
    });
    app
}

fn main() -> ExitCode {
    kumiki::run(coin_hunt)
}

#[cfg(test)]
mod tests;
