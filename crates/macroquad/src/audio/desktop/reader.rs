//! Gives out a sound's frames one by one, and goes round its loop.

use std::ops::Range;
use std::sync::Arc;

use super::stream::Stream;
use crate::audio::clip::Clip;
use crate::audio::repeat::Repeat;

pub(super) enum Source {
    Clip(Arc<Clip>),
    Stream(Box<Stream>),
}

pub(super) struct Reader {
    pub(super) source: Source,
    pub(super) rate: u32,
    /// The index of the next frame.
    position: usize,
    /// The frames that repeat, if it loops.
    repeat: Option<Range<usize>>,
}

impl Reader {
    pub(super) fn new(source: Source, repeat: Option<Repeat>) -> Self {
        let rate = match &source {
            Source::Clip(clip) => clip.rate,
            Source::Stream(stream) => stream.rate,
        };
        let frame = |seconds: f64| (seconds * f64::from(rate)).round() as usize;
        let mut reader = Self {
            source,
            rate,
            position: 0,
            repeat: repeat.map(|repeat| frame(repeat.start)..frame(repeat.end).max(1)),
        };
        reader.seek(0);
        reader
    }

    pub(super) fn next(&mut self) -> Option<[i16; 2]> {
        let Some(Range { start, end }) = self.repeat else {
            return self.read();
        };
        if self.position < end
            && let Some(frame) = self.read()
        {
            return Some(frame);
        }
        // A mark past the end of the sound is a mistake, and the whole of it repeats.
        self.seek(if start < self.position { start } else { 0 });
        self.read()
    }

    fn seek(&mut self, frame: usize) {
        self.position = frame;
        if let Source::Stream(stream) = &mut self.source {
            stream.seek(frame);
        }
    }

    fn read(&mut self) -> Option<[i16; 2]> {
        let frame = match &mut self.source {
            Source::Clip(clip) => *clip.frames.get(self.position)?,
            Source::Stream(stream) => stream.next()?,
        };
        self.position += 1;
        Some(frame)
    }
}
