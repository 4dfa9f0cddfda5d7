//! Reads recordings of format 1, which the first release wrote.
//!
//! A file is `KUMIKIRC`, the format's version (`u16`), a header and then one block a second. The
//! header is its length (`u16`), a [`Header`] in postcard's encoding and a checksum. A block is:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 1 | what follows: 0 another block, 1 the end, 2 the end after a panic in the last tick |
//! | 1 | how many of its 60 ticks are used |
//! | 120 | for each tick its `Controls` and the lowest byte of the state hash after it |
//! | 8 | the whole state hash after its last tick |
//! | 4 | a checksum |
//!
//! Numbers are little-endian, and a checksum is the CRC-32 of all the bytes before it that are no
//! checksum.

use anyhow::{Context, Result, ensure};
use kumiki_replay::{Ending, Recording};
use serde::Deserialize;

use crate::data::{Fingerprint, origin};

const BLOCK_TICKS: usize = 60;
const BLOCK_BYTES: usize = 2 + 2 * BLOCK_TICKS + 8 + 4;

#[derive(Deserialize)]
struct Header {
    seed: u64,
    rules: u32,
    levels: Fingerprint,
    prefabs: Fingerprint,
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Recording> {
    const BAD_HEADER: &str = "its header is damaged or cut short";
    let &[.., low, high] = bytes.first_chunk::<12>().context(BAD_HEADER)?;
    let blocks_at = 12 + usize::from(u16::from_le_bytes([low, high])) + 4;
    let (start, blocks) = bytes.split_at_checked(blocks_at).context(BAD_HEADER)?;
    let mut checksum = crc32fast::Hasher::new();
    let start = checked(start, &mut checksum).context(BAD_HEADER)?;
    let header: Header = postcard::from_bytes(&start[12..]).context(BAD_HEADER)?;

    let mut recording =
        Recording::new(origin(header.rules, &header.levels, &header.prefabs).seed(header.seed));
    for block in blocks.chunks(BLOCK_BYTES) {
        let ticks = *recording.ticks().end();
        ensure!(
            recording.ending == Ending::CutShort,
            "it is damaged: there are bytes after its end at tick {ticks}"
        );
        if block.len() == BLOCK_BYTES {
            checked(block, &mut checksum)
                .and_then(|block| add_block(&mut recording, block))
                .with_context(|| format!("it is damaged after tick {ticks}"))?;
        }
    }
    Ok(recording)
}

fn add_block(recording: &mut Recording, block: &[u8]) -> Option<()> {
    let endings = [Ending::CutShort, Ending::Finished, Ending::Panicked];
    recording.ending = *endings.get(usize::from(block[0]))?;
    let (slots, _) = block[2..][..2 * BLOCK_TICKS].as_chunks();
    let used = slots.get(..usize::from(block[1]))?;
    for (number, &[controls, hash]) in (1..).zip(used) {
        let (hash, known) = match recording.ending {
            _ if number < used.len() => (hash.into(), 0xff),
            Ending::Panicked => (0, 0),
            _ => (u64::from_le_bytes(*block.last_chunk()?), u64::MAX),
        };
        recording.push(&controls, hash, known).ok()?;
    }
    Some(())
}

/// The bytes before the checksum that ends `bytes`, if it is right.
fn checked<'a>(bytes: &'a [u8], checksum: &mut crc32fast::Hasher) -> Option<&'a [u8]> {
    let (body, stored) = bytes.split_last_chunk()?;
    checksum.update(body);
    (checksum.clone().finalize() == u32::from_le_bytes(*stored)).then_some(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &[u8] = include_bytes!("../tests/stored/rules-1.kumiki");

    #[test]
    fn damage_to_any_byte_is_an_error() {
        for at in 0..STORED.len() {
            let mut damaged = STORED.to_vec();
            damaged[at] ^= 0x10;
            let error = parse(&damaged).unwrap_err().to_string();
            assert!(error.contains("damaged"), "byte {at}: {error}");
        }
        assert!(parse(&[STORED, b"x"].concat()).is_err());
    }

    #[test]
    fn a_file_cut_anywhere_after_its_header_keeps_its_whole_seconds() {
        let start = STORED.len() % BLOCK_BYTES;
        for end in 0..STORED.len() {
            let read = parse(&STORED[..end])
                .ok()
                .map(|cut| (*cut.ticks().end(), cut.ending));
            let seconds = end
                .checked_sub(start)
                .map(|bytes| (bytes / BLOCK_BYTES) as u64);
            assert_eq!(
                read,
                seconds.map(|seconds| (60 * seconds, Ending::CutShort))
            );
        }
    }
}
