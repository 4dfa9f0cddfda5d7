//! Effects and jingles. Those with a pitch keep to the music's scale.

use crate::noise::Dice;
use crate::synth::{Track, bass, bell, flute, koto, pitch, rush, sweep, taiko, wood_block};

/// Wooden pieces that scatter over `seconds`.
fn splinters(count: u32, seconds: f32) -> Track {
    let mut dice = Dice(count);
    (0..count).fold(Track::default(), |track, _| {
        let late = dice.range(0.05, 1.0);
        track.with(
            late * seconds,
            1.1 - late,
            &wood_block(dice.range(500.0, 1900.0)),
        )
    })
}

fn blast(seconds: f32) -> Track {
    rush(3600.0, 140.0, seconds)
        .with(0.0, 0.7, &sweep(130.0, 38.0, seconds * 0.7))
        .with(0.0, 0.4, &taiko(70.0))
}

fn notes(score: &str, step: f32, instrument: fn(f32, f32) -> Track) -> Track {
    Track::default().play(score, step, 1.0, instrument)
}

fn chime(hertz: f32, seconds: f32) -> Track {
    bell(hertz, seconds + 0.25)
}

/// Each sound's name, its peak level and the sound. The more often one plays, the quieter it is.
pub(crate) fn all() -> Vec<(&'static str, f32, Track)> {
    let shoot = sweep(pitch("E6"), pitch("E5"), 0.07).with(0.0, 0.25, &rush(4000.0, 1500.0, 0.03));
    let enemy_shoot =
        sweep(pitch("B4"), pitch("A3"), 0.12).with(0.0, 0.3, &rush(1500.0, 500.0, 0.06));
    let explode = rush(3400.0, 300.0, 0.36)
        .with(0.0, 0.7, &sweep(210.0, 60.0, 0.2))
        .with(0.0, 0.3, &splinters(5, 0.22));
    let explode_big = blast(1.1)
        .with(0.14, 0.6, &blast(0.6))
        .with(0.05, 0.35, &splinters(14, 0.7));
    let missile = rush(500.0, 4200.0, 0.5).with(0.0, 0.2, &sweep(420.0, 1500.0, 0.45));
    let shield_break = notes("E7 B6 F6 C6 B5", 0.035, chime)
        .with(0.0, 0.9, &rush(8000.0, 2000.0, 0.25))
        .with(0.0, 0.7, &sweep(660.0, 160.0, 0.3));
    let player_down = blast(0.9).with(0.0, 0.5, &sweep(880.0, 70.0, 0.9)).play(
        ". E5 C5 B4 F4 E4 -",
        0.09,
        0.55,
        koto,
    );
    let bomb = blast(1.6)
        .with(0.0, 0.6, &bell(pitch("A2"), 1.8))
        .with(0.0, 0.4, &rush(400.0, 7000.0, 0.9))
        .play(". A4 C5 E5 A5 B5 E6 A6", 0.05, 0.22, chime);
    let alarm = taiko(62.0)
        .with(0.0, 0.7, &bell(pitch("E3"), 0.7))
        .play("B4 F5 -", 0.15, 0.8, flute)
        .play("E4 B4 -", 0.15, 0.5, flute);
    let warning = Track::default()
        .with(0.0, 0.8, &alarm)
        .with(0.55, 0.9, &alarm)
        .with(1.1, 1.0, &alarm);
    let stage_clear = notes("A4 B4 C5 E5 A5 - E5 A5 B5 - E6 - - - - -", 0.1, koto)
        .play("A2 - - - F3 - - - E3 - A2 - - - - -", 0.1, 0.45, bass)
        .with(1.0, 0.5, &taiko(73.0))
        .with(1.0, 0.3, &bell(pitch("A5"), 1.2));
    let game_over = notes("E5 - C5 B4 A4 - F4 - E4 - - - - -", 0.2, koto)
        .play("A2 - - - F2 - - - E2 - - - - -", 0.2, 0.4, bass)
        .with(1.6, 0.35, &bell(pitch("E3"), 1.8));
    // Victory alone moves to the bright yo scale.
    let tune = "E5 G5 A5 - A5 B5 D6 - B5 D6 E6 - D6 B5 D6 - E6 - - - - - - -";
    let victory = notes(tune, 0.14, koto)
        .play(tune, 0.14, 0.5, flute)
        .play("A2 - G2 - E2 - G2 - A2 - - -", 0.28, 0.5, bass)
        .play("D2 . D2 . D2 . D2 D2 A1", 0.28, 0.55, |hertz, _| {
            taiko(hertz)
        })
        .with(
            2.24,
            0.6,
            &notes("A3 E4 A4 B4 E5 A5 - - - - - - - - - -", 0.04, koto),
        );
    vec![
        ("shoot", 0.07, shoot),
        ("enemy_shoot", 0.09, enemy_shoot),
        ("hit", 0.12, wood_block(pitch("B5"))),
        ("explode", 0.32, explode),
        ("explode_big", 0.45, explode_big.room(0.5, 0.8)),
        ("missile", 0.2, missile),
        (
            "pickup",
            0.26,
            notes("E5 A5 B5 E6 -", 0.055, chime).room(0.5, 0.5),
        ),
        ("shield_break", 0.36, shield_break.room(0.6, 0.6)),
        ("player_down", 0.48, player_down.room(0.6, 0.9)),
        ("bomb", 0.5, bomb.room(0.6, 1.0)),
        ("warning", 0.4, warning.room(0.6, 1.0)),
        (
            "select",
            0.22,
            wood_block(pitch("E5")).play("A5 E6", 0.05, 0.6, chime),
        ),
        ("stage_clear", 0.4, stage_clear.room(0.8, 1.2)),
        ("game_over", 0.36, game_over.room(0.9, 1.4)),
        ("victory", 0.42, victory.room(0.8, 1.4)),
        ("music", 0.33, crate::music::theme()),
    ]
}
