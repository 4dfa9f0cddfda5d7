use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use kumiki_replay::{Ending, Error, History, Recording, save, verify};

use crate::tag::{Tag, after, fails_with, input};

/// A file on a disk that can fill up.
#[derive(Clone)]
pub(crate) struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    pub(crate) fn with_room(bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Vec::with_capacity(bytes))))
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap();
        match file.capacity() - file.len() {
            0 => Err(io::Error::other("the disk is full")),
            room => file.write(&bytes[..room.min(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn recording(game: &Tag) -> (History<Tag>, File) {
    let file = File::with_room(1 << 16);
    let mut history = History::new(game, 1 << 20).unwrap();
    history.record(game, file.clone()).unwrap();
    (history, file)
}

fn play(history: &mut History<Tag>, game: &mut Tag, ticks: std::ops::Range<u64>) {
    ticks.for_each(|tick| history.step(game, input(tick)).unwrap());
}

fn recorded(ticks: u64) -> Vec<u8> {
    let mut game = Tag::new(1);
    let (mut history, file) = recording(&game);
    play(&mut history, &mut game, 0..ticks);
    drop(history);
    file.bytes()
}

#[test]
fn a_stored_recording_of_format_3_verifies() {
    let mut game = Tag::new(1);
    verify(&mut game, include_bytes!("../stored/tag-3.kumiki")).unwrap();
    assert_eq!(game.state(), after(1, (0..200).map(input)).state());
}

#[test]
fn a_recording_starts_from_a_save_and_goes_on_across_a_load_and_a_rewind() {
    let mut game = after(1, (0..70).map(input));
    let (mut history, file) = recording(&game);
    play(&mut history, &mut game, 0..100);
    let quick = save(&game).unwrap();
    play(&mut history, &mut game, 100..190);
    history.load(&mut game, &quick).unwrap();
    play(&mut history, &mut game, 500..700);
    history.seek(&mut game, 333).unwrap();
    play(&mut history, &mut game, 900..1000);
    history.stop_recording().unwrap();

    let (mut twin, file) = (Tag::new(1), Recording::parse(&file.bytes()).unwrap());
    assert_eq!((file.ticks(), file.ending), (70..=433, Ending::Finished));
    let mut replay = History::play(&mut twin, &file, 1 << 20).unwrap();
    for tick in [433, 70, 261, 259, 260, 400] {
        history.seek(&mut game, tick).unwrap();
        replay.seek(&mut twin, tick).unwrap();
        assert_eq!(twin.state(), game.state(), "tick {tick}");
    }
}

#[test]
fn recording_allocates_nothing_and_a_kill_loses_under_a_second() {
    let mut game = Tag::new(1);
    let (mut history, file) = recording(&game);
    play(&mut history, &mut game, 0..100);
    kumiki_heap::assert_none(|| play(&mut history, &mut game, 100..359));
    let killed = Recording::parse(&file.bytes()).unwrap();
    assert_eq!((killed.ticks(), killed.ending), (0..=300, Ending::CutShort));
}

#[test]
fn a_file_cut_anywhere_plays_as_far_as_it_goes() {
    let whole = recorded(150);
    let mut reached = Vec::new();
    for length in 0..=whole.len() {
        let mut game = Tag::new(1);
        match verify(&mut game, &whole[..length]) {
            Ok(()) => reached.push(game.actors.tick()),
            Err(error) => assert!(reached.is_empty(), "{error}"),
        }
    }
    reached.dedup();
    assert_eq!(reached, [0, 60, 120, 150]);
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let whole = recorded(150);
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        assert!(Recording::parse(&damaged).is_err(), "byte {at}");
    }
}

#[test]
fn other_data_is_named_and_can_be_tried_unchecked() {
    let (bytes, mut faster) = (recorded(150), Tag::new(2));
    fails_with(verify(&mut faster, &bytes), "other speed (speed.toml)");
    let unchecked = Recording::parse(&bytes).unwrap().unchecked();
    let mut history = History::play(&mut faster, &unchecked, 0).unwrap();
    history.seek(&mut faster, u64::MAX).unwrap();
    assert_eq!(faster.state(), after(2, (0..150).map(input)).state());
}

#[test]
fn changed_rules_are_caught_at_the_tick_that_they_change() {
    let mut game = Tag::new(1);
    game.leaks_from = 77;
    assert!(matches!(
        verify(&mut game, &recorded(150)),
        Err(Error::Diverged(77))
    ));
}

#[test]
fn the_tick_that_panics_is_in_the_file() {
    let mut game = Tag::new(1);
    let (mut history, file) = recording(&game);
    game.panics_at = 75;
    catch_unwind(AssertUnwindSafe(move || {
        play(&mut history, &mut game, 0..100)
    }))
    .unwrap_err();
    let file = Recording::parse(&file.bytes()).unwrap();
    assert_eq!((file.ticks(), file.ending), (0..=75, Ending::Panicked));
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let mut game = Tag::new(1);
    let (mut history, file) = recording(&game);
    play(&mut history, &mut game, 0..60);
    file.0.lock().unwrap().shrink_to_fit();
    let stepped = (60..120).try_for_each(|tick| history.step(&mut game, input(tick)));
    fails_with(stepped, "the disk is full");
    assert!(!history.is_recording());
    play(&mut history, &mut game, 120..200);
    history.seek(&mut game, 130).unwrap();
    assert_eq!(game.state(), after(1, (0..130).map(input)).state());
}

#[test]
fn wherever_the_disk_fills_every_step_and_load_happens_and_the_file_plays() {
    let quick = save(&after(1, (0..5).map(input))).unwrap();
    let run = |room| {
        let (mut game, file) = (Tag::new(1), File::with_room(room));
        let mut history = History::new(&game, 100_000).unwrap();
        history.record(&game, file.clone()).unwrap();
        let mut failures = Vec::new();
        for tick in 0..200 {
            match tick {
                70 => _ = history.load(&mut game, &quick).unwrap(),
                150 => history.seek(&mut game, 140).unwrap(),
                _ => {}
            }
            failures.extend(history.step(&mut game, input(tick)).err());
        }
        failures.extend(history.stop_recording().err());
        (game.state(), failures, file.bytes())
    };
    let (end, _, whole) = run(1 << 16);
    for room in (100..whole.len()).step_by(19) {
        let (state, failures, bytes) = run(room);
        assert!(
            state == end && matches!(failures[..], [Error::Write(_)]),
            "{room}: {failures:?}"
        );
        verify(&mut Tag::new(1), &bytes).unwrap();
    }
}
