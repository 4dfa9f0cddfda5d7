//! The rules of [`Audio`].

use super::{ConformanceError, expect};
use crate::{Audio, Bus, Playback, SoundId, Voice};

/// Checks a new [`Audio`] that knows `sound` and can play it twice at once. It cannot hear what comes out.
///
/// # Errors
/// The first rule that is broken.
#[inline]
pub fn audio(audio: &mut dyn Audio, sound: SoundId) -> Result<(), ConformanceError> {
    voices(audio, sound)?;
    mixing(audio, sound)
}

#[inline]
fn voices(audio: &mut dyn Audio, sound: SoundId) -> Result<(), ConformanceError> {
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

/// Buses, pitch, fades and the pause.
#[inline]
fn mixing(audio: &mut dyn Audio, sound: SoundId) -> Result<(), ConformanceError> {
    for [bus, other] in [[Bus::Music, Bus::Effects], [Bus::Effects, Bus::Music]] {
        expect("a bus's volume starts at 1", audio.bus_volume(bus), 1.0)?;
        for (asked, clamped) in [(0.25, 0.25), (-1.0, 0.0), (f32::NAN, 0.0), (7.0, 1.0)] {
            audio.set_bus_volume(bus, asked);
            let rule = "a bus's volume is kept, clamped to 0..=1";
            expect(rule, audio.bus_volume(bus), clamped)?;
            let others = [audio.bus_volume(other), audio.master_volume()];
            expect("a bus's volume moves no other", others, [1.0; 2])?;
        }
    }

    let (first, second) = (start(audio, sound)?, start(audio, sound)?);
    let playing = |audio: &dyn Audio| [first, second].map(|voice| audio.is_playing(voice));
    for value in [0.5, 0.0, -9.0, f32::INFINITY, f32::NAN] {
        audio.set_pitch(first, value);
        audio.fade(first, 0.0, value);
        expect("no pitch or fade ends a voice", playing(audio), [true; 2])?;
    }

    expect("sound starts unpaused", audio.is_paused(), false)?;
    for paused in [true, true, false] {
        audio.set_paused(paused);
        expect("a pause is kept", audio.is_paused(), paused)?;
        expect("a pause ends no voice", playing(audio), [true; 2])?;
    }

    audio.fade_out(first, 60.0);
    let rule = "fade_out makes that voice stale at once, and no other";
    expect(rule, playing(audio), [false, true])?;
    audio.stop_all();
    Ok(())
}

/// Loops the sound, so that the check does not race the clock.
#[inline]
fn start(audio: &mut dyn Audio, sound: SoundId) -> Result<Voice, ConformanceError> {
    let rule = "a known sound starts while a voice is free";
    let voice = audio.play_with(sound, Playback::new().volume(0.1).looping());
    let voice = voice.ok_or_else(|| ConformanceError::new(rule, format_args!("a voice"), voice))?;
    expect(rule, audio.is_playing(voice), true)?;
    Ok(voice)
}
