//! A sound file, told apart by its first bytes.

use std::fmt;

use super::wav;
use crate::error::Cause;

/// What an [`Output`](super::Output) is given to load.
pub(super) enum Sound<'a> {
    Clip(Clip),
    /// Ogg Vorbis, MP3 or FLAC, which each platform decodes in its own way.
    Compressed(&'a [u8]),
}

impl<'a> Sound<'a> {
    pub(super) fn from_file(file: &'a [u8]) -> Result<Self, Cause> {
        match file {
            _ if file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE") => {
                wav::decode(file).map(Self::Clip)
            }
            [b'O', b'g', b'g', b'S', ..] => {
                // The codec's first packet follows a page header of 28 bytes.
                if !file
                    .get(28..)
                    .is_some_and(|packet| packet.starts_with(b"\x01vorbis"))
                {
                    Err("it is an Ogg file that holds no Vorbis (Opus, perhaps); export it as Ogg Vorbis".into())
                } else if cfg!(all(feature = "sound", not(feature = "vorbis"))) {
                    Err("it is Ogg Vorbis; turn on kumiki-macroquad's feature `vorbis`".into())
                } else {
                    Ok(Self::Compressed(file))
                }
            }
            [b'f', b'L', b'a', b'C', ..] | [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => {
                Ok(Self::Compressed(file))
            }
            _ => Err("it is not a whole WAV, Ogg Vorbis, MP3 or FLAC file".into()),
        }
    }
}

impl fmt::Display for Sound<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clip(Clip { frames, rate }) => write!(f, "{} frames at {rate} Hz", frames.len()),
            Self::Compressed(file) => write!(f, "{} compressed bytes", file.len()),
        }
    }
}

/// A sound in memory. It has at least one frame.
pub(super) struct Clip {
    /// Left and right. A mono sound has the same in both.
    pub(super) frames: Vec<[i16; 2]>,
    pub(super) rate: u32,
}

impl Clip {
    /// Whether a sound of this kind can be played.
    pub(super) fn check(channels: u32, rate: u32) -> Result<(), Cause> {
        if (1..=2).contains(&channels) && (8_000..=768_000).contains(&rate) {
            return Ok(());
        }
        Err(format!(
            "it is {channels}-channel sound at {rate} Hz; \
             export it as mono or stereo at 8,000 to 768,000 Hz"
        )
        .into())
    }

    pub(super) fn new(mut frames: Vec<[i16; 2]>, rate: u32) -> Result<Self, Cause> {
        if frames.is_empty() {
            return Err("it holds no samples".into());
        }
        // Not every browser takes more than 96 kHz, and nobody hears the difference.
        let factor = rate.div_ceil(96_000);
        if factor > 1 {
            let mean = |run: &[[i16; 2]]| {
                let sum = |side: usize| run.iter().map(|frame| i32::from(frame[side])).sum::<i32>();
                [0, 1].map(|side| (sum(side) / run.len() as i32) as i16)
            };
            frames = frames.chunks(factor as usize).map(mean).collect();
        }
        Ok(Self {
            frames,
            rate: rate / factor,
        })
    }
}
