//! Decoded samples.

use crate::error::Cause;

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
