//! The file format.
//!
//! A file is [`MAGIC`], the format's version (`u16`) and then chunks. A chunk is the length of its body
//! (`u32`), a checksum, the body, and another checksum. The body is a [`Chunk`] in postcard's encoding.
//!
//! Numbers outside the bodies are little-endian. A checksum is the CRC-32 of all the bytes before it that
//! are no checksum. A length has its own so that a damaged file cannot be taken for one cut short.

use serde::{Deserialize, Serialize};

use crate::origin::Origin;

pub(super) const MAGIC: &[u8; 8] = b"KUMIKIRC";
pub(super) const FORMAT: u16 = 3;
/// It differs only in that inputs are in postcard's encoding. Format 1 was Lantern Run's alone, and its reader
/// is in that game.
pub(super) const POSTCARD_INPUTS: u16 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Chunk<'a> {
    /// The run starts, or starts again, at this tick. The first chunk is one of these.
    Start { origin: Origin, tick: u64 },
    /// Up to a second of play, as a row of [`Tick`]s, and the whole hash after the last of them.
    Ticks { ticks: &'a [u8], hash: u64 },
    /// The game goes on from this save.
    Load(&'a [u8]),
    /// What came after this tick is dropped.
    Rewind(u64),
    /// The run ended.
    Finished,
    /// The game panicked in a tick with this input.
    Panicked(&'a [u8]),
    /// So many ticks with this input, whose hashes nobody took.
    Unchecked { input: &'a [u8], ticks: u16 },
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Tick<'a> {
    /// In `kumiki-value`'s encoding, or `None` if it is the same as that of the tick before it in the chunk.
    pub(super) input: Option<&'a [u8]>,
    /// The lowest byte of the hash after the tick.
    pub(super) hash: u8,
}

/// How a [`Recording`](crate::Recording) ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The run ended.
    Finished,
    /// The file stops early, as it does when the game is killed. It plays as far as it goes.
    CutShort,
    /// The game panicked in the last tick, and a replay may do so too.
    Panicked,
}
