//! The inspector as the runner has it: with its keys bound, and beside a game that listens to them too.

use kumiki_app::prelude::*;
use kumiki_frame::Frame;
use kumiki_services::{Canvas, Drawn, RecordingCanvas, Space};

use crate::project::{Played, Project, Tally, object};

/// Draws in a large window, and gives the point of the canvas at which a text is.
fn find(played: &mut Played, label: &str) -> Option<[f32; 2]> {
    let mut canvas = RecordingCanvas::new([1600.0, 900.0]);
    played.runner().draw(&mut canvas, &Frame::new(), 1.0);
    let found = canvas.placed().find_map(|placed| match &placed.drawn {
        Drawn::Text { text, position, .. } if text == label => Some(position.map(|it| it + 3.0)),
        _ => None,
    });
    Some(canvas.convert(found?, Space::Window, Space::Canvas))
}

#[track_caller]
pub(crate) fn click<'a>(played: &'a mut Played, label: &str) -> &'a mut Played {
    // The panel asks for its margin once, so only the first canvas has one.
    find(played, label);
    let point = find(played, label).expect(label);
    played.controller().move_mouse(point);
    // The panel sees a click as it is drawn.
    find(played.tap(Key::MouseLeft), label);
    played.run(1)
}

fn fires_by_mouse_and_enter(app: &mut App<Tally>) {
    let keys = [Key::MouseLeft, Key::NumpadEnter];
    app.settings.action("swing").keys(0, &keys);
    app.each_tick(|_, game| game.state.deaths += u32::from(game.player(0).held("swing")));
}

fn opened() -> (Project, Played) {
    let project = Project::new(&[object(1, "hero", [20, 100])]);
    let mut played = project.play_with(fires_by_mouse_and_enter);
    played.tap(Key::F1);
    (project, played)
}

#[test]
fn an_actor_goes_by_its_prefab_and_name_and_the_games_own_state_is_shown() {
    let (_project, mut played) = opened();
    let hero = played.game().named("hero1").unwrap();
    assert!(find(&mut played, &format!("{hero:?} hero hero1")).is_some());
    click(&mut played, "game");
    assert!(find(&mut played, "score").is_some() && find(&mut played, "random -").is_some());
}

#[test]
fn the_game_gets_no_click_on_the_panel_and_either_enter_accepts_what_esc_would_cancel() {
    let (_project, mut played) = opened();
    click(&mut played, "game");
    for (old, typed, key, score) in [
        ("0", "70", Key::Enter, 70),
        ("70", "80", Key::Escape, 70),
        ("70", "90", Key::NumpadEnter, 90),
    ] {
        click(&mut played, old).controller().type_text(typed);
        played.run(1).tap(key);
        assert_eq!(played.game().game.state, Tally { score, deaths: 0 });
        assert!(played.runner().inspector().is_paused());
    }
    played.tap(Key::F2).tap(Key::NumpadEnter);
    assert_eq!(played.game().game.state.deaths, 1);
}

#[test]
fn esc_pauses_with_the_panel_open() {
    let (_project, mut played) = opened();
    let tick = played.tap(Key::Escape).runner().session().ticks();
    assert_eq!(played.run(10).runner().session().ticks(), tick);
    assert!(played.runner().inspector().is_open());
}
