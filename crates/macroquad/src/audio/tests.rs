use std::io::Cursor;

use kumiki_services::conformance;

use super::mixer::{Mixer, RATE};
use super::*;

/// A hundred frames at half of full scale.
const STEADY: SoundId = SoundId(1);
const OTHER: SoundId = SoundId(2);
const LOOPING: Playback = Playback::new().looping();

fn wav(channels: u16, sample_rate: u32, samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec).unwrap();
    samples
        .iter()
        .for_each(|&s| writer.write_sample(s).unwrap());
    writer.finalize().unwrap();
    bytes
}

fn speaker(voices: usize) -> (Speaker, Mixer) {
    let mixer = Mixer::new(voices);
    let mut speaker = Speaker::new(mixer.clone(), voices);
    speaker.load(STEADY, &wav(1, RATE, &[16_384; 100])).unwrap();
    (speaker, mixer)
}

fn hear<const FRAMES: usize>(mixer: &Mixer) -> [[f32; 2]; FRAMES] {
    let mut frames = [[9.0; 2]; FRAMES];
    mixer.mix(&mut frames);
    frames
}

#[test]
fn conforms() {
    conformance::audio(&mut speaker(2).0, STEADY).unwrap();
}

#[test]
fn a_sound_plays_for_its_length_at_its_volume_and_pan() {
    let (mut speaker, mixer) = speaker(4);
    let voice = speaker.play_with(STEADY, Playback::new().volume(0.5).pan(-0.5));
    assert_eq!(hear(&mixer), [[0.25, 0.125]; 99]);
    assert!(speaker.is_playing(voice.unwrap()));
    assert_eq!(hear(&mixer), [[0.25, 0.125], [0.0; 2]]);
    assert!(!speaker.is_playing(voice.unwrap()));
}

#[test]
fn a_stereo_loop_at_half_the_rate_has_no_gap_at_its_seam() {
    let (mut speaker, mixer) = speaker(1);
    let bytes = wav(2, RATE / 2, &[8192, -8192, 16_384, -16_384]);
    speaker.load(OTHER, &bytes).unwrap();
    speaker.play_with(OTHER, LOOPING);
    let heard = [(); 40].map(|()| hear::<7>(&mixer));
    let expected = [0.25, 0.375, 0.5, 0.375].map(|left| [left, -left]);
    assert_eq!(heard.as_flattened(), expected.repeat(70));
}

#[test]
fn at_the_limit_the_oldest_effect_gives_way_and_music_does_not() {
    let (mut speaker, _) = speaker(3);
    let music = speaker.play_with(STEADY, LOOPING).unwrap();
    let effects = [(); 5].map(|()| speaker.play(STEADY).unwrap());
    assert!(speaker.is_playing(music));
    let playing = effects.map(|voice| speaker.is_playing(voice));
    assert_eq!(playing, [false, false, false, true, true]);

    speaker.play_with(STEADY, LOOPING).unwrap();
    speaker.play_with(STEADY, LOOPING).unwrap();
    assert_eq!(speaker.play(STEADY), None);
    let stats = speaker.stats();
    assert_eq!((stats.live, stats.stolen, stats.refused), (3, 5, 1));
}

#[test]
fn a_clone_is_the_same_speaker_and_outlives_the_first() {
    let (mut speaker, mixer) = speaker(2);
    let mut owned: Box<dyn Audio> = Box::new(kumiki_heap::assert_none(|| speaker.clone()));
    speaker.load(OTHER, &wav(1, RATE, &[16_384; 100])).unwrap();
    speaker.set_master_volume(0.5);
    let voice = owned.play(OTHER).unwrap();
    assert_eq!(hear(&mixer), [[0.25; 2]; 10]);
    assert_eq!(speaker.stats().live, 1);
    speaker.stop(voice);
    assert!(!owned.is_playing(voice));
    drop(speaker);
    assert!(owned.play(STEADY).is_some());
}

#[test]
fn master_volume_zero_is_true_silence() {
    let (mut speaker, mixer) = speaker(4);
    speaker.set_master_volume(0.0);
    speaker.play_with(STEADY, LOOPING);
    assert_eq!(hear(&mixer), [[0.0; 2]; 300]);
    speaker.set_master_volume(1.0);
    assert_eq!(hear::<300>(&mixer)[299], [0.5; 2]);
    speaker.set_master_volume(0.0);
    hear::<256>(&mixer);
    assert_eq!(hear(&mixer), [[0.0; 2]; 300]);
}

#[test]
fn stopping_fades_out_without_a_click() {
    let (mut speaker, mixer) = speaker(1);
    let music = speaker.play_with(STEADY, LOOPING).unwrap();
    speaker.stop(music);
    let heard = hear::<300>(&mixer).map(|frame| frame[0]);
    assert!(heard[0] > 0.49 && heard[299] == 0.0);
    assert!(heard.windows(2).all(|pair| pair[0] - pair[1] < 0.01));
    assert!(!mixer.is_sounding(0));
}

#[test]
fn a_loud_mix_is_turned_down_and_keeps_its_balance() {
    let (mut speaker, mixer) = speaker(8);
    for _ in 0..8 {
        speaker.play_with(STEADY, Playback::new().pan(0.5));
    }
    assert_eq!(hear(&mixer), [[0.5, 1.0]; 50]);
}

#[test]
fn with_no_voices_nothing_plays_but_files_are_still_checked() {
    let mut speaker = Speaker::open(0);
    let whole = wav(1, RATE, &[1; 100]);
    let mut eight_bit = whole.clone();
    eight_bit[34] = 8;
    let bad: [(&[u8], &str); 6] = [
        (b"", "not a whole WAV"),
        (&whole[..whole.len() - 10], "not a whole WAV"),
        (&eight_bit, "8-bit"),
        (&wav(3, RATE, &[1; 3]), "3-channel"),
        (&wav(1, 100, &[1]), "at 100 Hz"),
        (&wav(1, RATE, &[]), "no samples"),
    ];
    for (bytes, expected) in bad {
        let error = speaker.load(OTHER, bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    speaker.load(OTHER, &whole).unwrap();
    assert_eq!(speaker.play(OTHER), None);
}

#[test]
fn no_damaged_header_causes_a_panic() {
    let whole = wav(2, RATE / 2, &[1; 20]);
    for (index, value) in (0..44).flat_map(|index| [0, 1, 3, 0x80, 0xff].map(|v| (index, v))) {
        let (mut speaker, mixer) = speaker(1);
        let mut bytes = whole.clone();
        bytes[index] = value;
        let loaded = speaker.load(OTHER, &bytes).is_ok();
        assert_eq!(speaker.play_with(OTHER, LOOPING).is_some(), loaded);
        hear::<64>(&mixer);
    }
}

#[test]
fn playing_and_mixing_allocate_nothing() {
    let (mut speaker, mixer) = speaker(4);
    kumiki_heap::assert_none(|| {
        for _ in 0..20 {
            let voice = speaker.play(STEADY).unwrap();
            speaker.set_pan(voice, 1.0);
            hear::<16>(&mixer);
        }
        speaker.stop_all();
    });
}
