use kumiki_replay::{Pass, Simulation, fetch, load, save, store};
use kumiki_services::{MemoryStorage, Storage};

use crate::tag::{Runner, Tag, after, fails_with, input};

#[test]
fn play_from_a_save_has_the_hashes_of_play_that_never_stopped() {
    let (mut game, mut later) = (after(1, (0..100).map(input)), Tag::new(1));
    assert_eq!(load(&mut later, &save(&game).unwrap()).unwrap(), None);
    for tick in 100..200 {
        game.step(&input(tick), Pass::Live);
        later.step(&input(tick), Pass::Live);
        assert_eq!(later.state(), game.state());
    }
}

#[test]
fn a_save_from_other_data_loads_with_a_warning() {
    let warning = load(&mut Tag::new(2), &save(&Tag::new(1)).unwrap()).unwrap();
    assert_eq!(
        warning.unwrap(),
        "the save was made with other speed (speed.toml)"
    );
}

#[test]
fn a_save_that_cannot_be_used_says_why_and_changes_nothing() {
    let mut other = after(1, (0..30).map(input));
    let good = save(&other).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    other
        .actors
        .each_mut::<&mut Runner>(|runner| runner.at = 1 << 50);
    let unfit = save(&other).unwrap();
    other.name = "chess";
    let mut game = after(1, (0..100).map(input));
    let before = game.state();
    for (bytes, words) in [
        (Vec::new(), "it is no save"),
        (good[..40].to_vec(), "cut short"),
        (changed(60), "checksum"),
        (changed(8), "format 0"),
        (unfit, "off the field"),
        (save(&other).unwrap(), "another game, \"chess\""),
    ] {
        fails_with(load(&mut game, &bytes), words);
        assert_eq!(game.state(), before);
    }
}

#[test]
fn storing_keeps_a_save_that_this_game_may_not_be_able_to_read() {
    let (game, mut storage) = (Tag::new(1), MemoryStorage::new());
    fails_with(fetch(&mut storage, "quick"), "nothing has been saved");
    storage
        .save("quick", b"KUMIKISV\x09\x00 from a newer game")
        .unwrap();
    for _ in 0..2 {
        store(&game, &mut storage, "quick").unwrap();
    }
    assert_eq!(fetch(&mut storage, "quick").unwrap(), save(&game).unwrap());
    assert!(
        fetch(&mut storage, "quick-old")
            .unwrap()
            .ends_with(b"newer game")
    );
}
