//! WAV bytes to samples.

use hound::{SampleFormat, WavReader};

use crate::error::Cause;

/// A sound in memory. It has at least one frame.
pub(crate) struct Clip {
    /// Left and right. A mono sound has the same in both.
    pub(super) frames: Vec<[i16; 2]>,
    pub(super) rate: u32,
}

impl Clip {
    pub(super) fn from_wav(bytes: &[u8]) -> Result<Self, Cause> {
        let damaged = |error| format!("it is not a whole WAV file ({error})");
        let reader = WavReader::new(bytes).map_err(damaged)?;
        let spec = reader.spec();
        let (bits, channels, rate) = (spec.bits_per_sample, spec.channels, spec.sample_rate);
        if (spec.sample_format, bits) != (SampleFormat::Int, 16)
            || !(1..=2).contains(&channels)
            || !(8_000..=96_000).contains(&rate)
        {
            return Err(format!(
                "it is {bits}-bit, {channels}-channel sound at {rate} Hz; \
                 export it as 16-bit mono or stereo at 8,000 to 96,000 Hz"
            )
            .into());
        }
        let samples: Result<Vec<i16>, _> = reader.into_samples().collect();
        let frames: Vec<_> = samples
            .map_err(damaged)?
            .chunks_exact(channels.into())
            .map(|frame| [frame[0], frame[frame.len() - 1]])
            .collect();
        if frames.is_empty() {
            return Err("it holds no samples".into());
        }
        Ok(Self { frames, rate })
    }
}
