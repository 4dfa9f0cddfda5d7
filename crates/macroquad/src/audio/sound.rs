//! A sound file, told apart by its first bytes.

use std::fmt;

use super::clip::Clip;
use super::repeat::Repeat;
use super::{ogg, wav};
use crate::error::Cause;

/// What an [`Output`](super::Output) is given to load.
pub(super) struct Sound {
    pub(super) samples: Samples,
    pub(super) repeat: Repeat,
}

pub(super) enum Samples {
    Clip(Clip),
    /// One or more files of one rate, which play in a row. They are Ogg Vorbis, MP3 or FLAC, which
    /// each platform decodes in its own way.
    Compressed(Vec<Vec<u8>>),
}

/// Some taggers put an ID3 tag before any kind of file.
fn after_tags(mut file: &[u8]) -> &[u8] {
    const HAS_FOOTER: u8 = 0x10;
    while let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ref rest @ ..] = *file {
        let length = [a, b, c, d]
            .iter()
            .fold(0, |sum, &part| sum << 7 | usize::from(part));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { 10 };
        file = rest.get(length + footer..).unwrap_or_default();
    }
    file
}

impl Sound {
    pub(super) fn from_file(tagged: &[u8]) -> Result<Self, Cause> {
        let file = after_tags(tagged);
        let one = |file: &[u8]| Samples::Compressed(vec![file.to_vec()]);
        let (samples, repeat) = match file {
            _ if file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE") => {
                let (clip, repeat) = wav::decode(file)?;
                (Samples::Clip(clip), repeat)
            }
            [b'O', b'g', b'g', b'S', ..] => {
                let files = ogg::vorbis_files(file)?;
                if cfg!(all(feature = "sound", not(feature = "vorbis"))) {
                    return Err(
                        "it is Ogg Vorbis; turn on kumiki-macroquad's feature `vorbis`".into(),
                    );
                }
                // The marks of one file say nothing of several that were joined.
                let repeat = match &files[..] {
                    [only] => ogg::comments(only)
                        .and_then(|tags| Repeat::from_comments(&tags, ogg::rate(only))),
                    _ => None,
                };
                (Samples::Compressed(files), repeat)
            }
            [b'f', b'L', b'a', b'C', ..] => (one(file), Repeat::from_flac(file)),
            _ if matches!(tagged, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]) => {
                (one(tagged), None)
            }
            _ => return Err("it is not a whole WAV, Ogg Vorbis, MP3 or FLAC file".into()),
        };
        Ok(Self {
            samples,
            repeat: repeat.unwrap_or(Repeat::ALL),
        })
    }
}

impl fmt::Display for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.samples {
            Samples::Clip(Clip { frames, rate }) => {
                write!(f, "{} frames at {rate} Hz", frames.len())?
            }
            Samples::Compressed(files) => write!(
                f,
                "{} compressed bytes",
                files.iter().map(Vec::len).sum::<usize>()
            )?,
        }
        let Repeat { start, end } = self.repeat;
        write!(f, ", and repeats from {start} s to {end} s")
    }
}
