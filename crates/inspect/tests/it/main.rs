//! The inspector, used through keys and clicks on a canvas that records.

mod desk;
mod editing;
mod looking_back;

use kumiki_inspect::{ACCEPT, BACK, FORWARD, OPEN, PAUSE, PLAY_ON};
use kumiki_services::Drawn;

use crate::desk::{Desk, Health};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

#[test]
fn closed_it_draws_nothing_and_holds_nothing() {
    let mut desk = Desk::after(20);
    desk.press(OPEN).press(PAUSE).press(BACK);
    assert_eq!((desk.text().as_str(), desk.history.tick()), ("", 24));
}

#[test]
fn keys_step_either_way_and_closing_goes_back_to_the_present() {
    let mut desk = Desk::after(20);
    desk.press(BACK)
        .press(BACK)
        .press(BACK)
        .press(FORWARD)
        .shows("tick 19 of 21");
    desk.press(OPEN);
    assert_eq!(
        (desk.history.tick(), desk.history.is_altered()),
        (22, false)
    );
}

#[test]
fn playing_on_from_the_past_drops_the_old_future() {
    let mut desk = Desk::after(20);
    desk.press(BACK).press(BACK).press(BACK).press(PLAY_ON);
    desk.shows("tick 19 of 19 (altered)");
}

#[test]
fn the_timeline_can_be_dragged_and_the_game_slowed() {
    let mut desk = Desk::after(99);
    desk.press(PAUSE);
    let [x, y] = desk.find("<");
    desk.click_at([x + 76.0, y + 16.0]).shows("tick 26 of 100");
    assert!(
        desk.find("F3 play on from here")[1] > y + 16.0,
        "the bar has not moved"
    );
    desk.click("speed 1/1").press(PAUSE);
    (0..10).for_each(|_| _ = desk.tick());
    assert_eq!(desk.history.tick(), 31);
}

#[test]
fn the_list_is_filtered_by_component() {
    let mut desk = Desk::after(1);
    desk.shows("0v1").shows("1v1").click("health");
    assert!(
        desk.text().contains("0v1") && !desk.text().contains("1v1"),
        "{}",
        desk.text()
    );
}

#[test]
fn a_click_on_the_field_shows_an_actor_with_its_fields_family_and_timers() {
    let mut desk = Desk::after(4);
    desk.press(PAUSE).click_on_field([5.0, 50.0]);
    assert_eq!(desk.inspector.chosen(), Some(desk.game.knight));
    desk.shows("points 100")
        .shows("armoured false")
        .shows("child 1v1")
        .shows("Poison in 45 ticks and every 50");
}

#[test]
fn a_number_and_a_flag_can_be_changed_and_seeking_stays_exact() {
    let mut desk = Desk::after(4);
    desk.press(PAUSE).choose_knight().click("100");
    desk.input.type_text("42");
    desk.tick()
        .press(ACCEPT)
        .click("false")
        .shows("points 42")
        .shows("armoured true");
    desk.press(BACK)
        .shows("points 100")
        .press(FORWARD)
        .shows("points 42");
    assert!(desk.history.is_altered());
}

#[test]
fn a_number_that_does_not_fit_is_refused_in_words() {
    for typed in ["-1", "many", "1.5", "99999999999999999999999"] {
        let mut desk = Desk::after(4);
        desk.press(PAUSE).choose_knight().click("100");
        desk.input.type_text(typed);
        desk.tick().press(ACCEPT).shows("Not changed:");
        assert_eq!(
            desk.game
                .actors
                .get::<Health>(desk.game.knight)
                .unwrap()
                .points,
            100
        );
    }
}

#[test]
fn it_goes_back_to_when_a_component_changed_and_shows_the_causes() {
    let mut desk = Desk::after(130);
    desk.press(PAUSE).choose_knight();
    for (tick, points) in [("tick 100 of", "points 94"), ("tick 50 of", "points 97")] {
        desk.find_change("health -")
            .shows(tick)
            .shows(points)
            .shows("Damage")
            .shows("Poison");
    }
}

#[test]
fn the_chosen_actors_path_is_drawn_on_both_sides_of_the_present() {
    let mut desk = Desk::after(40);
    (0..10).for_each(|_| _ = desk.press(BACK));
    let dots = desk
        .choose_knight()
        .drawn()
        .filter_map(|drawn| match drawn {
            Drawn::Circle {
                center,
                radius: 1.5,
                color,
            } => Some((center[0], *color)),
            _ => None,
        });
    let dots = Vec::from_iter(dots);
    assert!(dots.is_sorted_by(|a, b| a.0 < b.0));
    assert_eq!(
        Vec::from_iter(dots.chunk_by(|a, b| a.1 == b.1).map(<[_]>::len)),
        [32, 10]
    );
    assert_eq!(desk.history.tick(), 31);
}

#[test]
fn showing_and_stepping_allocate_nothing() {
    let mut desk = Desk::after(60);
    desk.choose_knight();
    for tab in ["actors", "chosen", "game", "pending", "figures"] {
        desk.click(tab);
        let mut canvas = kumiki_services::NullCanvas::new([1000.0, 600.0]);
        desk.input.set_held(BACK, true);
        kumiki_heap::assert_none(|| {
            desk.inspector
                .tick(&mut desk.input, &mut desk.game, &mut desk.history)
                .unwrap();
            desk.inspector.draw(&mut canvas, &desk.game, &desk.history);
        });
        desk.input.set_held(BACK, false);
    }
}

#[test]
fn notes_do_not_pile_up_in_an_inspector_that_is_never_drawn() {
    let mut inspector = kumiki_inspect::Inspector::new();
    kumiki_heap::assert_none(|| {
        for frame in 0..10_000 {
            inspector.note(format_args!("frame {frame}"));
        }
    });
}
