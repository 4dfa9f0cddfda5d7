//! Ogg Vorbis, MP3 and FLAC, decoded by miniaudio a little at a time.

use std::sync::Arc;

use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};

use crate::audio::clip::Clip;
use crate::error::Cause;

/// One place in a row of compressed files. Once it is open, it allocates nothing.
pub(super) struct Stream {
    decoders: Vec<Decoder<i16, Owned>>,
    /// Which of them it has got to.
    current: usize,
    pub(super) rate: u32,
    decoded: [[i16; 2]; 512],
    /// The part of `decoded` that has yet to be given out.
    unread: std::ops::Range<usize>,
}

impl Stream {
    pub(super) fn open(files: &[Arc<[u8]>]) -> Result<Self, Cause> {
        let damaged = |_| "it is not a whole Ogg Vorbis, MP3 or FLAC file";
        let mut stream = Self {
            decoders: Vec::new(),
            current: 0,
            rate: 0,
            decoded: [[0; 2]; 512],
            unread: 0..0,
        };
        for file in files {
            // miniaudio mixes any number of channels down to the two asked for.
            let decoder = DecoderBuilder::new_i16()
                .channels(2)
                .copy_memory(Arc::clone(file))
                .map_err(damaged)?;
            stream.rate = decoder.data_format().map_err(damaged)?.sample_rate.into();
            stream.decoders.push(decoder);
        }
        Clip::check(2, stream.rate)?;
        stream
            .next()
            .ok_or("it holds no samples, or is cut short")?;
        stream.seek(0);
        Ok(stream)
    }

    /// Goes to a frame of the first file. If that cannot be done, there are no more frames.
    pub(super) fn seek(&mut self, frame: usize) {
        let first = self.decoders.first_mut();
        let found = first.is_some_and(|first| first.seek_to_pcm_frame(frame as u64).is_ok());
        self.current = if found { 0 } else { self.decoders.len() };
        self.unread = 0..0;
    }
}

impl Iterator for Stream {
    type Item = [i16; 2];

    fn next(&mut self) -> Option<[i16; 2]> {
        while self.unread.is_empty() {
            let decoder = self.decoders.get_mut(self.current)?;
            let read = decoder.read_pcm_frames_into(self.decoded.as_flattened_mut());
            self.unread = 0..read.unwrap_or(0);
            if self.unread.is_empty() {
                self.current += 1;
                let _ = self.decoders.get_mut(self.current)?.seek_to_pcm_frame(0);
            }
        }
        self.unread.next().map(|index| self.decoded[index])
    }
}
