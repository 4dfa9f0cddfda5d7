//! By the mouse, and by a finger alone.

use super::*;

#[test]
fn every_control_is_worked_by_a_finger_on_a_phone_held_either_way() {
    for window in [[390.0, 844.0], [844.0, 390.0]] {
        let mut player = Player::new(options);
        player.canvas.set_window_size(window);
        player.touch(&[[-5.0; 2]]);
        player.tap("Mute");
        player.tap("Easy");
        let [x, y] = player.find("Music").unwrap();
        player.touch(&[[x, y]]);
        assert_eq!(
            player.values.volume, 0.0,
            "the label is no part of the slider"
        );
        player.touch(&[[x, y], [x + 40.0, y], [400.0, y + 50.0]]);
        player.tap("Name");
        player.wait(1);
        player.input.type_text("Kit");
        player.tap("Back");
        assert!(!player.values.left, "a tap elsewhere only ends the typing");
        player.wait(1);
        player.tap("Back");
        let expected = Values {
            on: true,
            volume: 1.0,
            level: 1,
            name: "Kit".into(),
            left: true,
            ..Values::default()
        };
        assert_eq!(player.values, expected);

        let [mute, music] = ["Mute", "Music"].map(|text| player.find(text).unwrap());
        let [mute, music] =
            [mute, music].map(|at| player.canvas.convert(at, Space::Canvas, Space::Window));
        assert!(music[1] - mute[1] >= 39.9, "a row is as high as a finger");
    }
}

#[test]
fn a_drag_scrolls_and_presses_nothing() {
    let mut player = Player::new(buttons::<30, 1>);
    assert_eq!(player.find("29"), None);
    for _ in 0..5 {
        player.touch(&[[160.0, 160.0], [160.0, 120.0], [160.0, 20.0]]);
    }
    player.tap("29");
    assert_eq!(player.values.pressed, [29]);
}

#[test]
fn the_mouse_takes_the_focus_only_when_it_moves_and_its_wheel_scrolls() {
    let mut player = Player::new(buttons::<30, 1>);
    for text in ["1", "3"] {
        player.input.move_mouse(player.find(text).unwrap());
        player.wait(1);
    }
    player.press(&[Key::Enter, Key::Down, Key::Enter, Key::MouseLeft]);
    player.input.turn_wheel([0.0, 2.0]);
    player.wait(1);
    player.press(&[Key::MouseLeft]);
    assert_eq!(player.values.pressed, [3, 4, 3, 7]);
}

#[test]
fn a_tap_within_one_tick_counts() {
    let mut player = Player::new(buttons::<3, 1>);
    player.input.set_finger(player.find("2"));
    player.input.set_finger(None);
    player.wait(1);
    assert_eq!(player.values.pressed, [2]);
}

#[test]
fn a_finger_that_was_down_when_the_page_opened_presses_nothing() {
    let mut player = Player::new(buttons::<3, 1>);
    player.input.set_finger(player.find("1"));
    player.wait(1);
    player.page = buttons::<4, 1>;
    player.wait(2);
    player.touch(&[]);
    assert_eq!(player.values, Values::default());
}
