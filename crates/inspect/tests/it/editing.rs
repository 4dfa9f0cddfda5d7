//! Changing values, and whose the keys and the mouse are meanwhile.

use kumiki_inspect::{CANCEL, CLICK, PAUSE};
use kumiki_services::{Canvas, Space};

use crate::desk::{Desk, Mind, Mood};

fn at_the_lamp() -> Desk {
    let mut desk = Desk::after(4);
    desk.press(PAUSE);
    desk.inspector.choose(Some(desk.game.lamp));
    desk.tick();
    desk
}

fn mind(desk: &Desk) -> Mind {
    Mind::clone(&desk.game.actors.get::<Mind>(desk.game.lamp).unwrap())
}

#[test]
fn a_text_an_enum_and_an_option_that_is_none_can_be_changed() {
    let mut desk = at_the_lamp();
    desk.retype("\"Onward\"", "12 ways home")
        .retype("Calm", "Cross")
        .retype("none", "[3, 4.5]");
    let expected = Mind {
        motto: "12 ways home".into(),
        goal: Some([3.0, 4.5]),
        mood: Mood::Cross,
    };
    assert_eq!(mind(&desk), expected, "{}", desk.text());

    desk.retype("4.5", "9")
        .retype("Cross", r#"{"Chasing": {"speed": 2}}"#);
    assert_eq!(mind(&desk).goal, Some([3.0, 9.0]));
    assert_eq!(mind(&desk).mood, Mood::Chasing { speed: 2.0 });
}

#[test]
fn a_variant_that_does_not_exist_is_refused_with_those_that_do() {
    let mut desk = at_the_lamp();
    desk.retype("Calm", "Sleepy")
        .shows("Not changed:")
        .shows("Cross");
    assert_eq!(mind(&desk).mood, Mood::Calm);
}

#[test]
fn the_games_own_state_is_shown_and_can_be_changed() {
    let mut desk = Desk::after(4);
    desk.press(PAUSE).click("game").shows("gold 77");
    desk.retype("77", "500");
    assert_eq!(desk.game.gold, 500);
}

#[test]
fn what_is_typed_is_not_the_games_and_can_be_cancelled() {
    let mut desk = at_the_lamp();
    desk.click("Calm").input.type_text("Cross");
    assert!(desk.tick().inspector.has_input());
    desk.press(CANCEL).shows("mood Calm");
    assert!(!desk.inspector.has_input() && !desk.history.is_altered());
}

#[test]
fn a_click_is_the_games_only_if_it_is_off_the_panel() {
    let mut desk = Desk::after(4);
    let on_panel = (desk.canvas).convert(desk.find("pending"), Space::Window, Space::Canvas);
    for (point, is_the_panels) in [(on_panel, true), ([5.0, 5.0], false)] {
        desk.input.set_pointer(Some(point));
        desk.input.set_held(CLICK, true);
        assert_eq!(desk.tick().inspector.has_input(), is_the_panels);
        assert_eq!(desk.tick().inspector.has_input(), is_the_panels);
        desk.input.set_held(CLICK, false);
        assert!(!desk.tick().tick().inspector.has_input());
    }
}
