use kumiki_rules::Controls;

use crate::scene::{FIRE, IDLE, Scene, object};

#[test]
fn parts_move_with_their_boss_and_shelter_it() {
    let mut scene = Scene::still(&[object("high_warden", [200.0, 200.0], &["drift.x = 20"])]);
    scene.play(60, FIRE);
    let offsets: Vec<_> = scene
        .all("cannon")
        .iter()
        .map(|part| (part.position() - scene.place("high_warden")).round())
        .collect();
    assert_eq!(offsets, [[-66.0, 12.0].into(), [66.0, 12.0].into()]);
    assert!(
        scene
            .component("high_warden", "health")
            .unwrap()
            .contains("lost: 0")
    );

    scene
        .play(2, Controls { bomb: true, ..IDLE })
        .play(40, FIRE);
    assert!(scene.all("cannon").is_empty());
    assert!(
        !scene
            .component("high_warden", "health")
            .unwrap()
            .contains("lost: 0")
    );
}

#[test]
fn a_boss_takes_its_next_gun_as_it_weakens() {
    let mut scene = Scene::still(&[object("warden", [100.0, 100.0], &["health.max = 80"])]);
    for pattern in ["Fan", "Aimed", "Spiral"] {
        assert!(
            scene.component("warden", "gun").unwrap().contains(pattern),
            "{pattern}"
        );
        scene.play(1, Controls { bomb: true, ..IDLE });
    }
    assert!(scene.all("warden").is_empty());
}
