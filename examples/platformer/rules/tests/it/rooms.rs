use kumiki_actor::With;
use kumiki_replay::Simulation;
use platformer_rules::components::{Body, Hurts};
use platformer_rules::{Buttons, Game};

use crate::{edited, play, script};

const FOX: &str = r#"gid="177" x="104" y="240""#;

/// How high the fox is at the top of a jump, with the button held for so many ticks.
fn jump_height(held: usize) -> f32 {
    let (mut game, mut top) = (edited(&[]), f32::INFINITY);
    play(&mut game, &script("s"));
    let floor = game.fox().1.at.y;
    for tick in 0..40 {
        play(&mut game, &[Buttons { jump: tick < held, ..Buttons::default() }]);
        top = top.min(game.fox().1.at.y);
    }
    floor - top
}

#[test]
fn the_height_of_a_jump_follows_the_button() {
    let [tap, half, whole] = [1, 10, 40].map(jump_height);
    assert!(8.0 < tap && tap + 8.0 < half && half + 8.0 < whole, "{tap}, {half}, {whole}");
}

#[test]
fn a_jump_may_come_a_few_ticks_after_the_edge_but_no_later() {
    for (late, jumps) in [(3, true), (9, false)] {
        let mut game = edited(&[(FOX, r#"gid="177" x="1112" y="192""#)]);
        let run = script("r")[0];
        play(&mut game, &[run]);
        while game.fox().1.on_floor {
            play(&mut game, &[run]);
        }
        play(&mut game, &vec![run; late]);
        play(&mut game, &script("R")[..1]);
        assert_eq!(game.fox().1.velocity.y < 0.0, jumps, "{late} ticks late");
    }
}

#[test]
fn a_jump_may_come_a_few_ticks_before_landing() {
    let mut game = edited(&[(FOX, r#"gid="177" x="104" y="200""#)]);
    while game.fox().1.at.y < 232.0 {
        play(&mut game, &[Buttons::default()]);
    }
    play(&mut game, &script("SS"));
    assert!(game.fox().1.at.y < 220.0, "at tick {}", game.ticks());
}

#[test]
fn a_spike_takes_the_path_of_the_lift() {
    let spike = r#"<object id="5" gid="225" x="920" y="224" width="32" height="32""#;
    let follow = r#"<property name="follow.path" type="object" value="8"/>"#;
    let moving = format!("{spike}><properties>{follow}</properties></object>");
    let mut game = edited(&[(&format!("{spike}/>"), &moving)]);
    let place = |game: &Game| {
        let mut x = 0.0;
        game.actors.each::<(&Body, With<Hurts>)>(|(it, _)| {
            x += if it.home.x == 920.0 { it.at.x } else { 0.0 };
        });
        x
    };
    assert_eq!(place(&game), 920.0);
    play(&mut game, &script(&"s".repeat(31)));
    assert!((place(&game) - 1032.0).abs() < 1.0, "{}", place(&game));
}

#[test]
fn an_enemy_becomes_a_platform() {
    let beetle = r#"<object id="4" gid="193" x="712" y="224" width="32" height="32""#;
    let platform = r#"<property name="platform" type="bool" value="true"/>"#;
    let changed = format!("{beetle}><properties>{platform}</properties></object>");
    let mut game =
        edited(&[(FOX, r#"gid="177" x="712" y="212""#), (&format!("{beetle}/>"), &changed)]);
    play(&mut game, &script("ssssssssss"));
    let fox = game.fox().1;
    assert_eq!((game.world.progress.falls, fox.on_floor), (0, true));
    assert!((fox.at.y - 215.0).abs() < 0.1 && fox.at.x > 725.0, "it rides at {}", fox.at);
}
