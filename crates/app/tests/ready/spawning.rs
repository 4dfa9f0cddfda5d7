use kumiki_app::prelude::*;

use crate::project::{Coin, Project, Tally, object};

#[test]
fn a_changed_field_keeps_the_others_and_hooks_see_it() {
    fn fire(_: &mut Step, _: &Room, cx: &mut Context, game: &mut Game<Tally>) {
        if game.player(0).pressed("fire") {
            let aim = |body: &mut Body| body.velocity.x = 60.0;
            game.spawn_with(
                cx,
                "coin",
                [100.0, 50.0],
                (aim, |coin: &mut Coin| coin.worth = 7),
            );
        }
    }
    let mut played = Project::new(&[]).play_with(|app| {
        app.on(fire);
        app.hook(
            |_: &mut Added<Coin>, coin: &Coin, _: &mut Context, game: &mut Game<Tally>| {
                game.state.score = coin.worth;
            },
        );
    });
    played.press("fire");
    let world = played.game();
    let coin = world.find::<Coin>().unwrap();
    let body = world.actors.get::<Body>(coin).unwrap();
    assert_eq!((body.size, body.velocity.x), (vec2(8.0, 8.0), 60.0));
    assert_eq!(
        world.actors.get::<Place>(coin).unwrap().home,
        vec2(100.0, 50.0)
    );
    assert_eq!(world.game.state.score, 7);
}

#[test]
fn a_body_with_no_size_takes_its_objects() {
    let played = Project::new(&[object(1, "door", [40, 40])]).play();
    assert_eq!(
        crate::project::of::<Body>(&played, "door1").size,
        vec2(16.0, 16.0)
    );
}

#[test]
fn more_actors_than_were_reserved_all_spawn() {
    let mut played = Project::new(&[]).play_with(|app| {
        app.on(
            |_: &mut Step, _: &Room, cx: &mut Context, game: &mut Game<Tally>| {
                for _ in 0..100 {
                    let at = vec2(game.random.between(0.0..9000.0), 0.0);
                    game.spawn(cx, "coin", at);
                }
            },
        );
    });
    played.run(10);
    assert_eq!(played.game().count::<Coin>(), 1000);
}
