use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use kumiki_rules::Controls;

use super::*;

fn header() -> Header {
    let origin = |fingerprint| Origin {
        fingerprint,
        name: None,
    };
    Header {
        seed: 7,
        rules: 1,
        levels: origin(1),
        prefabs: origin(2),
    }
}

fn hash_after(tick: usize) -> u64 {
    (tick as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Records `ticks` ticks, and lets `end` decide how the run ends.
fn record(ticks: usize, end: impl FnOnce(Recorder)) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::create(file.path(), &header()).unwrap();
    for tick in 1..=ticks {
        recorder.begin_tick(Controls::from_bits(tick as u8));
        recorder.end_tick(hash_after(tick)).unwrap();
    }
    end(recorder);
    std::fs::read(file.path()).unwrap()
}

fn finished(ticks: usize) -> Vec<u8> {
    record(ticks, |recorder| recorder.finish().unwrap())
}

/// Returns how many ticks played.
fn play(bytes: &[u8], hash: impl Fn(usize) -> u64) -> Result<usize> {
    let mut playhead = Playhead::new(Recording::parse(bytes)?, &header())?;
    let mut tick = 0;
    while let Some(controls) = playhead.controls() {
        tick += 1;
        assert_eq!(controls, Controls::from_bits(tick as u8));
        playhead.advance(hash(tick))?;
    }
    Ok(tick)
}

#[test]
fn every_tick_comes_back_whatever_the_length() {
    for ticks in [0, 1, 59, 60, 61, 120, 200] {
        let bytes = finished(ticks);
        assert_eq!(play(&bytes, hash_after).unwrap(), ticks);
        assert_eq!(Recording::parse(&bytes).unwrap().caveat(), None);
    }
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let error = play(&finished(200), |tick| {
        hash_after(tick) + u64::from(tick >= 77)
    });
    assert!(error.unwrap_err().to_string().contains("at tick 77:"));
}

#[test]
fn a_difference_that_spares_the_lowest_byte_is_caught_within_the_second() {
    let error = play(&finished(200), |tick| hash_after(tick) ^ (1 << 40));
    assert!(error.unwrap_err().to_string().contains("at tick 60:"));
}

#[test]
fn damage_to_any_byte_is_an_error() {
    let bytes = finished(150);
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        let error = Recording::parse(&damaged).unwrap_err().to_string();
        assert!(error.contains("damaged"), "byte {at}: {error}");
    }
    assert!(Recording::parse(&[&bytes[..], b"x"].concat()).is_err());
}

#[test]
fn a_file_cut_anywhere_after_its_header_plays_its_whole_seconds() {
    let bytes = finished(150);
    let block = BLOCK_BYTES + CHECKSUM_BYTES;
    let start = bytes.len() - 3 * block;
    for end in 0..bytes.len() {
        let cut = &bytes[..end];
        if end < start {
            assert!(Recording::parse(cut).is_err());
        } else {
            assert_eq!(play(cut, hash_after).unwrap(), (end - start) / block * 60);
            let caveat = Recording::parse(cut).unwrap().caveat().unwrap();
            assert!(caveat.contains("cut short"));
        }
    }
}

#[test]
fn the_tick_that_panicked_is_in_the_file() {
    let bytes = record(70, |mut recorder| {
        let crash = catch_unwind(AssertUnwindSafe(move || {
            recorder.begin_tick(Controls::from_bits(71));
            panic!("a bug in the rules");
        }));
        assert!(crash.is_err());
    });
    assert_eq!(play(&bytes, hash_after).unwrap(), 71);
    let caveat = Recording::parse(&bytes).unwrap().caveat().unwrap();
    assert!(caveat.contains("panicked in tick 71"));
}

#[test]
fn other_rules_and_other_data_are_each_named() {
    let mut ours = header();
    ours.rules = 2;
    ours.prefabs.fingerprint = 3;
    let recording = Recording::parse(&finished(1)).unwrap();
    let error = Playhead::new(recording, &ours).unwrap_err().to_string();
    assert!(error.contains("other rules") && error.contains("other prefabs"));
    assert!(!error.contains("other level"));
}
