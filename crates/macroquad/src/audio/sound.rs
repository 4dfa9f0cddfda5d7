//! A sound file, told apart by its first bytes.

use std::fmt;

use super::clip::Clip;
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
