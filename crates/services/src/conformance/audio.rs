//! The rules of [`Audio`].

use super::{ConformanceError, expect};
use crate::{Audio, Playback, SoundId, Voice};

/// Checks a new [`Audio`] that knows `sound` and can play it twice at once. It cannot hear what comes out.
///
/// # Errors
/// The first rule that is broken.
pub fn audio(audio: &mut dyn Audio, sound: SoundId) -> Result<(), ConformanceError> {
    expect("the master volume starts at 1", audio.master_volume(), 1.0)?;
    for (asked, clamped) in [
        (0.25, 0.25),
        (7.0, 1.0),
        (-1.0, 0.0),
        (f32::NAN, 0.0),
        (1.0, 1.0),
    ] {
        audio.set_master_volume(asked);
        expect(
            "the master volume is kept, clamped to 0..=1",
            audio.master_volume(),
            clamped,
        )?;
    }

    let (first, second) = (start(audio, sound)?, start(audio, sound)?);
    expect(
        "each playing has a voice of its own",
        first == second,
        false,
    )?;
    for value in [0.5, -9.0, 9.0, f32::INFINITY, f32::NAN] {
        audio.set_volume(second, value);
        audio.set_pan(second, value);
        expect(
            "no volume or pan ends a voice",
            audio.is_playing(second),
            true,
        )?;
    }

    audio.stop(first);
    expect(
        "stop ends that voice and no other",
        [audio.is_playing(first), audio.is_playing(second)],
        [false, true],
    )?;

    // Enough rounds to go through a table of voices, and a generation counter of one byte.
    for _ in 0..300 {
        let next = start(audio, sound)?;
        let rule = "a stale voice never means a later sound";
        expect(rule, audio.is_playing(first), false)?;
        audio.set_volume(first, 0.0);
        audio.set_pan(first, 1.0);
        audio.stop(first);
        expect(rule, audio.is_playing(next), true)?;
        audio.stop(next);
    }

    let last = start(audio, sound)?;
    audio.stop_all();
    expect(
        "stop_all ends every voice",
        [audio.is_playing(second), audio.is_playing(last)],
        [false, false],
    )
}

/// Loops the sound, so that the check does not race the clock.
fn start(audio: &mut dyn Audio, sound: SoundId) -> Result<Voice, ConformanceError> {
    let rule = "a known sound starts while a voice is free";
    let voice = audio.play_with(sound, Playback::new().volume(0.1).looping());
    let voice = voice.ok_or_else(|| ConformanceError::new(rule, format_args!("a voice"), voice))?;
    expect(rule, audio.is_playing(voice), true)?;
    Ok(voice)
}
