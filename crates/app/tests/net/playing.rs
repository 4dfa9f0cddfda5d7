//! What happens between two who play: sounds, stalls, menus, partings and desyncs.

use std::fs;

use kumiki_app::Screen;
use kumiki_app::prelude::{Chosen, Context, Game, Room};
use kumiki_replay::{Error, Recording, Simulation, verify};
use kumiki_services::{Key, NullAudio};

use crate::duet::{Singer, Song, VOICES, duet};
use crate::meeting::pick;
use crate::pair::{GUEST, HOST, Pair, assert_shows, clean, loader, open, poor, text};

const WAITING: &str = "Waiting for the other player";

#[test]
fn each_note_is_heard_once_on_each_side() {
    for conditions in [clean(), poor()] {
        let mut pair = Pair::playing(conditions);
        pair.run(120);
        pair.perform(1500);
        assert_eq!(pair.settle(), [150, 100]);
        for side in &mut pair.sides {
            assert_eq!(VOICES.map(|voice| side.heard(voice)), [150, 100]);
            let rollbacks = side.runner().network_figures().unwrap().rollbacks;
            assert!(conditions == clean() || rollbacks > 100, "{rollbacks}");
        }
    }
}

#[test]
fn a_sound_that_a_correction_moves_to_another_tick_is_not_heard_again() {
    // It rings when the guest has stood still for a moment, which the host often guesses too soon.
    let define = || {
        let mut app = duet();
        app.each_tick(|_, game| {
            let is_due = game.state.sheet.len() < game.state.ticks as usize / 60;
            if is_due && game.player(1).axis("walk") == 0.0 {
                game.state.sheet.push(0);
                game.play("alto");
            }
        });
        app
    };
    let mut pair = Pair::new([open(define), open(define)], poor());
    pair.start();
    while pair.confirmed()[GUEST] < 900 {
        let walks = (45..53).contains(&(pair.confirmed()[GUEST] % 60));
        pair.sides[GUEST].tilt("walk", f32::from(walks));
        pair.run(1);
    }
    pair.run(20);
    for side in &mut pair.sides {
        assert_eq!(side.heard("alto"), 15);
    }
}

#[test]
fn the_input_delay_suits_the_link_and_play_keeps_its_speed() {
    for (conditions, delays) in [(clean(), 1..=1), (poor(), 4..=5)] {
        let mut pair = Pair::playing(conditions);
        pair.perform(300);
        let before = pair.confirmed();
        pair.perform(600);
        for (side, before) in pair.sides.iter_mut().zip(before) {
            let figures = side.runner().network_figures().unwrap();
            assert!(delays.contains(&figures.input_delay), "{figures:?}");
            assert!(side.game().ticks() > before + 585);
        }
    }
}

#[test]
fn a_stall_is_shown_and_both_then_go_on_level() {
    for (stall, stopped) in [(6, HOST), (30, GUEST), (180, HOST), (180, GUEST)] {
        let mut pair = Pair::playing(clean());
        pair.perform(60);
        pair.run_only(&[1 - stopped], stall);
        assert_eq!(
            text(&mut pair.sides[1 - stopped]).contains(WAITING),
            stall > 40
        );

        let before = pair.confirmed()[HOST];
        pair.perform(240);
        assert!(pair.confirmed()[HOST] > before + 230);
        assert!(!text(&mut pair.sides[1 - stopped]).contains(WAITING));

        // If it were still ahead, its own note would wait as long to be confirmed.
        let waiter = 1 - stopped;
        let sung = pair.settle()[waiter];
        pair.sides[waiter].hold("sing");
        pair.run(5);
        assert_eq!(pair.sides[waiter].game().game.state.notes[waiter], sung + 1);
    }
}

#[test]
fn a_time_in_which_neither_ran_is_not_taken_for_silence() {
    let mut pair = Pair::playing(poor());
    pair.run_only(&[], 60 * 60);
    pair.perform(150);
    assert_eq!(pair.settle(), [15, 10]);
}

#[test]
fn when_one_is_killed_the_other_is_told_and_can_save_and_go_on_alone() {
    for killed in [HOST, GUEST] {
        let mut pair = Pair::playing(poor());
        pair.perform(200);
        pair.run_only(&[1 - killed], 11 * 60);
        let side = &mut pair.sides[1 - killed];
        assert_eq!(side.screen(), Screen::Paused);
        assert_shows(side, "silent for 10 seconds");

        let (ticks, hash) = (side.game().ticks(), side.game().hash().unwrap());
        side.tap(Key::F6);
        pick(side, "Resume");
        assert!(side.run(100).game().ticks() >= ticks + 100);
        assert_eq!(side.tap(Key::F9).game().hash().unwrap(), hash);
    }
}

