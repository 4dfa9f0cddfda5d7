//! The synthesiser: a few instruments, a track to mix them on, and a room to hear them in.

use std::f32::consts::{PI, TAU};
use std::{error::Error, fs, path::Path};

use libm::{expf, powf, sinf};

use crate::filter::filter;
use crate::noise::{Dice, ramp};

const RATE: f32 = 22_050.0;

fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// The frequency of a note such as `A4`.
pub(crate) fn pitch(note: &str) -> f32 {
    let (letter, octave) = note.split_at(1);
    let semitone = "C D EF G A B"
        .find(letter)
        .expect("a note starts with A to G") as f32;
    let octave: f32 = octave.parse().expect("a note ends with its octave");
    440.0 * powf(2.0, octave - 4.0 + (semitone - 9.0) / 12.0)
}

#[derive(Default)]
pub(crate) struct Track(Vec<f32>);

/// Samples `wave` over time, easing both ends so that neither clicks.
fn voice(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Track {
    let times = (0..samples(seconds)).map(|i| i as f32 / RATE);
    Track(
        times
            .map(|t| wave(t) * ramp(0.0, 0.002, t) * ramp(seconds, seconds * 0.75, t))
            .collect(),
    )
}

/// Sine partials, each given as frequency ratio, level and rate of decay.
fn struck(hertz: f32, seconds: f32, partials: &[(f32, f32, f32)]) -> Track {
    voice(seconds, |t| {
        let audible = partials
            .iter()
            .filter(|partial| partial.0 * hertz < RATE * 0.42);
        audible
            .map(|(ratio, level, decay)| level * expf(-decay * t) * sinf(TAU * hertz * ratio * t))
            .sum()
    })
}

/// A tone that glides between two frequencies as it dies away.
pub(crate) fn sweep(from: f32, to: f32, seconds: f32) -> Track {
    let mut phase = 0.0;
    voice(seconds, |t| {
        phase = (phase + TAU * from * powf(to / from, t / seconds) / RATE) % TAU;
        (sinf(phase) + 0.2 * sinf(2.0 * phase)) * expf(-3.5 * t / seconds)
    })
}

/// Noise through a low-pass filter that glides between two frequencies as it dies away.
pub(crate) fn rush(from: f32, to: f32, seconds: f32) -> Track {
    let (mut dice, mut stages) = (Dice(from as u32), [0.0; 3]);
    voice(seconds, |t| {
        let opening = 1.0 - expf(-TAU * from * powf(to / from, t / seconds) / RATE);
        let filtered = stages
            .iter_mut()
            .fold(dice.range(-1.0, 1.0), |input, stage| {
                *stage += opening * (input - *stage);
                *stage
            });
        filtered / opening.sqrt() * expf(-4.0 * t / seconds)
    })
}

pub(crate) fn koto(hertz: f32, seconds: f32) -> Track {
    // Plucking near the bridge gives the bright, nasal tone; stiffness stretches the partials.
    let partial = |n: f32| {
        (
            n * (1.0 + 0.0002 * n * n),
            sinf(n * PI * 0.14) / n,
            2.2 + 1.5 * n,
        )
    };
    let partials: Vec<_> = (1..=12).map(|n| partial(n as f32)).collect();
    struck(hertz, seconds + 0.3, &partials).with(0.0, 0.2, &rush(5000.0, 2000.0, 0.02))
}

pub(crate) fn bass(hertz: f32, seconds: f32) -> Track {
    let partials = [
        (1.0, 0.8, 2.5),
        (2.0, 0.55, 4.0),
        (3.0, 0.3, 7.0),
        (4.0, 0.18, 10.0),
        (5.0, 0.1, 14.0),
    ];
    struck(hertz, seconds, &partials)
}

/// A breathy flute that scoops up to its note and then wavers, as a shakuhachi does.
pub(crate) fn flute(hertz: f32, seconds: f32) -> Track {
    let (mut phase, mut dice, mut breath) = (0.0, Dice(7), 0.0);
    voice(seconds + 0.08, |t| {
        let bend = 0.008 * ramp(0.15, 0.6, t) * sinf(TAU * 5.4 * t) - 0.035 * expf(-28.0 * t);
        phase = (phase + TAU * hertz * (1.0 + bend) / RATE) % TAU;
        breath += 0.2 * (dice.range(-1.0, 1.0) - breath);
        let tone = sinf(phase) * (1.0 + 0.22 * breath)
            + 0.22 * sinf(2.0 * phase)
            + 0.13 * sinf(3.0 * phase);
        0.5 * tone * ramp(0.0, 0.05, t)
    })
}

pub(crate) fn bell(hertz: f32, seconds: f32) -> Track {
    let modes = [
        (1.0, 0.6),
        (1.006, 0.2),
        (2.0, 0.25),
        (2.76, 0.25),
        (4.1, 0.12),
        (5.4, 0.08),
    ];
    struck(
        hertz,
        seconds,
        &modes.map(|(ratio, level)| (ratio, level, (2.5 + ratio) / seconds)),
    )
}

pub(crate) fn wood_block(hertz: f32) -> Track {
    struck(
        hertz,
        0.07,
        &[(1.0, 0.8, 60.0), (1.58, 0.35, 95.0), (2.9, 0.2, 160.0)],
    )
}

pub(crate) fn taiko(hertz: f32) -> Track {
    let skin = struck(
        hertz,
        0.5,
        &[
            (1.0, 0.6, 8.0),
            (1.59, 0.35, 14.0),
            (2.3, 0.25, 22.0),
            (3.5, 0.12, 30.0),
        ],
    );
    skin.with(0.0, 0.5, &sweep(hertz * 2.4, hertz, 0.08))
        .with(0.0, 0.5, &rush(1800.0, 300.0, 0.07))
}

impl Track {
    /// Mixes in `other`, starting at `start` seconds.
    pub(crate) fn with(mut self, start: f32, level: f32, other: &Self) -> Self {
        let start = samples(start);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        for (mixed, sample) in self.0[start..].iter_mut().zip(&other.0) {
            *mixed += level * sample;
        }
        self
    }

    /// Plays a score of one word to a `step` of seconds: a note, `-` to hold it or `.` to rest.
    pub(crate) fn play(
        mut self,
        score: &str,
        step: f32,
        level: f32,
        instrument: fn(f32, f32) -> Self,
    ) -> Self {
        let words: Vec<_> = score
            .split_whitespace()
            .filter(|&word| word != "|")
            .collect();
        for (i, &word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| !matches!(**word, "-" | "."))
        {
            let held = 1 + words[i + 1..]
                .iter()
                .take_while(|&&next| next == "-")
                .count();
            let accent = if i % 2 == 0 { 1.0 } else { 0.85 };
            self = self.with(
                i as f32 * step,
                level * accent,
                &instrument(pitch(word), held as f32 * step),
            );
        }
        self
    }

    /// Adds reverberation that takes `seconds` to die.
    pub(crate) fn room(self, level: f32, seconds: f32) -> Self {
        let length = self.0.len() + samples(seconds * 0.5);
        let mut echoes = vec![0.0; length];
        for delay in [557, 683, 811, 947, 1103, 1277, 1451, 1613] {
            let feedback = powf(0.001, delay as f32 / RATE / seconds);
            let (mut line, mut dulled) = (vec![0.0; delay], 0.0);
            for (i, echo) in echoes.iter_mut().enumerate() {
                dulled += 0.6 * (line[i % delay] - dulled);
                line[i % delay] = self.0.get(i).unwrap_or(&0.0) - dulled * feedback;
                *echo += dulled * ((length - i) as f32 / RATE / 0.1).min(1.0);
            }
        }
        self.with(0.0, level / 8.0, &Self(echoes))
    }

    /// Folds whatever rings on past `seconds` back over the start, so that a loop has no seam.
    pub(crate) fn looped(mut self, seconds: f32) -> Self {
        let tail = Self(self.0.split_off(samples(seconds)));
        self.with(0.0, 1.0, &tail)
    }

    /// Writes the track with its loudest sample at `peak` of full scale.
    pub(crate) fn save(&self, path: &Path, peak: f32) -> Result<(), Box<dyn Error>> {
        let loudest = self
            .0
            .iter()
            .fold(0.0, |loudest, sample| sample.abs().max(loudest));
        let samples = self.0.iter().flat_map(|sample| {
            ((sample / loudest * peak * f32::from(i16::MAX)).round() as i16).to_le_bytes()
        });
        // Without a serial number of our own, each run would give another file.
        let rate = format!("--raw-rate={RATE}");
        let arguments = [
            "--quiet",
            "--quality=2",
            "--serial=1",
            "--raw",
            "--raw-chan=1",
            &rate,
            "-",
        ];
        fs::write(
            path,
            filter("oggenc", &arguments, &samples.collect::<Vec<_>>())?,
        )?;
        Ok(())
    }
}
