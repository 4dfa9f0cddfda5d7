//! Recordings: the seed, the data's fingerprints and every tick's input, with hashes to check
//! a replay against.
//!
//! A file is [`MAGIC`], the format's version (`u16`), a header and then one block a second. The
//! header is its length (`u16`), a [`Header`] in postcard's encoding and a checksum. A block is:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 1 | an [`Ending`] |
//! | 1 | how many of its 60 ticks are used |
//! | 120 | for each tick its `Controls` and the lowest byte of the state hash after it |
//! | 8 | the whole state hash after its last tick |
//! | 4 | a checksum |
//!
//! Numbers are little-endian, and a checksum is the CRC-32 of all the bytes before it that are no
//! checksum. Blocks have one size so that a damaged file cannot be taken for one cut short.

mod read;
mod verify;
mod write;

use serde::{Deserialize, Serialize};

pub(crate) use read::Recording;
pub(crate) use verify::Playhead;
pub(crate) use write::Recorder;

const MAGIC: &[u8; 8] = b"KUMIKIRC";
const FORMAT: u16 = 1;
const BLOCK_TICKS: usize = 60;
const BLOCK_BYTES: usize = 2 + 2 * BLOCK_TICKS + 8;
const CHECKSUM_BYTES: usize = 4;

/// What a run started from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) seed: u64,
    pub(crate) rules: u32,
    pub(crate) levels: Origin,
    pub(crate) prefabs: Origin,
}

/// Identifies a set of data files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) fingerprint: u64,
    /// The file's name without its folder, or `None` for the embedded data. It is only a hint
    /// for whoever has to find that file again.
    pub(crate) name: Option<String>,
}

/// What follows a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Another block. As a whole file's ending, it means that the file was cut short.
    More = 0,
    /// Nothing: the run ended.
    Finished = 1,
    /// Nothing: the game panicked in this block's last tick, which therefore has no hash.
    Panicked = 2,
}

#[cfg(test)]
mod tests;
