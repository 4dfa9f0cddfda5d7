//! Saves in a `Storage`.

use kumiki_services::{Storage, StorageError};

use crate::error::Error;
use crate::origin::Origin;
use crate::save_file::{self, OldSave};
use crate::simulation::Saveable;

/// Saves the game under a name in a [`Storage`], wholly or not at all.
///
/// The save that was there is first [set aside](set_aside) if it is damaged, if other rules or data made it,
/// or if this game's types cannot read all of it. Another version of the game may still be able to load it.
///
/// # Errors
/// If the game cannot save its state, or the storage fails.
pub fn store<S: Saveable>(game: &S, storage: &mut dyn Storage, name: &str) -> Result<(), Error> {
    let (origin, old) = (game.origin(), stored(storage, name)?);
    let (state, precious) = kumiki_value::trial(|| {
        let state = game.save();
        (state, old.filter(|old| !is_replaceable::<S>(old, &origin)))
    });
    let bytes = save_file::write(&origin, &state?)?;
    if let Some(old) = precious {
        keep(storage, name, &old)?;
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

/// Copies the save of this name, if there is one, to where nothing will replace it, and says where that is:
/// the first of `NAME-old`, `NAME-old-2` and so on that is free, or holds the same save already.
///
/// [`store`] does so by itself for a save that it cannot read. Call this for one that [`Saveable::load`] has
/// refused.
///
/// # Errors
/// If the storage fails.
pub fn set_aside(storage: &mut dyn Storage, name: &str) -> Result<Option<String>, Error> {
    let old = stored(storage, name)?;
    old.map(|old| keep(storage, name, &old)).transpose()
}

fn is_replaceable<S: Saveable>(bytes: &[u8], ours: &Origin) -> bool {
    OldSave::open(bytes).is_ok_and(|old| {
        let is_ours = old.origin.game == ours.game && old.origin.differences(ours).is_empty();
        is_ours && {
            let (read, unread) = kumiki_value::collect_unread(|| old.read::<S::Save>());
            read.is_ok() && unread.is_empty()
        }
    })
}

fn keep(storage: &mut dyn Storage, name: &str, bytes: &[u8]) -> Result<String, Error> {
    let (mut copy, mut number) = (format!("{name}-old"), 1_u64);
    loop {
        match stored(storage, &copy)? {
            None => return Ok(storage.save(&copy, bytes).map(|()| copy)?),
            Some(there) if there == bytes => return Ok(copy),
            Some(_) => number += 1,
        }
        copy = format!("{name}-old-{number}");
    }
}

fn stored(storage: &mut dyn Storage, name: &str) -> Result<Option<Vec<u8>>, Error> {
    match storage.load(name) {
        // The storage has set a damaged entry aside already.
        Err(StorageError::Damaged { .. }) => Ok(None),
        loaded => Ok(loaded?),
    }
}
