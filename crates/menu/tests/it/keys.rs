//! By keys alone, and by a pad alone.

use kumiki_services::Key::*;
use kumiki_services::SoundId;

use super::*;

#[test]
fn every_control_is_worked_by_keys_and_by_a_pad_however_often_it_is_drawn() {
    let devices = [
        [Down, Left, Right, Enter, Escape, X],
        [LeftStickDown, PadLeft, PadRight, PadSouth, PadEast, PadEast],
    ];
    for [down, left, right, accept, back, new] in devices {
        for draws in [0, 1, 8] {
            let mut player = Player::new(options);
            player.draws_each_tick = draws;
            player.press(&[accept, down, left, right, right, right, down, left, down]);
            player.press(&[
                accept, right, down, right, right, left, accept, down, accept, new,
            ]);
            assert!(!player.values.left);
            player.wait(12);
            player.press(&[back]);
            let expected = Values {
                on: true,
                volume: 0.3,
                level: 2,
                name: "BA".into(),
                key: Some(new),
                left: true,
                ..Values::default()
            };
            assert_eq!(player.values, expected);
        }
    }
}

#[test]
fn a_held_direction_repeats_and_stops_at_the_end_but_a_press_wraps() {
    let mut player = Player::new(buttons::<30, 1>);
    for ticks in [24, 31, 600, 1] {
        player.hold(Down, ticks);
        player.hold(Enter, 100);
    }
    assert_eq!(player.values.pressed, [1, 4, 29, 0]);
}

#[test]
fn a_grid_is_crossed_in_four_directions_and_a_short_last_row_is_reached() {
    let mut player = Player::new(buttons::<7, 3>);
    for key in [Right, Down, Right, Right, Down, Up, Up, Up] {
        player.press(&[key, Enter]);
    }
    assert_eq!(player.values.pressed, [1, 4, 5, 5, 6, 3, 0, 6]);
}

#[test]
fn a_disabled_button_is_skipped_and_a_warning_moves_no_focus() {
    let mut player = Player::new(|menu, values| {
        let mut page = menu.page(0);
        if !values.pressed.is_empty() {
            page.warning("Mind out");
        }
        for number in 0..4 {
            if page.button_if(number % 2 == 1, number) {
                values.pressed.push(number);
            }
        }
    });
    player.press(&[Enter, Enter, Down, Enter]);
    player.tap("2");
    assert_eq!(player.values.pressed, [1, 1, 3]);
}

#[test]
fn the_focus_is_kept_for_coming_back_and_not_once_the_menu_has_closed() {
    let mut player = Player::new(buttons::<3, 1>);
    player.press(&[Down]);
    for (between, expected) in [(options as fn(&mut Menu, &mut Values), 1), (|_, _| {}, 0)] {
        player.page = between;
        player.wait(1);
        assert_eq!(player.find("Options").is_some(), player.menu.is_open());
        player.page = buttons::<3, 1>;
        // The first is the press that opens the page.
        player.press(&[Enter, Enter]);
        assert_eq!(std::mem::take(&mut player.values.pressed), [expected]);
    }
}

#[test]
fn a_question_always_opens_on_its_first_answer_and_going_back_gives_that() {
    let mut player = Player::new(|menu, values| {
        let answer = menu.page(0).question("Start again?", &["No", "Yes"]);
        values.pressed.extend(answer);
    });
    player.press(&[Enter, Down, Enter, Escape]);
    for page in [options, player.page] {
        player.page = page;
        player.wait(1);
    }
    player.press(&[Enter]);
    assert_eq!(player.values.pressed, [0, 1, 0, 0]);
}

#[test]
fn a_guarded_page_outlasts_a_hammered_button_and_a_held_one() {
    let mut player = Player::new(|menu, values| {
        let mut page = menu.page(0);
        page.guard();
        values.left |= page.back("Again");
    });
    for _ in 0..20 {
        player.press(&[Space]);
        player.wait(15);
        player.tap("Again");
    }
    player.hold(Space, 200);
    assert!(!player.values.left);
    player.press(&[Space]);
    assert!(player.values.left);
}

#[test]
fn typed_text_keeps_to_its_limit_and_going_back_drops_it() {
    let mut player = Player::new(options);
    player.press(&[Down, Down, Down]);
    for (typed, end, name) in [
        ("組木\u{8}é123", Enter, "組é12"),
        ("\u{8}", Escape, "組é12"),
    ] {
        player.press(&[Enter]);
        assert!(player.menu.is_capturing());
        player.input.type_text(typed);
        player.press(&[end]);
        assert_eq!((&*player.values.name, player.values.left), (name, false));
    }
    assert!(!player.menu.is_capturing());
}

#[test]
fn the_wait_for_a_key_ends_with_escape_a_tap_or_time() {
    let ends: [fn(&mut Player); 3] = [|p| p.press(&[Escape]), |p| p.tap("Back"), |p| p.wait(301)];
    for end in ends {
        let mut player = Player::new(options);
        player.press(&[Up, Up, Enter]);
        assert!(player.find("Press a key").is_some());
        end(&mut player);
        player.press(&[X]);
        assert_eq!(player.values, Values::default());
    }
}

#[test]
fn a_long_text_is_scrolled_through_and_a_button_out_of_sight_is_not_pressed() {
    let mut player = Player::new(|menu, values| {
        let mut page = menu.page(0);
        (0..40).for_each(|line| page.text(line));
        values.left |= page.button("Done");
    });
    let mut seen = [false; 40];
    for _ in 0..30 {
        for (line, seen) in seen.iter_mut().enumerate() {
            *seen |= player.find(&line.to_string()).is_some();
        }
        player.press(&[Down]);
    }
    assert_eq!(seen, [true; 40]);
    player.hold(Up, 300);
    assert!(player.find("0").is_some());
    player.press(&[Enter]);
    assert!(player.find("Done").is_some() && !player.values.left);
    player.press(&[Enter]);
    assert!(player.values.left);
}

#[test]
fn each_thing_done_makes_one_sound() {
    let mut player = Player::new(options);
    let sounds = &mut player.menu.style.sounds;
    [sounds.step, sounds.accept, sounds.back] = [0, 1, 2].map(|id| Some(SoundId(id)));
    player.press(&[Down, Left, Right, Down, Down, Enter, Enter, Escape]);
    let played = player.audio.played().iter().map(|played| played.sound.0);
    assert_eq!(Vec::from_iter(played), [0, 0, 0, 0, 1, 1, 2]);
}
