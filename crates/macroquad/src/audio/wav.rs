//! WAV bytes to samples, in the same way on every platform.

use std::io::Read;

use hound::{SampleFormat, WavReader};

use super::clip::Clip;
use super::repeat::Repeat;
use crate::error::Cause;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
/// A recorder that writes to a pipe cannot go back to fill in the length, and leaves one of about
/// 2 or 4 GiB.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

fn damaged(how: impl std::fmt::Display) -> Cause {
    format!("it is not a whole WAV file ({how})").into()
}

/// The body of a chunk. hound's own search trips over a chunk of odd length.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (name, after) = rest.split_first_chunk::<4>()?;
        let (length, body) = after.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        if name == wanted {
            let is_unknown = name == b"data" && length >= UNKNOWN_LENGTH;
            return if is_unknown {
                Some(body)
            } else {
                body.get(..length)
            };
        }
        rest = body.get(length..)?.get(length % 2..)?;
    }
}

pub(super) fn decode(file: &[u8]) -> Result<(Clip, Option<Repeat>), Cause> {
    let chunks = chunk(file, b"fmt ").zip(chunk(file, b"data"));
    let (format, data) = chunks.ok_or_else(|| damaged("it ends early"))?;
    let plain: &[u8; 16] = format
        .first_chunk()
        .ok_or_else(|| damaged("its format is cut short"))?;
    let word = |at| {
        format
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |word| u16::from_le_bytes(*word))
    };
    let encoding = word(if word(0) == EXTENSIBLE { 24 } else { 0 });
    let (channels, frame_bytes, bits) = (word(2), usize::from(word(12)), word(14));
    if !matches!((encoding, bits), (PCM, 8 | 16 | 24 | 32) | (FLOAT, 32)) {
        return Err(format!(
            "it is a {bits}-bit WAV in encoding {encoding}; \
             export it as PCM of 8, 16, 24 or 32 bits, or as 32-bit float"
        )
        .into());
    }
    let rate = u32::from(word(4)) | u32::from(word(6)) << 16;
    Clip::check(channels.into(), rate)?;

    // hound gets the plainest header that says the same.
    let length = (data.len() - data.len() % frame_bytes.max(1)) as u32;
    let (encoding, length) = (encoding.to_le_bytes(), length.to_le_bytes());
    let header = [
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0",
        &encoding[..],
        &plain[2..],
        b"data",
        &length,
    ]
    .concat();
    let reader = WavReader::new(header.chain(data)).map_err(damaged)?;
    let samples: Result<Vec<i16>, _> = match reader.spec().sample_format {
        SampleFormat::Float => reader
            .into_samples::<f32>()
            .map(|sample| sample.map(|sample| (sample * 32_768.0) as i16))
            .collect(),
        SampleFormat::Int => reader
            .into_samples::<i32>()
            .map(|sample| sample.map(|sample| (sample << (32 - bits) >> 16) as i16))
            .collect(),
    };
    let samples = samples.map_err(damaged)?;
    let frames = samples.chunks_exact(channels.into());
    let frames = frames.map(|frame| [frame[0], frame[frame.len() - 1]]);
    let repeat = chunk(file, b"smpl").and_then(|sampler| Repeat::from_sampler(sampler, rate));
    Ok((Clip::new(frames.collect(), rate)?, repeat))
}
