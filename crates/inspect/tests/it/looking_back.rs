//! Finding out why, and what a rewind leaves in place.

use kumiki_inspect::{BACK, OPEN, PAUSE, PLAY_ON};
use kumiki_replay::Simulation;
use kumiki_services::{Canvas, RecordingCanvas};

use crate::desk::Desk;

#[test]
fn earlier_messages_are_listed_with_no_trace_and_after_a_step_back() {
    let mut desk = Desk::after(130);
    assert_eq!(desk.game.actors.trace().len(), 0);
    desk.press(PAUSE)
        .choose_knight()
        .shows("Damage at tick 100");
    desk.press(BACK).shows("Damage at tick 100");
    (0..31).for_each(|_| _ = desk.press(BACK));
    desk.shows("tick 99 of").shows("Damage at tick 50");
}

#[test]
fn messages_are_listed_as_they_come_and_closing_turns_the_trace_off() {
    let mut desk = Desk::after(40);
    desk.choose_knight();
    (0..20).for_each(|_| _ = desk.tick());
    assert_eq!(desk.text().matches("Damage at tick 50").count(), 1);
    desk.press(OPEN).tick();
    assert_eq!(desk.game.actors.trace().len(), 0);
}

#[test]
fn a_change_in_this_tick_is_called_so() {
    let mut desk = Desk::after(49);
    desk.press(PAUSE).choose_knight().find_change("health -");
    desk.shows("tick 50 of")
        .shows("`health` changed in this tick.");
    desk.find_change("health -").shows("and in none before");
}

#[test]
fn the_sweep_that_moved_an_actor_is_named() {
    let mut desk = Desk::after(20);
    desk.press(PAUSE).choose_knight().find_change("position");
    desk.shows("Walk at tick 21: a sweep ran desk::walk");
}

#[test]
fn a_rewind_moves_nothing_on_the_panel() {
    let mut desk = Desk::after(20);
    let tab = desk.press(PAUSE).find("actors");
    desk.press(BACK).shows("play on");
    assert_eq!(desk.find("actors"), tab);
}

#[test]
fn ticks_that_playing_on_or_an_edit_dropped_can_be_got_back() {
    let mut desk = Desk::after(60);
    desk.press(PAUSE).click("game").retype("77", "78");
    desk.press(PAUSE).tick().press(PAUSE);
    let (end, hash) = (desk.history.tick(), desk.game.hash().unwrap());
    let drops: [fn(&mut Desk); 2] = [
        |desk| _ = desk.press(PLAY_ON).press(PAUSE),
        |desk| _ = desk.retype("77", "5"),
    ];
    for drop_ticks in drops {
        (0..30).for_each(|_| _ = desk.press(BACK));
        drop_ticks(&mut desk);
        assert!(*desk.history.ticks().end() < end);
        desk.click(&format!("undo: to {end}"));
        assert_eq!(
            (desk.history.tick(), desk.game.hash().unwrap()),
            (end, hash)
        );
    }
}

#[test]
fn a_long_page_has_a_bar_that_scrolls_to_its_end() {
    let mut desk = Desk::after(60);
    desk.canvas = RecordingCanvas::new([1400.0, 260.0]);
    desk.press(PAUSE).choose_knight();
    assert!(!desk.text().contains("latest messages"));
    let [width, height] = desk.canvas.window_size();
    desk.click_at([width - 8.0, height - 10.0])
        .shows("Poison at tick 50");
}

#[test]
fn another_inspector_takes_over_the_view_and_draws_the_old_path_too() {
    let mut old = Desk::after(40);
    old.press(PAUSE).choose_knight();
    let mut new = Desk::after(40);
    new.inspector.set_view(old.inspector.view());
    new.tick();
    assert_eq!(new.text(), old.text());
    assert_eq!(new.drawn().count(), old.drawn().count() + 42);
}
