//! Writes a recording as the game runs.

use std::io::{self, Write};
use std::mem::{swap, take};

use super::format::{Chunk, FORMAT, MAGIC, Tick};
use crate::origin::Origin;

const CHUNK_TICKS: usize = 60;
/// Room for one tick's input. A longer one allocates.
const INPUT_BYTES: usize = 512;

/// Hands each second to the operating system as it ends, so a kill loses less than a second.
pub(crate) struct Recorder {
    /// `None` once the file has ended. After a failed write, more bytes would turn a short file into a
    /// damaged one.
    out: Option<Box<dyn Write + Send>>,
    checksum: crc32fast::Hasher,
    /// The chunk that is being written.
    buffer: Vec<u8>,
    /// The ticks that have not been written, how many they are, and the hash after them.
    ticks: Vec<u8>,
    count: usize,
    hash: u64,
    /// The input of the tick that is running, and of the one before.
    input: Vec<u8>,
    previous: Vec<u8>,
    in_tick: bool,
    /// The tick at which the recording starts.
    pub(crate) first: u64,
}

impl Recorder {
    pub(crate) fn new(mut out: Box<dyn Write + Send>) -> io::Result<Self> {
        let start = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
        out.write_all(&start)?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&start);
        Ok(Self {
            out: Some(out),
            checksum,
            buffer: Vec::with_capacity((CHUNK_TICKS + 1) * (INPUT_BYTES + 4)),
            ticks: Vec::with_capacity(CHUNK_TICKS * (INPUT_BYTES + 4)),
            count: 0,
            hash: 0,
            input: Vec::with_capacity(INPUT_BYTES),
            previous: Vec::with_capacity(INPUT_BYTES),
            in_tick: false,
            first: 0,
        })
    }

    pub(crate) fn start(
        &mut self,
        origin: Origin,
        tick: u64,
        save: Option<&[u8]>,
    ) -> io::Result<()> {
        self.first = tick;
        self.write_after_ticks(&Chunk::Start { origin, tick })?;
        save.map_or(Ok(()), |save| self.load(save))
    }

    pub(crate) fn load(&mut self, save: &[u8]) -> io::Result<()> {
        self.write_after_ticks(&Chunk::Load(save))
    }

    pub(crate) fn rewind(&mut self, to: u64) -> io::Result<()> {
        self.write_after_ticks(&Chunk::Rewind(to))
    }

    /// Notes a tick's input before it runs, so that a tick that panics is in the file too.
    pub(crate) fn begin_tick(
        &mut self,
        encode: impl FnOnce(&mut Vec<u8>) -> Result<(), kumiki_value::Error>,
    ) -> io::Result<()> {
        swap(&mut self.input, &mut self.previous);
        self.input.clear();
        encode(&mut self.input).map_err(io::Error::other)?;
        self.in_tick = true;
        Ok(())
    }

    /// A tick that has no hash is left out.
    pub(crate) fn end_tick(&mut self, hash: io::Result<u64>) -> io::Result<()> {
        self.in_tick = false;
        let hash = hash?;
        let tick = Tick {
            input: (self.count == 0 || self.input != self.previous).then_some(&self.input),
            hash: hash as u8,
        };
        postcard::to_io(&tick, &mut self.ticks).map_err(io::Error::other)?;
        (self.count, self.hash) = (self.count + 1, hash);
        if self.count == CHUNK_TICKS {
            self.write_ticks()?;
        }
        Ok(())
    }

    /// Writes ticks that have no hashes, of which the last has panicked.
    pub(crate) fn finish_with_panic(&mut self, inputs: &[Vec<u8>]) -> io::Result<()> {
        if let Some((last, whole)) = inputs.split_last() {
            for run in whole.chunk_by(|a, b| a == b) {
                for part in run.chunks(CHUNK_TICKS) {
                    let (input, ticks) = (&part[0], part.len() as u16);
                    self.write(&Chunk::Unchecked { input, ticks })?;
                }
            }
            self.input.clone_from(last);
            self.in_tick = true;
        }
        self.finish()
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let input = take(&mut self.input);
        let written = self.write_after_ticks(&match self.in_tick {
            true => Chunk::Panicked(&input),
            false => Chunk::Finished,
        });
        self.out = None;
        written
    }

    fn write_after_ticks(&mut self, chunk: &Chunk<'_>) -> io::Result<()> {
        self.write_ticks()?;
        self.write(chunk)
    }

    fn write_ticks(&mut self) -> io::Result<()> {
        if take(&mut self.count) == 0 {
            return Ok(());
        }
        let (ticks, hash) = (take(&mut self.ticks), self.hash);
        let written = self.write(&Chunk::Ticks {
            ticks: &ticks,
            hash,
        });
        self.ticks = ticks;
        self.ticks.clear();
        written
    }

    fn write(&mut self, chunk: &Chunk<'_>) -> io::Result<()> {
        let Some(mut out) = self.out.take() else {
            return Ok(());
        };
        let Self {
            buffer, checksum, ..
        } = self;
        buffer.clear();
        buffer.resize(8, 0);
        postcard::to_io(chunk, &mut *buffer).map_err(io::Error::other)?;
        let len = u32::try_from(buffer.len() - 8).map_err(io::Error::other)?;
        let mut sum = |bytes: &[u8]| {
            checksum.update(bytes);
            checksum.clone().finalize().to_le_bytes()
        };
        buffer[..4].copy_from_slice(&len.to_le_bytes());
        buffer[4..8].copy_from_slice(&sum(&len.to_le_bytes()));
        let after = sum(&buffer[8..]);
        buffer.extend(after);
        out.write_all(buffer)?;
        out.flush()?;
        self.out = Some(out);
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::error!("cannot write the recording: {error}");
        }
    }
}
