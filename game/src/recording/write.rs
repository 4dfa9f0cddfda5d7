//! Writes a recording as the game runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kumiki_rules::Controls;

use super::{BLOCK_BYTES, BLOCK_TICKS, CHECKSUM_BYTES, Ending, FORMAT, Header, MAGIC};

/// Hands each second to the operating system as it ends, so a kill loses less than a second.
#[derive(Debug)]
pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
    checksum: crc32fast::Hasher,
    ticks: [[u8; 2]; BLOCK_TICKS],
    used: usize,
    state_hash: u64,
    in_tick: bool,
    ended: bool,
}

impl Recorder {
    pub(crate) fn create(path: &Path, header: &Header) -> Result<Self> {
        crate::overwrite::allow_only("recording", MAGIC, path)?;
        let header = postcard::to_allocvec(header)?;
        let length = u16::try_from(header.len())?.to_le_bytes();
        let mut start = [&MAGIC[..], &FORMAT.to_le_bytes(), &length, &header].concat();
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&start);
        start.extend(checksum.clone().finalize().to_le_bytes());
        let file = File::create(path)
            .and_then(|mut file| file.write_all(&start).map(|()| file))
            .with_context(|| cannot_write(path))?;
        Ok(Self {
            file,
            path: path.to_owned(),
            checksum,
            ticks: [[0; 2]; BLOCK_TICKS],
            used: 0,
            state_hash: 0,
            in_tick: false,
            ended: false,
        })
    }

    /// Notes a tick's input before it runs, so that a tick that panics is in the file too.
    pub(crate) fn begin_tick(&mut self, controls: Controls) {
        self.ticks[self.used] = [controls.to_bits(), 0];
        self.used += 1;
        self.in_tick = true;
    }

    pub(crate) fn end_tick(&mut self, state_hash: u64) -> Result<()> {
        self.ticks[self.used - 1][1] = state_hash as u8;
        self.state_hash = state_hash;
        self.in_tick = false;
        if self.used == BLOCK_TICKS {
            self.write_block(Ending::More)
                .with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.write_block(Ending::Finished)
            .with_context(|| cannot_write(&self.path))
    }

    fn write_block(&mut self, ending: Ending) -> io::Result<()> {
        let mut block = [0; BLOCK_BYTES + CHECKSUM_BYTES];
        block[..2].copy_from_slice(&[ending as u8, self.used as u8]);
        block[2..][..2 * self.used].copy_from_slice(self.ticks[..self.used].as_flattened());
        block[BLOCK_BYTES - 8..BLOCK_BYTES].copy_from_slice(&self.state_hash.to_le_bytes());
        self.checksum.update(&block[..BLOCK_BYTES]);
        block[BLOCK_BYTES..].copy_from_slice(&self.checksum.clone().finalize().to_le_bytes());
        self.used = 0;
        let written = self.file.write_all(&block);
        // After a failed write, more bytes would turn a short file into a damaged one.
        self.ended = ending != Ending::More || written.is_err();
        written
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let ending = if self.in_tick {
            Ending::Panicked
        } else {
            Ending::Finished
        };
        if !self.ended
            && let Err(error) = self.write_block(ending)
        {
            tracing::error!("{}: {error}", cannot_write(&self.path));
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the recording {}", path.display())
}
