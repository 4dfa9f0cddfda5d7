//! Save files.
//!
//! A save is [`MAGIC`], the format's version (`u16`), the [`Origin`] and then the game's state, each in
//! CBOR, and the CRC-32 of all that. Numbers outside the CBOR are little-endian.

use ciborium::de::Error as Unreadable;
use kumiki_services::{Storage, StorageError};
use serde::de::DeserializeOwned;

use crate::error::{Error, GameError};
use crate::origin::Origin;
use crate::simulation::Saveable;

const MAGIC: &[u8; 8] = b"KUMIKISV";
const FORMAT: u16 = 1;

/// The game's present state, as the bytes of a save file.
///
/// # Errors
/// If the game cannot save its state.
pub fn save<S: Saveable>(game: &S) -> Result<Vec<u8>, Error> {
    let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
    ciborium::into_writer(&game.origin(), &mut bytes).map_err(GameError::from)?;
    ciborium::into_writer(&game.save()?, &mut bytes).map_err(GameError::from)?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// Goes on from a save. If other rules or data made it and it still fits, this gives a warning to show.
///
/// While a [`History`](crate::History) follows the game, call its `load` instead.
///
/// # Errors
/// If the save is damaged, newer, another game's, or does not fit. The game is then as it was.
pub fn load<S: Saveable>(game: &mut S, bytes: &[u8]) -> Result<Option<String>, Error> {
    let ((theirs, mut rest), ours) = (open(bytes)?, game.origin());
    if theirs.game != ours.game {
        return Err(Error::OtherGame(theirs.game));
    }
    let differences = Some(theirs.differences(&ours)).filter(|found| !found.is_empty());
    let made_with =
        differences.map(|found| format!("the save was made with {}", found.join(" and ")));
    let unfit = |why: String| match &made_with {
        Some(made_with) => Error::DoesNotFit(format!("{why}; {made_with}")),
        None => Error::DoesNotFit(why),
    };

    let state = read(&mut rest).map_err(unfit)?;
    let mut before = S::Snapshot::default();
    game.snapshot(&mut before)?;
    if let Err(error) = game.load(state) {
        game.restore(&before)?;
        return Err(unfit(error.to_string()));
    }
    Ok(made_with)
}

/// Saves the game under a name in a [`Storage`], wholly or not at all.
///
/// If that would replace a save that is damaged, or that other rules or data made, the old save is first
/// copied to the same name with `-old` added. Another version of the game may still be able to load it.
///
/// # Errors
/// If the game cannot save its state, or the storage fails.
pub fn store<S: Saveable>(game: &S, storage: &mut dyn Storage, name: &str) -> Result<(), Error> {
    let bytes = save(game)?;
    let is_ours =
        |old: &[u8]| open(old).is_ok_and(|(old, _)| old.differences(&game.origin()).is_empty());
    match storage.load(name) {
        Ok(Some(old)) if !is_ours(&old) => storage.save(&format!("{name}-old"), &old)?,
        // The storage has set a damaged entry aside already.
        Ok(_) | Err(StorageError::Damaged { .. }) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(storage.save(name, &bytes)?)
}

/// The bytes of the save that was [stored](store) under a name.
///
/// # Errors
/// [`Error::NoSave`] if there is none, or if the storage fails.
pub fn fetch(storage: &mut dyn Storage, name: &str) -> Result<Vec<u8>, Error> {
    storage.load(name)?.ok_or(Error::NoSave)
}

/// The origin of a whole save, and the bytes of its state.
fn open(bytes: &[u8]) -> Result<(Origin, &[u8]), Error> {
    let cut = || Error::Damaged("it is cut short, or its checksum is wrong".into());
    let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotASave)?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    if u16::from_le_bytes(*format) != FORMAT {
        return Err(Error::Format(u16::from_le_bytes(*format)));
    }
    let (mut rest, checksum) = rest.split_last_chunk().ok_or_else(cut)?;
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
        return Err(cut());
    }
    Ok((read(&mut rest).map_err(Error::Damaged)?, rest))
}

fn read<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        Unreadable::Semantic(_, why) => why,
        Unreadable::Io(_) => "it ends too soon".into(),
        Unreadable::Syntax(_) | Unreadable::RecursionLimitExceeded => {
            "its CBOR is not valid".into()
        }
    })
}
