//! What needs the game's insides: its history, its services and its saves.

use kumiki::{Loader, Playable, PlayedBy, Session};
use kumiki_collide::BruteForce;
use kumiki_frame::Frame;
use kumiki_replay::{History, Simulation};
use kumiki_rules::{Controls, FIELD, Game, Outcome};
use kumiki_services::{Canvas, Drawn, Key, RecordingCanvas, Space};

use crate::bot;
use crate::data::Flags;
use crate::lantern::Lantern;
use crate::settings::{HISTORY_BYTES, lantern_run};

fn loader() -> Loader<Lantern> {
    let define = || {
        let mut settings = lantern_run(Flags::default());
        settings.history_bytes(0);
        settings
    };
    Loader::new(define, None, kumiki::collision).unwrap()
}

fn autoplay(seed: u64) -> Session<Lantern> {
    let loader = loader();
    Session::new(&loader, loader.new_game(seed).unwrap(), PlayedBy::Bot).unwrap()
}

fn run_to(session: &mut Session<Lantern>, tick: u64) {
    while session.ticks() < tick {
        session.step(&[]).unwrap();
    }
}

#[test]
fn the_choice_of_services_never_changes_the_game() {
    let mut session = autoplay(5);
    let mut twin = Game::new(&loader().data().content(), 5, Box::new(BruteForce::new()));
    let (mut frame, mut canvas) = (Frame::new(), RecordingCanvas::new(FIELD));
    while session.game.game.outcome() == Outcome::Playing {
        twin.tick(bot::play(&twin, &frame), &frame);
        session.step(&[]).unwrap();
        if twin.ticks().is_multiple_of(60) {
            twin.draw(&mut canvas, &frame, 0.5);
            canvas.clear();
            assert_eq!(
                twin.state_hash(),
                session.game.game.state_hash(),
                "tick {}",
                twin.ticks()
            );
        }
        frame.reset();
    }
    assert_eq!(twin.state_hash(), session.game.game.state_hash());
    assert_eq!(twin.outcome(), Outcome::Won);
}

#[test]
fn a_history_keeps_to_its_budget_and_adds_no_allocation() {
    let mut session = autoplay(0);
    let (history, counts) = kumiki_heap::count(|| History::new(&session.game, HISTORY_BYTES));
    assert!(counts.bytes <= HISTORY_BYTES as u64, "{counts:?}");
    session.history = history.unwrap();
    kumiki_heap::assert_none(|| {
        run_to(&mut session, 3000);
        for tick in [0, 3000, 0] {
            session.history.seek(&mut session.game, tick).unwrap();
        }
    });
}

#[test]
#[ignore = "it is slow unless optimised, so .ci/run runs it in release"]
fn an_hour_of_play_keeps_to_the_budget_and_can_be_rewound_to_its_first_minute() {
    let mut session = autoplay(0);
    let before = kumiki_heap::thread_counts();
    session.history = History::new(&session.game, HISTORY_BYTES).unwrap();
    let (mut early_hash, mut games) = (0, 1);
    for tick in 1..=60 * 60 * 60 {
        let restart = session.game.game.outcome() != Outcome::Playing;
        games += u32::from(restart);
        let controls = Controls {
            restart,
            ..Controls::from_bits(session.game.autoplay().unwrap())
        };
        let input = controls.to_bits();
        kumiki_heap::assert_none(|| session.history.step(&mut session.game, input)).unwrap();
        if tick == 3000 {
            early_hash = session.game.game.state_hash();
        }
    }
    let bytes = (kumiki_heap::thread_counts() - before).net_bytes();
    println!("{games} games, and a history of {bytes} bytes");
    assert!(bytes <= HISTORY_BYTES as i64);

    session.history.seek(&mut session.game, 3000).unwrap();
    assert_eq!(session.game.game.state_hash(), early_hash);
}

/// Cuts or changes a save in one of many ways, and makes its checksum good again.
fn spoil(save: &[u8], seed: u64) -> Vec<u8> {
    let mut state = seed;
    let mut below = |limit: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let mut bytes = save[..save.len() - 4].to_vec();
    // Most bytes are names, and a wrong name is soon refused. These mark CBOR's numbers.
    let numbers = Vec::from_iter(
        (1..bytes.len())
            .filter(|&at| matches!(bytes[at - 1], 0x18..=0x1b | 0xf9..=0xfb) || bytes[at] < 0x18),
    );
    for _ in 0..=below(3) {
        let (anywhere, number) = (below(bytes.len()), numbers[below(numbers.len())]);
        match below(8) {
            0 => bytes[anywhere] = below(256) as u8,
            1..=4 => bytes[number] = below(24) as u8,
            _ => bytes[number] = [0x7b, 0x7e, 0x7f, 0x80, 0xfe, 0xff][below(6)],
        }
    }
    if below(16) == 0 {
        bytes.truncate(below(bytes.len()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_spoilt_save_plays_or_leaves_the_game_as_it_was() {
    let mut session = autoplay(0);
    let saves = [900, 3000, 6600].map(|tick| {
        run_to(&mut session, tick);
        kumiki_replay::save(&session.game).unwrap()
    });
    let (mut loaded, mut canvas) = (0, RecordingCanvas::new(FIELD));
    for seed in 0..2000 {
        let (bytes, before) = (
            spoil(&saves[seed % 3], seed as u64),
            session.game.hash().unwrap(),
        );
        let ((), counts) = kumiki_heap::count(|| {
            if session.history.load(&mut session.game, &bytes).is_err() {
                return assert_eq!(session.game.hash().unwrap(), before, "seed {seed}");
            }
            loaded += 1;
            for tick in 0..60 {
                session.history.step(&mut session.game, tick + 16).unwrap();
            }
            session
                .game
                .game
                .draw(&mut canvas, &session.game.frame, 0.5);
            canvas.clear();
        });
        assert!(counts.bytes < 64 << 20, "seed {seed}: {counts:?}");
    }
    assert!((200..1800).contains(&loaded), "{loaded}");
}

#[test]
fn the_pilots_lives_can_be_edited_in_the_inspector() {
    let mut played = kumiki::drive(|| lantern_run(Flags::default()));
    let game = &played.run(5).tap(Key::F1).game().game;
    let ship = game.actors().map(|actor| actor.id()).find(|&actor| {
        let mut is_pilot = false;
        let listed = (game.world()).components(actor, |it| is_pilot |= it.name == "pilot");
        listed.is_ok() && is_pilot
    });
    played.runner().inspector().choose(ship);

    let (mut canvas, frame) = (RecordingCanvas::new([1600.0, 900.0]), Frame::new());
    played.tap(Key::F2).runner().draw(&mut canvas, &frame, 1.0);
    let texts = canvas.placed().filter_map(|placed| match &placed.drawn {
        Drawn::Text { text, position, .. } => Some((text, position.map(|it| it + 3.0))),
        _ => None,
    });
    let (_, value) = texts.skip_while(|it| it.0 != "lives").nth(1).unwrap();
    let point = canvas.convert(value, Space::Window, Space::Canvas);
    played.controller().move_mouse(point);
    (played.tap(Key::MouseLeft).runner()).draw(&mut canvas, &frame, 1.0);
    played.run(1).controller().type_text("7");
    played.run(1).tap(Key::Enter).tap(Key::F2).run(5);
    let tally = serde_json::to_value(played.game().game.tally()).unwrap();
    assert_eq!(tally["lives"], 7);
}
