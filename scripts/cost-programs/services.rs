use std::hint::black_box;

use kumiki_services::{Audio, MemoryStorage, RecordingAudio, SoundId, Storage};

fn play(audio: &mut dyn Audio, storage: &mut dyn Storage) {
    for argument in std::env::args() {
        audio.play(SoundId(0));
        storage.save("latest", argument.as_bytes()).unwrap();
    }
}

pub fn main() {
    let (mut audio, mut storage) = (RecordingAudio::default(), MemoryStorage::new());
    play(black_box(&mut audio), black_box(&mut storage));
    let latest = storage.load("latest").unwrap().unwrap();
    println!("{} {}", audio.count(SoundId(0)), latest.len());
}
