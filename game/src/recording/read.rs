//! Reads a recording, as far as it goes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kumiki_rules::Controls;

use super::{BLOCK_BYTES, BLOCK_TICKS, CHECKSUM_BYTES, Ending, FORMAT, Header, MAGIC};

#[derive(Debug, Clone)]
pub(crate) struct Recording {
    pub(crate) header: Header,
    pub(super) ticks: Vec<RecordedTick>,
    pub(super) ending: Ending,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct RecordedTick {
    pub(super) controls: Controls,
    /// The state hash after this tick, as far as `known` says.
    pub(super) hash: u64,
    /// Which bits of `hash` the file holds.
    pub(super) known: u64,
}

impl Recording {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(anyhow::Error::from);
        bytes
            .and_then(|bytes| Self::parse(&bytes))
            .with_context(|| format!("cannot read the recording {}", path.display()))
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            let advice = if cfg!(target_arch = "wasm32") {
                "drop a file that the desktop game has recorded"
            } else {
                "--record writes one"
            };
            bail!("it is no recording, or its start is damaged; {advice}");
        };
        const BAD_HEADER: &str = "its header is damaged or cut short";
        let &[f0, f1, l0, l1] = rest.first_chunk().context(BAD_HEADER)?;
        let format = u16::from_le_bytes([f0, f1]);
        ensure!(
            format == FORMAT,
            "it has format {format} and this game reads format {FORMAT}: \
             a newer game wrote it, or it is damaged"
        );
        let header_at = MAGIC.len() + 4;
        let blocks_at = header_at + usize::from(u16::from_le_bytes([l0, l1])) + CHECKSUM_BYTES;
        let (start, blocks) = bytes.split_at_checked(blocks_at).context(BAD_HEADER)?;
        let mut checksum = crc32fast::Hasher::new();
        let start = checked(start, &mut checksum).context(BAD_HEADER)?;

        let mut recording = Self {
            header: postcard::from_bytes(&start[header_at..]).context(BAD_HEADER)?,
            ticks: Vec::new(),
            ending: Ending::More,
        };
        for block in blocks.chunks(BLOCK_BYTES + CHECKSUM_BYTES) {
            let ticks = recording.ticks.len();
            ensure!(
                recording.ending == Ending::More,
                "it is damaged: there are bytes after its end at tick {ticks}"
            );
            if block.len() == BLOCK_BYTES + CHECKSUM_BYTES {
                checked(block, &mut checksum)
                    .and_then(|block| recording.add_block(block))
                    .with_context(|| format!("it is damaged after tick {ticks}"))?;
            }
        }
        Ok(recording)
    }

    fn add_block(&mut self, block: &[u8]) -> Option<()> {
        let endings = [Ending::More, Ending::Finished, Ending::Panicked];
        self.ending = *endings.get(usize::from(block[0]))?;
        let (slots, _) = block[2..][..2 * BLOCK_TICKS].as_chunks();
        let used = slots.get(..usize::from(block[1]))?;
        self.ticks
            .extend(used.iter().map(|&[controls, hash]| RecordedTick {
                controls: Controls::from_bits(controls),
                hash: hash.into(),
                known: 0xff,
            }));
        match self.ticks.last_mut() {
            Some(last) if self.ending == Ending::Panicked => last.known = 0,
            Some(last) => {
                last.hash = u64::from_le_bytes(*block.last_chunk()?);
                last.known = u64::MAX;
            }
            None => {}
        }
        Some(())
    }

    /// What a viewer should know about how the file ends, unless it ends well.
    pub(crate) fn caveat(&self) -> Option<String> {
        let ticks = self.ticks.len();
        match self.ending {
            Ending::Finished => None,
            Ending::More => Some(format!(
                "the recording was cut short; it plays as far as tick {ticks}"
            )),
            Ending::Panicked => Some(format!(
                "the recorded game panicked in tick {ticks}, the last; the replay may do so too"
            )),
        }
    }
}

/// The bytes before the checksum that ends `bytes`, if it is right.
fn checked<'a>(bytes: &'a [u8], checksum: &mut crc32fast::Hasher) -> Option<&'a [u8]> {
    let (body, stored) = bytes.split_last_chunk()?;
    checksum.update(body);
    (checksum.clone().finalize() == u32::from_le_bytes(*stored)).then_some(body)
}
