use kumiki_app::prelude::*;

use crate::{edited, fox};

const FOX: &str = r#"gid="177" x="104" y="240""#;

/// How high the fox is at the top of a jump, with the button held for so many ticks.
fn jump_height(held: u64) -> f32 {
    let mut played = edited(&[]);
    let floor = fox(played.run(6).game()).0.at.y;
    let mut top = floor;
    played.hold("jump");
    for tick in 0..40 {
        if tick == held {
            played.release("jump");
        }
        top = top.min(fox(played.run(1).game()).0.at.y);
    }
    floor - top
}

#[test]
fn the_height_of_a_jump_follows_the_button() {
    let [tap, half, whole] = [1, 10, 40].map(jump_height);
    assert!(
        8.0 < tap && tap + 8.0 < half && half + 8.0 < whole,
        "{tap}, {half}, {whole}"
    );
}

#[test]
fn a_jump_may_come_a_few_ticks_after_the_edge_but_no_later() {
    for (late, jumps) in [(3, true), (9, false)] {
        let mut played = edited(&[(FOX, r#"gid="177" x="1112" y="192""#)]);
        played.tilt("run", 1.0).run(1);
        played.run_until(100, |world| !fox(world).1.on_floor);
        played.run(late).press("jump");
        assert_eq!(
            fox(played.game()).1.velocity.y < 0.0,
            jumps,
            "{late} ticks late"
        );
    }
}

#[test]
fn a_jump_may_come_a_few_ticks_before_landing() {
    let mut played = edited(&[(FOX, r#"gid="177" x="104" y="200""#)]);
    played.run_until(100, |world| fox(world).0.at.y >= 232.0);
    played.hold("jump").run(12);
    assert!(fox(played.game()).0.at.y < 220.0);
    assert_eq!(played.heard("jump"), 1);
}

#[test]
fn a_spike_takes_the_path_of_the_lift() {
    let spike = r#"<object id="5" gid="225" x="920" y="224" width="32" height="32""#;
    let follow = r#"<property name="follow.path" type="object" value="8"/>"#;
    let moving = format!(r#"{spike} name="spike"><properties>{follow}</properties></object>"#);
    let mut played = edited(&[(&format!("{spike}/>"), &moving)]);
    let world = played.run(186).game();
    let place = world
        .actors
        .get::<Place>(world.named("spike").unwrap())
        .unwrap();
    assert!((place.at.x - 1032.0).abs() < 1.0, "{}", place.at);
}

#[test]
fn an_enemy_becomes_a_platform() {
    let beetle = r#"<object id="4" gid="193" x="712" y="224" width="32" height="32""#;
    let platform = r#"<property name="body.solid" value="top"/>"#;
    let changed = format!("{beetle}><properties>{platform}</properties></object>");
    let mut played = edited(&[
        (FOX, r#"gid="177" x="712" y="212""#),
        (&format!("{beetle}/>"), &changed),
    ]);
    let world = played.run(60).game();
    let (place, body) = fox(world);
    assert_eq!((world.game.state.falls, body.on_floor), (0, true));
    assert!(
        (place.at.y - 215.0).abs() < 0.1 && place.at.x > 725.0,
        "it rides at {}",
        place.at
    );
}
