use kumiki_app::Random;
use kumiki_app::prelude::*;
use kumiki_app::replay::Simulation;
use kumiki_app::services::Drawn;

use crate::project::{Hero, Played, Project, Tally, object, of};

fn sparks(played: &mut Played) -> usize {
    let placed = played.draw().placed();
    placed
        .into_iter()
        .filter(|it| it.layer == layers::EFFECTS)
        .count()
}

#[test]
fn particles_come_from_data_and_change_no_hash() {
    let project = Project::new(&[object(1, "hero", [20, 40])]);
    let mut hashes = Vec::new();
    for count in [5, 9] {
        project.write(
            "effects.toml",
            &format!(
                "[pop]\nshake = {count}\nparticles = [{{ count = {count}, life = [10, 20] }}]"
            ),
        );
        let mut played = project.play_with(|app| {
            app.hook(
                |_: &mut Added<Room>, _: &Room, _: &mut Context, game: &mut Game<Tally>| {
                    game.effect("pop", vec2(40.0, 40.0));
                },
            );
        });
        assert_eq!(sparks(played.run(3)), count);
        hashes.push((played.game().hash().unwrap(), played.save()));
        assert_eq!(sparks(played.run(20)), 0);
    }
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_hit_stop_holds_the_actors_still_and_keeps_a_press() {
    let project = Project::new(&[object(1, "hero", [20, 40])]);
    let mut played = project.play_with(|app| {
        app.on(
            |_: &mut Step, _: &Room, cx: &mut Context, game: &mut Game<Tally>| {
                game.state.score += u32::from(game.player(0).pressed("fire"));
                if cx.tick() == 1 {
                    game.hit_stop(5);
                }
            },
        );
    });
    played.tilt("run", 1.0).run(2).press("fire").run(3);
    let seen = |played: &Played| {
        (
            of::<Place>(played, "hero1").at.x,
            played.game().game.state.score,
        )
    };
    assert_eq!(seen(&played), (21.0, 0));
    assert_eq!(seen(played.run(2)), (23.0, 1));
}

#[test]
fn a_strike_hits_what_is_in_reach_and_not_behind_a_wall() {
    let coins = [[40, 130], [0, 130], [60, 130], [30, 155]];
    let mut objects = Vec::from_iter((2..).zip(coins).map(|(id, at)| object(id, "coin", at)));
    objects.push(object(1, "hero", [20, 135]));
    let project = Project::new(&objects);
    let mut played = project.play_with(|app| {
        app.on(
            |_: &mut Step,
             (_, place): (&Hero, &Place),
             cx: &mut Context,
             game: &mut Game<Tally>| {
                game.strike(cx.me(), Reach::arc(place.at, Vec2::X, 30.0, 170.0), 1);
            },
        );
        app.on(
            |hit: &mut Hit, _: &Hero, cx: &mut Context, _: &mut Game<Tally>| cx.despawn(hit.other),
        );
    });
    let world = played.run(1).game();
    let are_left =
        ["hero1", "coin2", "coin3", "coin4", "coin5"].map(|name| world.named(name).is_some());
    assert_eq!(are_left, [true, false, true, true, true]);
}

#[test]
fn a_reach_touches_a_box_just_when_a_point_of_the_box_is_in_it() {
    let (mut random, mut touches) = (Random::new(1), 0);
    for round in 0..400 {
        let (direction, degrees) = (random.direction(), random.between(20.0..360.0));
        let center = random.direction() * random.between(0.0..30.0);
        let size = vec2(random.between(1.0..24.0), random.between(1.0..24.0));
        let is_arc = round % 2 == 0;
        let reach = match is_arc {
            true => Reach::arc(Vec2::ZERO, direction, 20.0, degrees),
            false => Reach::turned_box(Vec2::ZERO, direction, 20.0, 6.0),
        };
        let holds = |point: Vec2| match is_arc {
            true => {
                point.length() <= 20.0
                    && direction.angle_to(point).abs().to_degrees() <= degrees / 2.0
            }
            false => {
                (0.0..=20.0).contains(&point.dot(direction))
                    && point.perp_dot(direction).abs() <= 3.0
            }
        };
        let mut points = (0..41 * 41)
            .map(|n| center + size * (vec2((n % 41) as f32, (n / 41) as f32) / 40.0 - 0.5));
        // The points lie apart, so a graze may fall between them.
        match points.any(holds) {
            true => assert!(reach.touches(center, size + 0.01), "round {round}"),
            false => assert!(!reach.touches(center, size * 0.8), "round {round}"),
        }
        touches += u32::from(reach.touches(center, size));
    }
    assert!((100..300).contains(&touches));
}

#[test]
fn a_pick_follows_the_weights() {
    let (mut random, mut counts) = (Random::new(1), [0; 3]);
    for _ in 0..4000 {
        counts[random
            .pick(&[(0, 1), (1, 0), (2, 3)], |item| item.1)
            .unwrap()
            .0] += 1;
    }
    assert!(
        (900..1100).contains(&counts[0]) && counts[1] == 0,
        "{counts:?}"
    );
    assert_eq!(random.pick(&[0, 0], |&weight| weight), None);
}

#[test]
fn every_ease_runs_from_0_to_1_with_no_jump() {
    use Ease::*;
    for ease in [Linear, In, Out, InOut, Overshoot, Bounce] {
        assert_eq!([ease.at(-1.0), ease.at(1.0)], [0.0, 1.0]);
        let at = |step: u8| ease.at(f32::from(step) / 100.0);
        assert!(
            (0..100).all(|step| (at(step + 1) - at(step)).abs() < 0.06),
            "{ease:?}"
        );
    }
}

#[test]
fn a_glow_is_drawn_on_the_layer_of_light() {
    let project = Project::new(&[object(1, "lamp", [20, 40])]);
    project.add_prefabs("[prefab.lamp]\nglow.radius = 30");
    let mut played = project.play();
    let mut placed = played.run(1).draw().placed();
    assert!(placed.any(|it| it.layer == layers::LIGHT && matches!(it.drawn, Drawn::Glow { .. })));
}
