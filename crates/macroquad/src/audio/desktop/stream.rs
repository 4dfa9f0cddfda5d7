//! Ogg Vorbis, MP3 and FLAC, decoded by miniaudio a little at a time.

use std::sync::Arc;

use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};

use crate::audio::clip::Clip;
use crate::error::Cause;

/// One place in a compressed file. Once it is open, it allocates nothing.
pub(super) struct Stream {
    decoder: Decoder<i16, Owned>,
    pub(super) rate: u32,
    decoded: [[i16; 2]; 512],
    /// The part of `decoded` that has yet to be given out.
    unread: std::ops::Range<usize>,
}

impl Stream {
    pub(super) fn open(file: Arc<[u8]>) -> Result<Self, Cause> {
        let damaged = |_| "it is not a whole Ogg Vorbis, MP3 or FLAC file";
        let decoder = DecoderBuilder::new_i16()
            .channels(2)
            .copy_memory(file)
            .map_err(damaged)?;
        // miniaudio mixes any number of channels down to the two asked for.
        let rate = decoder.data_format().map_err(damaged)?.sample_rate.into();
        Clip::check(2, rate)?;
        let mut stream = Self {
            decoder,
            rate,
            decoded: [[0; 2]; 512],
            unread: 0..0,
        };
        stream
            .next()
            .ok_or("it holds no samples, or is cut short")?;
        stream.rewind();
        Ok(stream)
    }

    pub(super) fn rewind(&mut self) {
        // A file that cannot be rewound gives no more frames, and so ends.
        let _ = self.decoder.seek_to_pcm_frame(0);
        self.unread = 0..0;
    }
}

impl Iterator for Stream {
    type Item = [i16; 2];

    fn next(&mut self) -> Option<[i16; 2]> {
        if self.unread.is_empty() {
            self.unread = 0..self
                .decoder
                .read_pcm_frames_into(self.decoded.as_flattened_mut())
                .ok()?;
        }
        self.unread.next().map(|index| self.decoded[index])
    }
}
