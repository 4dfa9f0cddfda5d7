//! What the two sides tell each other. In the stream, each message is its length and then itself, in postcard.

use kumiki_replay::{GameError, Origin};
use serde::{Deserialize, Serialize};

use super::link::Link;
use super::pad::Pad;
use super::parting::Parting;

/// Goes up with any change to the messages that follow a `Hello`.
const PROTOCOL: u32 = 1;
/// Only a save comes near it.
const LONGEST_MESSAGE: usize = 16 << 20;
const LONGEST_HELLO: usize = 16 << 10;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Message<'a> {
    /// Each side's first: the protocol's version, and a [`Hello`].
    Hello(u32, &'a [u8]),
    /// The host's second: the save to start from.
    Start(&'a [u8]),
    /// The sender's next input, and how many ticks it had [guessed](super::timeline::Timeline::lead) then.
    Input(Pad, i8),
    /// Of the sender's next confirmed state.
    Hash(u64),
    /// A save of the first state whose hashes differ.
    State(&'a [u8]),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) origin: Origin,
    pub(super) is_bot: bool,
}

impl Message<'_> {
    pub(super) fn send(&self, link: &mut Link) -> Result<(), GameError> {
        let len = postcard::experimental::serialized_size(self)?;
        if len > LONGEST_MESSAGE {
            return Err(format!("a save of {len} bytes is over the 16 MB that can be sent").into());
        }
        postcard::to_io(&(len, self), Writer(link))?;
        Ok(())
    }
}

struct Writer<'a>(&'a mut Link);

impl std::io::Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Takes the first message off `stream`, unless some of it has yet to arrive.
pub(super) fn next<'a>(stream: &mut &'a [u8]) -> Result<Option<Message<'a>>, Parting> {
    let (len, rest) = match postcard::take_from_bytes::<usize>(stream) {
        Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
        Ok((len, rest)) if len <= LONGEST_MESSAGE => (len, rest),
        _ => return Err(Parting::Garbled),
    };
    let Some((body, rest)) = rest.split_at_checked(len) else {
        return Ok(None);
    };
    *stream = rest;
    let message = postcard::from_bytes(body).map_err(|_| Parting::Garbled)?;
    Ok(Some(message))
}

impl Hello {
    pub(super) fn send(&self, link: &mut Link) -> Result<(), GameError> {
        Message::Hello(PROTOCOL, &postcard::to_stdvec(self)?).send(link)
    }

    /// Reads the other side's, and refuses it unless it has our game, rules and data.
    pub(super) fn accept(protocol: u32, bytes: &[u8], ours: &Origin) -> Result<Self, Parting> {
        if protocol != PROTOCOL {
            return Err(Parting::refused(&format!(
                "another version of Kumiki (protocol {protocol}, here {PROTOCOL})"
            )));
        }
        let bytes = &bytes[..bytes.len().min(LONGEST_HELLO)];
        let hello: Self = postcard::from_bytes(bytes).map_err(|_| Parting::Garbled)?;
        let (theirs, differences) = (&hello.origin, hello.origin.differences(ours));
        if theirs.game != ours.game {
            Err(Parting::refused(&format!(
                "another game, {:?}",
                theirs.game
            )))
        } else if !differences.is_empty() {
            Err(Parting::refused(&differences.join(" and ")))
        } else {
            Ok(hello)
        }
    }
}
