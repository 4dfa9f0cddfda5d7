mod formats;
mod marks;
#[cfg(feature = "vorbis")]
mod ogg;
#[cfg(feature = "vorbis")]
#[path = "../../tests/sounds/oggs.rs"]
mod oggs;
#[path = "../../tests/sounds/tones.rs"]
mod tones;
#[path = "../../tests/sounds/waves.rs"]
mod waves;

use std::io::Cursor;

use kumiki_services::conformance;

use super::desktop::{Mixer, RATE};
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
    speaker
        .load_sound(STEADY, &wav(1, RATE, &[16_384; 100]))
        .unwrap();
    (speaker, mixer)
}

fn hear<const FRAMES: usize>(mixer: &Mixer) -> [[f32; 2]; FRAMES] {
    let mut frames = [[9.0; 2]; FRAMES];
    mixer.mix(&mut frames);
    frames
}

fn left(mixer: &Mixer, frames: u32) -> Vec<f32> {
    let mut mix = vec![[0.0; 2]; frames as usize];
    mixer.mix(&mut mix);
    mix.iter().map(|frame| frame[0]).collect()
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
    speaker.load_sound(OTHER, &bytes).unwrap();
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
    speaker
        .load_sound(OTHER, &wav(1, RATE, &[16_384; 100]))
        .unwrap();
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
fn pitch_changes_the_speed_of_one_voice_at_once() {
    let (mut speaker, mixer) = speaker(2);
    let fast = speaker.play_with(STEADY, Playback::new().pitch(2.0).pan(-1.0));
    let slow = speaker.play_with(STEADY, Playback::new().pan(1.0)).unwrap();
    hear::<50>(&mixer);
    assert!(!speaker.is_playing(fast.unwrap()));
    speaker.set_pitch(slow, 0.5);
    assert_eq!(hear(&mixer), [[0.0, 0.5]; 99]);
    hear::<1>(&mixer);
    assert!(!speaker.is_playing(slow));
}

/// The level on the left after so many more seconds, to two places.
fn level_after(seconds: f32, mixer: &Mixer) -> f32 {
    let mut frames = vec![[0.0; 2]; (seconds * RATE as f32) as usize];
    mixer.mix(&mut frames);
    (frames.last().unwrap()[0] * 100.0).round() / 100.0
}

#[test]
fn fades_are_even_and_each_starts_where_the_last_had_got_to() {
    let (mut speaker, mixer) = speaker(1);
    let voice = speaker.play_with(STEADY, LOOPING.fade_in(1.0)).unwrap();
    assert_eq!([0.2, 0.6].map(|time| level_after(time, &mixer)), [0.1, 0.4]);
    speaker.fade(voice, 0.4, 1.0);
    assert_eq!([0.5, 1.0].map(|time| level_after(time, &mixer)), [0.3, 0.2]);
    speaker.fade_out(voice, 1.0);
    assert_eq!(level_after(0.5, &mixer), 0.1);
    assert_eq!(
        (level_after(0.5, &mixer), mixer.is_sounding(0)),
        (0.0, false)
    );
}

#[test]
fn a_sound_that_is_fading_out_still_obeys_the_volumes_and_stop_all() {
    for silence in [
        |s: &mut Speaker| s.set_master_volume(0.0),
        Speaker::stop_all,
    ] {
        let (mut speaker, mixer) = speaker(1);
        let voice = speaker.play_with(STEADY, LOOPING).unwrap();
        speaker.fade_out(voice, 60.0);
        silence(&mut speaker);
        assert_eq!(level_after(0.01, &mixer), 0.0);
    }
}

#[test]
fn music_and_effects_have_volumes_of_their_own_and_music_is_never_stolen() {
    let (mut speaker, mixer) = speaker(2);
    speaker
        .load_music(OTHER, &wav(1, RATE, &[16_384; 1000]))
        .unwrap();
    speaker.set_bus_volume(Bus::Music, 0.5);
    speaker.play_with(OTHER, Playback::new().pan(-1.0));
    speaker.play(STEADY);
    speaker.play_with(STEADY, LOOPING.pan(1.0));
    assert_eq!(hear(&mixer), [[0.25, 0.5]]);
    speaker.set_bus_volume(Bus::Effects, 0.0);
    assert_eq!(hear::<300>(&mixer)[299], [0.25, 0.0]);
}

#[test]
fn a_pause_is_silent_and_holds_each_voice_in_its_place() {
    let (mut speaker, mixer) = speaker(2);
    speaker
        .load_sound(OTHER, &wav(1, RATE, &[16_384; 1000]))
        .unwrap();
    speaker.play(OTHER);
    speaker.set_paused(true);
    hear::<256>(&mixer);
    assert_eq!(hear(&mixer), [[0.0; 2]; 2000]);
    speaker.set_paused(false);
    let heard = hear::<1000>(&mixer);
    assert_eq!(heard.iter().filter(|frame| frame[0] > 0.0).count(), 744);
}

#[test]
fn with_no_device_effects_are_refused_and_loops_wait_for_one() {
    let (mut speaker, mixer) = speaker(2);
    mixer.set_connected(false);
    assert_eq!((speaker.play(STEADY), speaker.stats().capacity), (None, 0));
    assert!(speaker.play_with(STEADY, LOOPING).is_some());
    assert_eq!(hear(&mixer), [[0.5; 2]]);
}

#[test]
fn unloading_cuts_a_sound_off_and_frees_its_id() {
    let (mut speaker, mixer) = speaker(2);
    let file = wav(1, RATE, &[1; 9]);
    let voice = speaker.play_with(STEADY, LOOPING).unwrap();
    speaker.unload(STEADY);
    assert_eq!(hear(&mixer), [[0.0; 2]]);
    assert_eq!(
        (speaker.is_playing(voice), speaker.status(STEADY)),
        (false, SoundStatus::Missing)
    );
    speaker.load_sound(STEADY, &file).unwrap();
    assert_eq!(speaker.status(STEADY), SoundStatus::Ready);
}

#[test]
fn a_loop_goes_on_with_the_sound_that_replaces_its_own_but_not_with_a_damaged_one() {
    let (mut speaker, mixer) = speaker(2);
    let audio: &mut dyn Audio = &mut speaker;
    let looped = audio.play_with(STEADY, LOOPING.fade_in(9.0)).unwrap();
    audio.set_volume(looped, 0.5);
    let once = audio.play(STEADY).unwrap();
    audio
        .load(STEADY, &wav(1, RATE, &[-8192; 9]), Bus::Effects)
        .unwrap();
    assert_eq!(hear(&mixer), [[-0.125; 2]; 20]);
    assert_eq!(
        [looped, once].map(|voice| audio.is_playing(voice)),
        [true, false]
    );

    let error = audio
        .load(STEADY, b"half a file", Bus::Effects)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("cannot load sound 1: it is not")
    );
    assert_eq!(hear(&mixer), [[-0.125; 2]; 20]);
}

#[test]
fn no_damaged_header_causes_a_panic() {
    let whole = wav(2, RATE / 2, &[1; 20]);
    for (index, value) in (0..44).flat_map(|index| [0, 1, 3, 0x80, 0xff].map(|v| (index, v))) {
        let (mut speaker, mixer) = speaker(1);
        let mut bytes = whole.clone();
        bytes[index] = value;
        let loaded = speaker.load_sound(OTHER, &bytes).is_ok();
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
