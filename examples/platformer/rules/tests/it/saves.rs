use kumiki_replay::{History, Simulation, load, save, verify};

use crate::{AUTOPLAY, edited, play, script};

#[test]
fn saves_from_every_room_go_on_as_if_the_game_had_never_stopped() {
    let (buttons, mut game, mut other) = (script(AUTOPLAY), edited(&[]), edited(&[]));
    for part in buttons.chunks(buttons.len().div_ceil(20)) {
        assert_eq!(load(&mut other, &save(&game).unwrap()).unwrap(), None);
        play(&mut game, part);
        play(&mut other, part);
        assert_eq!(other.hash().unwrap(), game.hash().unwrap(), "at tick {}", game.ticks());
    }
    assert!(other.world.progress.won.is_some());
}

#[test]
fn a_stored_save_goes_on_to_the_ending() {
    let mut game = edited(&[]);
    load(&mut game, include_bytes!("../stored/cave.save")).unwrap();
    assert_eq!(&*game.world.progress.room, "cave.tmx");
    let rest = &script(AUTOPLAY)[game.ticks() as usize..];
    play(&mut game, rest);
    assert!(game.world.progress.won.is_some());
}

#[test]
fn a_stored_recording_verifies() {
    verify(&mut edited(&[]), include_bytes!("../stored/woods.kumiki")).unwrap();
}

#[test]
fn a_history_keeps_to_its_budget_and_allocates_nothing() {
    let (buttons, mut game) = (script(AUTOPLAY), edited(&[]));
    let (history, made) = kumiki_heap::count(|| History::new(&game, 4_000_000));
    let mut history = history.unwrap();
    assert!(made.bytes <= 4_000_000, "{made:?}");
    let ((), counts) = kumiki_heap::count(|| {
        buttons.iter().for_each(|&buttons| history.step(&mut game, buttons).unwrap());
    });
    assert_eq!(counts.allocations, 0);

    let end = game.hash().unwrap();
    history.seek(&mut game, 100).unwrap();
    assert_eq!(&*game.world.progress.room, "woods.tmx");
    history.seek(&mut game, buttons.len() as u64).unwrap();
    assert_eq!(game.hash().unwrap(), end);
}

/// Changes or cuts a save, and makes its checksum good again.
fn spoil(save: &[u8], mut seed: u64) -> Vec<u8> {
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(12_345);
        (seed >> 33) as usize % limit
    };
    let mut bytes = save[..save.len() - 4].to_vec();
    // Most bytes are names, and a wrong name is soon refused. These mark CBOR's numbers.
    let is_number =
        |&at: &usize| matches!(bytes[at - 1], 0x18..=0x1b | 0xf9..=0xfb) || bytes[at] < 0x18;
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
    let (buttons, mut game, mut loaded) = (script(AUTOPLAY), edited(&[]), 0);
    let saves = Vec::from_iter(buttons.chunks_exact(buttons.len() / 4).take(3).map(|part| {
        play(&mut game, part);
        save(&game).unwrap()
    }));
    for seed in 0..2000 {
        let (bytes, before) = (spoil(&saves[seed % 3], seed as u64), game.hash().unwrap());
        let ((), counts) = kumiki_heap::count(|| match load(&mut game, &bytes) {
            Ok(_) => {
                loaded += 1;
                play(&mut game, &buttons[..60]);
            }
            Err(_) => assert_eq!(game.hash().unwrap(), before, "seed {seed}"),
        });
        assert!(counts.bytes < 16_000_000, "seed {seed}: {counts:?}");
    }
    assert!((200..1800).contains(&loaded), "{loaded} loaded");
}