#[test]
fn one_who_leaves_says_so_at_once() {
    let mut pair = Pair::playing(clean());
    pair.perform(60);
    pair.sides[GUEST].tap(Key::Escape);
    pick(&mut pair.sides[GUEST], "Back to the title");
    pair.run(3);
    assert_eq!(pair.screens(), [Screen::Paused, Screen::Title]);
    assert_shows(&mut pair.sides[HOST], "the other player has left");
}

#[test]
fn menus_and_lost_focus_on_one_side_hold_up_neither() {
    let mut pair = Pair::playing(poor());
    pair.perform(60);
    pair.sides[GUEST]
        .runner()
        .suspend(&mut NullAudio::new())
        .unwrap();
    pair.run(60);
    assert_eq!(pair.screens(), [Screen::Playing; 2]);
    pair.sides[GUEST].tap(Key::Escape);
    pair.run(60);
    let (before, sung) = (pair.confirmed(), pair.sides[GUEST].game().game.state.notes);
    pair.perform(200);
    assert_eq!(pair.screens(), [Screen::Playing, Screen::Paused]);
    assert_shows(&mut pair.sides[GUEST], "The game goes on");
    assert!(
        pair.confirmed()
            .iter()
            .zip(before)
            .all(|(now, then)| *now > then + 180)
    );

    pair.sides[GUEST].tap(Key::Escape);
    assert_eq!(pair.settle(), [sung[HOST] + 20, sung[GUEST]]);
}

#[test]
fn rewinding_loading_and_reloading_are_off() {
    let mut pair = Pair::playing(clean());
    let save = pair.sides[HOST].save();
    for key in [Key::F6, Key::F1, Key::F2, Key::Comma, Key::F9] {
        pair.perform(30);
        pair.sides[HOST].tap(key);
    }
    pair.sides[HOST].runner().open_file(Ok(save));
    assert_shows(&mut pair.sides[HOST], "Not while you play online");
    assert!(pair.sides[HOST].reload().is_err());
    assert!(!pair.sides[HOST].runner().inspector().is_open());
    assert_eq!(pair.settle(), [15, 10]);
}

#[test]
fn a_desync_is_named_and_leaves_a_recording_on_each_side() {
    let drifting = || {
        let mut app = duet();
        app.each_tick(|actors, game| {
            if game.state.ticks == 200 {
                actors.each_mut::<&mut Singer>(|singer| singer.steps += 1000);
            }
        });
        app
    };
    let mut pair = Pair::new([open(duet), open(drifting)], poor());
    pair.start();
    pair.perform(400);
    assert_eq!(pair.screens(), [Screen::Paused; 2]);
    for side in &mut pair.sides {
        assert_shows(
            side,
            "first differ at tick 200. In the other player's, actor ",
        );
        assert_shows(side, "component `singer`: steps is ");
    }

    let files = fs::read_dir(pair.folder.path()).unwrap();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.sort();
    assert_shows(&mut pair.sides[HOST], paths[1].to_str().unwrap());
    let [guests, hosts] = [0, 1].map(|file| fs::read(&paths[file]).unwrap());
    assert!(*Recording::parse(&hosts).unwrap().ticks().end() >= 200);
    let replay = |bytes| verify(&mut loader(duet).new_game(0).unwrap(), bytes);
    replay(&hosts).unwrap();
    assert!(matches!(replay(&guests), Err(Error::Diverged(200))));
}

#[test]
fn the_guest_joins_unasked_and_chooses_on_a_page_for_both() {
    let define = || {
        let mut app = duet();
        app.join_by("sing");
        app.settings.action("bag");
        app.menu("bag", |_, page| page.button("Tune up").then_some(7));
        app.on(
            |chosen: &mut Chosen, _: &Room, _: &mut Context, game: &mut Game<Song>| {
                game.state.sheet.push(chosen.choice.into());
            },
        );
        app
    };
    let mut pair = Pair::new([open(define), open(define)], poor());
    pair.start();
    pair.settle();
    assert!(pair.sides[HOST].game().game.has_joined(GUEST));

    pair.sides[HOST].press("bag");
    pair.settle();
    pick(&mut pair.sides[GUEST], "Tune up");
    pair.settle();
    for side in &mut pair.sides {
        assert_eq!(side.game().game.state.sheet, [7]);
        assert!(!side.shows("Tune up"));
    }
}

#[test]
fn guessing_and_going_back_allocate_nothing() {
    let mut pair = Pair::playing(poor());
    for tick in 0..300 {
        pair.sides[GUEST].tilt("walk", (tick / 20 % 2) as f32);
        pair.run(1);
    }
    let host = pair.sides[HOST].runner();
    assert!(host.network_figures().unwrap().rollbacks > 5);
    let report = serde_json::to_value(host.session().report().unwrap()).unwrap();
    assert_eq!(report["heap_allocations"], 0);
}
