//! A recording in memory, and reading one as far as it goes.

use std::ops::{Range, RangeInclusive};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::{Chunk, Ending, FORMAT, MAGIC, POSTCARD_INPUTS, Tick};
use crate::error::{Error, GameError};
use crate::origin::Origin;

/// No game runs this long, and below it no sum of ticks can overflow.
const MOST_TICKS: u64 = 1 << 48;

/// What is known of the hash after a tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Check {
    hash: u64,
    /// Which bits of `hash` the file holds.
    known: u64,
}

impl Check {
    pub(crate) fn passes(self, hash: u64) -> bool {
        (self.hash ^ hash) & self.known == 0
    }
}

/// A run that has been [recorded](crate::History::record), ready to be [played](crate::History::play).
///
/// It opens whatever rules and data made it, so that a game can tell the player which those were.
#[derive(Debug, Clone)]
pub struct Recording {
    /// What made it. Start the game that replays it with this seed.
    pub origin: Origin,
    /// How it ends.
    pub ending: Ending,
    format: u16,
    first: u64,
    /// For each tick, where its input is in `inputs`.
    ticks: Vec<(Range<usize>, Check)>,
    inputs: Vec<u8>,
    /// Each save that the run went on from, with its tick, in order.
    pub(crate) loads: Vec<(u64, Vec<u8>)>,
    pub(crate) is_checked: bool,
}

