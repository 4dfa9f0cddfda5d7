//! The bytes of a save.
//!
//! A save is [`MAGIC`], the format's version (`u16`), a body, and the CRC-32 of all that. In format 2, the body
//! is the length of the [`Origin`] (`u32`), the origin, and the game's state, both in `kumiki-value`'s encoding.
//! In format 1, it is the origin and the state in CBOR. Numbers outside the encodings are little-endian.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, GameError};
use crate::origin::Origin;

const MAGIC: &[u8; 8] = b"KUMIKISV";
const FORMAT: u16 = 2;

/// A save that is whole, as [`Saveable::migrate`](crate::Saveable::migrate) gets it.
#[derive(Debug)]
pub struct OldSave<'a> {
    /// What made it. Its `rules` tell which shape it has.
    pub origin: Origin,
    state: Cow<'a, [u8]>,
}

impl<'a> OldSave<'a> {
    /// The state, as a type of the shape that it had, or as a [`Value`](kumiki_value::Value). What `T` does not read is named in
    /// the warning that [`load`](crate::load) gives.
    ///
    /// # Errors
    /// If it does not fit the type.
    pub fn read<T: Serialize + DeserializeOwned>(&self) -> Result<T, GameError> {
        Ok(kumiki_value::decode(&self.state, "")?)
    }

    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let cut = || Error::Damaged("it is cut short, or its checksum is wrong".into());
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotASave)?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let read_body = match u16::from_le_bytes(*format) {
            #[cfg(feature = "first-saves")]
            1 => Self::of_format_1,
            #[cfg(not(feature = "first-saves"))]
            1 => {
                let why = "it has format 1, which needs the feature `first-saves`";
                return Err(Error::DoesNotFit(why.into()));
            }
            FORMAT => Self::of_format_2,
            other => return Err(Error::Format(other)),
        };
        let (body, checksum) = rest.split_last_chunk().ok_or_else(cut)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(cut());
        }
        read_body(body).map_err(|error| Error::Damaged(error.to_string()))
    }

    #[cfg(feature = "first-saves")]
    fn of_format_1(mut body: &'a [u8]) -> Result<Self, GameError> {
        let (origin, mut state) = (cbor(&mut body)?, Vec::new());
        kumiki_value::encode(&cbor::<kumiki_value::Value>(&mut body)?, &mut state)?;
        Ok(Self {
            origin,
            state: state.into(),
        })
    }

    fn of_format_2(body: &'a [u8]) -> Result<Self, GameError> {
        let parts = body.split_first_chunk();
        let parts =
            parts.and_then(|(len, rest)| rest.split_at_checked(u32::from_le_bytes(*len) as usize));
        let (origin, state) = parts.ok_or("it ends too soon")?;
        let origin = kumiki_value::decode(origin, "origin")?;
        Ok(Self {
            origin,
            state: state.into(),
        })
    }
}

/// The game, rules and data that made a save.
///
/// # Errors
/// If the save is damaged or newer.
pub fn save_origin(bytes: &[u8]) -> Result<Origin, Error> {
    OldSave::open(bytes).map(|save| save.origin)
}

pub(crate) fn write<T: Serialize + DeserializeOwned>(
    origin: &Origin,
    state: &T,
) -> Result<Vec<u8>, GameError> {
    let mut header = Vec::new();
    kumiki_value::encode(origin, &mut header)?;
    let len = u32::try_from(header.len())?.to_le_bytes();
    let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes(), &len, &header].concat();
    kumiki_value::encode_checked(state, &mut bytes)
        .map_err(|error| format!("the state cannot be saved: {error}"))?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes.shrink_to_fit();
    Ok(bytes)
}

#[cfg(feature = "first-saves")]
fn cbor<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    use ciborium::de::Error as Unreadable;
    ciborium::from_reader(bytes).map_err(|error| match error {
        Unreadable::Semantic(_, why) => why,
        Unreadable::Io(_) => "it ends too soon".into(),
        Unreadable::Syntax(_) => "its CBOR is not valid".into(),
        Unreadable::RecursionLimitExceeded => "it is nested too deep".into(),
    })
}
