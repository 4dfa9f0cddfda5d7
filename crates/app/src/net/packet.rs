//! The bytes of a packet: a [`Packet`] in postcard, and then a tag that only who has the code can make.
//!
//! The tag is the 128-bit SipHash-2-4 of the rest. Its key is the unkeyed SipHash of the code.

use kumiki_replay::GameError;
use serde::{Deserialize, Serialize};
use siphasher::sip128::SipHasher24;

/// It passes any route on the internet in one piece.
pub(super) const LONGEST_PACKET: usize = 1200;
/// What is left of that beside the other fields and the tag.
pub(super) const MOST_DATA: usize = 1100;

/// 32 letters and digits that are hard to mix up.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const CODE_LETTERS: usize = 10;

/// One end of one link. It is drawn at random, so a packet of an earlier game is of no use in this one.
pub(super) type Id = [u8; 8];
/// Whom a guest calls until the host has answered.
pub(super) const ANYONE: Id = [0; 8];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Packet<'a> {
    pub(super) from: Id,
    pub(super) to: Id,
    pub(super) is_leaving: bool,
    /// How much of the other's stream the sender has.
    pub(super) received: u64,
    /// Where `data` lies in the sender's own stream.
    pub(super) offset: u64,
    pub(super) data: &'a [u8],
}

pub(super) struct Key(SipHasher24);

impl Key {
    /// People read a code out and type it, so its case and the spaces round it do not count.
    pub(super) fn of(code: &str) -> Result<Self, GameError> {
        let code = code.trim().to_lowercase();
        if code.is_empty() {
            return Err("the code is empty; a guest needs the one that the host shows".into());
        }
        let key = SipHasher24::new().hash(code.as_bytes()).as_bytes();
        Ok(Self(SipHasher24::new_with_key(&key)))
    }

    pub(super) fn seal<'a>(
        &self,
        packet: &Packet<'_>,
        buffer: &'a mut [u8; LONGEST_PACKET],
    ) -> &'a [u8] {
        let body = postcard::to_slice(packet, buffer).expect("its data is at most MOST_DATA");
        let (len, tag) = (body.len(), self.0.hash(body).as_bytes());
        buffer[len..][..tag.len()].copy_from_slice(&tag);
        &buffer[..len + tag.len()]
    }

    /// Nothing of a packet is read before its tag has passed.
    pub(super) fn open<'a>(&self, bytes: &'a [u8]) -> Option<Packet<'a>> {
        let (body, tag) = bytes.split_last_chunk()?;
        let is_sealed = self.0.hash(body).as_u128() == u128::from_le_bytes(*tag);
        is_sealed.then(|| postcard::from_bytes(body).ok())?
    }
}

pub(super) fn random<const N: usize>() -> Result<[u8; N], GameError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| format!("no random numbers: {error}"))?;
    Ok(bytes)
}

/// One of 2 to the 50 codes.
pub(super) fn make_up_code() -> Result<String, GameError> {
    let letter = |byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    Ok(String::from_iter(random::<CODE_LETTERS>()?.map(letter)))
}