impl Recording {
    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// If they are no recording, are in another format, or are damaged. A file that is only cut short is
    /// no error: see [`ending`](Self::ending).
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let no_start = || Error::Damaged("its header is wrong or cut short".into());
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotARecording)?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(no_start)?;
        let format = u16::from_le_bytes(*format);
        if !(POSTCARD_INPUTS..=FORMAT).contains(&format) {
            return Err(Error::Format(format));
        }
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&bytes[..bytes.len() - rest.len()]);
        let mut chunks = Chunks { rest, checksum };

        let mut recording = match chunks.next() {
            Ok(Chunk::Start { origin, tick }) => Self::starting(origin, tick),
            _ => None,
        }
        .ok_or_else(no_start)?;
        while !chunks.rest.is_empty() {
            let last = *recording.ticks().end();
            if recording.ending != Ending::CutShort {
                return Err(Error::Damaged(format!(
                    "there are bytes after its end at tick {last}"
                )));
            }
            match chunks.next().map(|chunk| recording.add(chunk)) {
                Ok(Some(())) => {}
                Err(Stop::Cut) => break,
                _ => {
                    return Err(Error::Damaged(format!(
                        "it cannot be read past tick {last}"
                    )));
                }
            }
        }
        Ok(Self {
            format,
            ..recording
        })
    }

    /// An empty recording of a new game, to [`push`](Self::push) ticks onto. This is for a game that has
    /// older recordings in a format of its own.
    pub fn new(origin: Origin) -> Self {
        Self {
            origin,
            ending: Ending::CutShort,
            format: FORMAT,
            first: 0,
            ticks: Vec::new(),
            inputs: Vec::new(),
            loads: Vec::new(),
            is_checked: true,
        }
    }

    /// Adds a tick. After it, the game's hash must agree with `hash` in the bits that are set in `known`.
    ///
    /// # Errors
    /// If the input refuses to serialize.
    pub fn push(&mut self, input: &impl Serialize, hash: u64, known: u64) -> Result<(), Error> {
        let bytes = match self.format {
            POSTCARD_INPUTS => postcard::to_allocvec(input).map_err(GameError::from)?,
            _ => {
                let mut bytes = Vec::new();
                kumiki_value::encode(input, &mut bytes).map_err(GameError::from)?;
                bytes
            }
        };
        let input = self.keep(&bytes);
        self.ticks.push((input, Check { hash, known }));
        Ok(())
    }

    /// The ticks at which it starts and ends.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.first..=self.first + self.ticks.len() as u64
    }

    /// Makes it play under any rules and data, with no hash checked, to see what the same input does now.
    #[must_use]
    pub fn unchecked(self) -> Self {
        Self {
            is_checked: false,
            ..self
        }
    }

    /// The input of each tick, for a route to follow. One that is no `I` gives an error.
    pub fn inputs<I: Serialize + DeserializeOwned>(
        &self,
    ) -> impl Iterator<Item = Result<I, Error>> {
        self.ticks.iter().map(|(input, _)| {
            let bytes = &self.inputs[input.clone()];
            let input = match self.format {
                POSTCARD_INPUTS => postcard::from_bytes(bytes).map_err(GameError::from),
                _ => kumiki_value::decode(bytes, "input").map_err(GameError::from),
            };
            input.map_err(|error| Error::DoesNotFit(format!("its input cannot be read: {error}")))
        })
    }

    pub(crate) fn checks(&self) -> impl Iterator<Item = Check> {
        self.ticks
            .iter()
            .filter(|_| self.is_checked)
            .map(|&(_, check)| check)
    }

    fn starting(origin: Origin, first: u64) -> Option<Self> {
        (first < MOST_TICKS).then(|| Self {
            first,
            ..Self::new(origin)
        })
    }

    fn keep(&mut self, input: &[u8]) -> Range<usize> {
        self.inputs.extend_from_slice(input);
        self.inputs.len() - input.len()..self.inputs.len()
    }

    /// Gives `None` if the chunk makes no sense here.
    fn add(&mut self, chunk: Chunk<'_>) -> Option<()> {
        let last = *self.ticks().end();
        match chunk {
            Chunk::Start { origin, tick } => *self = Self::starting(origin, tick)?,
            Chunk::Ticks { mut ticks, hash } => {
                let mut latest = None;
                while !ticks.is_empty() {
                    let (Tick { input, hash }, rest) = postcard::take_from_bytes(ticks).ok()?;
                    latest = input.map(|input| self.keep(input)).or(latest);
                    let (hash, known) = (hash.into(), 0xff);
                    self.ticks.push((latest.clone()?, Check { hash, known }));
                    ticks = rest;
                }
                let known = u64::MAX;
                self.ticks.last_mut()?.1 = Check { hash, known };
            }
            Chunk::Load(save) => {
                self.loads.pop_if(|(tick, _)| *tick == last);
                self.loads.push((last, save.to_vec()));
            }
            Chunk::Rewind(to) if self.ticks().contains(&to) => {
                self.ticks.truncate((to - self.first) as usize);
                self.loads.retain(|(tick, _)| *tick <= to);
            }
            Chunk::Rewind(_) => return None,
            Chunk::Finished => self.ending = Ending::Finished,
            Chunk::Unchecked { input, ticks } => {
                let tick = (self.keep(input), Check { hash: 0, known: 0 });
                self.ticks.extend(std::iter::repeat_n(tick, ticks.into()));
            }
            Chunk::Panicked(input) => {
                let input = self.keep(input);
                self.ticks.push((input, Check { hash: 0, known: 0 }));
                self.ending = Ending::Panicked;
            }
        }
        Some(())
    }
}

enum Stop {
    Cut,
    Damaged,
}

struct Chunks<'a> {
    rest: &'a [u8],
    checksum: crc32fast::Hasher,
}

impl<'a> Chunks<'a> {
    fn next(&mut self) -> Result<Chunk<'a>, Stop> {
        let len = self.checked(4)?.first_chunk().ok_or(Stop::Cut)?;
        let body = self.checked(u32::from_le_bytes(*len) as usize)?;
        postcard::from_bytes(body).map_err(|_| Stop::Damaged)
    }

    /// Takes this many bytes, and the checksum after them.
    fn checked(&mut self, len: usize) -> Result<&'a [u8], Stop> {
        let (bytes, rest) = self.rest.split_at_checked(len).ok_or(Stop::Cut)?;
        let (stored, rest) = rest.split_first_chunk().ok_or(Stop::Cut)?;
        self.rest = rest;
        self.checksum.update(bytes);
        let is_right = self.checksum.clone().finalize() == u32::from_le_bytes(*stored);
        is_right.then_some(bytes).ok_or(Stop::Damaged)
    }
}
