use kumiki_app::Playable;
use kumiki_app::prelude::*;
use kumiki_app::replay::{History, Pass, Recording, Simulation, load, save, verify};
use platformer_rules::Progress;
use platformer_rules::gates::Gate;
use platformer_rules::things::Checkpoint;

use crate::{fox, new_game};

fn autoplay(game: &mut World<Progress>, ticks: u64) {
    for _ in 0..ticks {
        game.step(&game.autoplay().unwrap(), Pass::Live);
    }
}

#[test]
fn saves_from_every_room_go_on_as_if_the_game_had_never_stopped() {
    let (mut game, mut other) = (new_game(), new_game());
    while game.game.outcome() == Outcome::Playing {
        assert!(game.ticks() < 20_000, "the script does not win");
        assert_eq!(load(&mut other, &save(&game).unwrap()).unwrap(), None);
        autoplay(&mut game, 500);
        autoplay(&mut other, 500);
        assert_eq!(
            other.hash().unwrap(),
            game.hash().unwrap(),
            "at tick {}",
            game.ticks()
        );
    }
}

#[test]
fn a_save_of_version_1_keeps_its_progress() {
    let mut game = new_game();
    let warning = load(&mut game, include_bytes!("../stored/cave.save")).unwrap();
    assert!(warning.unwrap().contains("version 1, here 2"));
    let mut raised = 0;
    game.actors
        .each::<&Checkpoint>(|flag| raised += u32::from(flag.raised));
    assert_eq!((&**game.game.room(), game.ticks()), ("cave", 4800));
    assert_eq!(
        (game.game.state.coins, game.game.tiles.edits().len(), raised),
        (56, 18, 3)
    );
    let mut gates = Vec::new();
    game.actors.each::<&Gate>(|gate| gates.push(gate.open));
    assert_eq!(gates, [true, false]);

    // It is riding a lift.
    assert_eq!(fox(&game).0.at, vec2(1_512.730_5, 223.777_34));
    for _ in 0..60 {
        game.step(&game.inputs(|_| {}), Pass::Live);
    }
    assert_eq!((game.game.state.falls, fox(&game).1.on_floor), (0, true));
}

#[test]
fn a_recording_of_version_1_opens_and_names_its_rules() {
    let bytes = include_bytes!("../stored/woods.kumiki");
    assert_eq!(Recording::parse(bytes).unwrap().ticks(), 0..=1800);
    let error = verify(&mut new_game(), bytes).unwrap_err().to_string();
    assert!(error.contains("other rules (version 1, here 2)"), "{error}");
}

#[test]
fn a_history_keeps_to_its_budget_and_allocates_nothing() {
    let mut game = new_game();
    let (history, made) = kumiki_heap::count(|| History::new(&game, 4_000_000));
    let mut history = history.unwrap();
    // The route is read when it is first asked for.
    game.autoplay();
    assert!(made.net_bytes() <= 4_000_000, "{made:?}");
    let ((), counts) = kumiki_heap::count(|| {
        for _ in 0..6000 {
            let inputs = game.autoplay().unwrap();
            history.step(&mut game, inputs).unwrap();
        }
    });
    assert_eq!(counts.allocations, 0);

    let end = game.hash().unwrap();
    assert_ne!(*game.game.room(), "woods");
    history.seek(&mut game, 100).unwrap();
    assert_eq!(*game.game.room(), "woods");
    history.seek(&mut game, 6000).unwrap();
    assert_eq!(game.hash().unwrap(), end);
}

/// Changes or cuts a save, and makes its checksum good again.
fn spoil(save: &[u8], mut seed: u64) -> Vec<u8> {
    let mut below = |limit: usize| {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(12_345);
        (seed >> 33) as usize % limit
    };
    let mut bytes = save[..save.len() - 4].to_vec();
    // Most bytes are names, and a wrong name is soon refused. The rest are numbers and their marks.
    let is_number = |&at: &usize| !bytes[at].is_ascii_lowercase();
    let numbers = Vec::from_iter((1..bytes.len()).filter(is_number));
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
    let (mut game, mut loaded) = (new_game(), 0);
    let saves = [(); 3].map(|()| {
        autoplay(&mut game, 2500);
        save(&game).unwrap()
    });
    for seed in 0..500 {
        let (bytes, before) = (spoil(&saves[seed % 3], seed as u64), game.hash().unwrap());
        let ((), peak) = kumiki_heap::peak_bytes(|| match load(&mut game, &bytes) {
            Ok(_) => {
                loaded += 1;
                autoplay(&mut game, 30);
            }
            Err(_) => assert_eq!(game.hash().unwrap(), before, "seed {seed}"),
        });
        assert!(peak < 16_000_000, "seed {seed}: {peak} bytes");
    }
    assert!((50..450).contains(&loaded), "{loaded} loaded");
}
