//! The theme: sixteen bars in hirajoshi (A B C E F). The koto leads eight, then the flute eight.

use crate::synth::{Track, bass, bell, flute, koto, pitch, rush, taiko, wood_block};

/// An eighth note, in seconds, at 135 beats a minute.
const EIGHTH: f32 = 30.0 / 135.0;
const BAR: f32 = 8.0 * EIGHTH;

const KOTO_TUNE: &str = "
    E5 -  A5 -  B5 C6 B5 A5 | E5 -  -  F5 E5 -  C5 -  | A4 -  C5 E5 F5 -  A5 F5 | E5 - - - B4 C5 B4 -
    E5 -  A5 -  B5 C6 B5 A5 | E6 -  -  C6 B5 -  A5 -  | F5 A5 B5 A5 F5 E5 C5 B4 | A4 - - - .  A4 C5 E5";

const FLUTE_TUNE: &str = "
    F5 -  -  -  -  -  A5 -  | C6 -  -  -  B5 -  A5 -  | E5 -  -  -  -  -  C5 E5 | A5 - - - -  -  .  .
    F5 -  -  A5 C6 -  E6 -  | F6 -  -  -  E6 -  C6 -  | B5 -  -  -  C6 B5 A5 F5 | E5 - - - -  -  .  .";

/// A bar of bass, and a bar of broken chord for the second koto.
type Harmony = (&'static str, &'static str);
const A: Harmony = ("A2 - - A2 E2 - A2 E3", "A3 E4 A4 E4 B4 E4 C5 E4");
const C: Harmony = ("C3 - - C3 E2 - C3 E3", "C4 E4 A4 E4 B4 E4 A4 E4");
const E: Harmony = ("E2 - - E2 B2 - E3 B2", "E3 B3 E4 B3 A4 E4 B4 E4");
const F: Harmony = ("F2 - - F2 C3 - F2 F3", "F3 C4 F4 C4 A4 F4 C5 F4");
const HARMONY: [Harmony; 16] = [A, A, F, E, A, C, F, A, F, F, A, A, F, F, E, E];

/// Drums in sixteenths: `D` is the great taiko, `d` a small one, `k` and `t` wood blocks.
const DRIVE: &str = "D..tk.d.D.d.k..t";
const OPEN: &str = "D.....d.k..t..d.";
const TURN: &str = "D..tk.d.D.ddk.dd";
const ROLL: &str = "D.d.D.d.DdddDdDd";
const DRUMS: [&str; 16] = [
    DRIVE, DRIVE, DRIVE, TURN, DRIVE, DRIVE, DRIVE, ROLL, OPEN, OPEN, OPEN, TURN, DRIVE, DRIVE,
    TURN, ROLL,
];

pub(crate) fn theme() -> Track {
    let kit = [
        ('D', 0.62, taiko(pitch("A1") * 1.2)),
        ('d', 0.3, taiko(pitch("A2"))),
        ('k', 0.3, wood_block(pitch("E5"))),
        ('t', 0.15, wood_block(pitch("A5"))),
    ];
    let shaker = rush(9000.0, 7000.0, 0.05);
    let mut tunes = Track::default().play(KOTO_TUNE, EIGHTH, 0.9, koto).with(
        8.0 * BAR,
        0.48,
        &Track::default().play(FLUTE_TUNE, EIGHTH, 1.0, flute),
    );
    let mut rhythm = Track::default();
    for (bar, ((low, chord), drums)) in HARMONY.into_iter().zip(DRUMS).enumerate() {
        let start = bar as f32 * BAR;
        let level = if bar < 8 { 0.26 } else { 0.42 };
        tunes = tunes.with(
            start,
            level,
            &Track::default().play(chord, EIGHTH, 1.0, koto),
        );
        rhythm = rhythm.with(start, 0.3, &Track::default().play(low, EIGHTH, 1.0, bass));
        if bar % 8 == 0 {
            tunes = tunes.with(start, 0.16, &bell(pitch("A5"), 2.5));
        }
        for (step, stroke) in drums.chars().enumerate() {
            let time = start + step as f32 * EIGHTH / 2.0;
            rhythm = rhythm.with(time, if step % 4 == 2 { 0.13 } else { 0.045 }, &shaker);
            if let Some((_, level, drum)) = kit.iter().find(|drum| drum.0 == stroke) {
                rhythm = rhythm.with(time, *level, drum);
            }
        }
    }
    let echoed = Track::default()
        .with(0.0, 1.0, &tunes)
        .with(3.0 * EIGHTH, 0.14, &tunes);
    echoed
        .room(0.9, 1.6)
        .with(0.0, 1.0, &rhythm.room(0.3, 0.7))
        .looped(16.0 * BAR)
}
