//! What outlives a new game, stored as `{"format":1,"profile":...}`.

use kumiki_replay::GameError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shelf::Shelf;
use crate::game::Playable;

const NAME: &str = "profile";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    profile: Value,
}

pub(crate) struct Profile<G: Playable> {
    pub(crate) current: G::Profile,
    /// As it was last read or written.
    stored: G::Profile,
    /// As it was when its write was put off. One that changes in every tick would never be ready.
    put_off: Option<G::Profile>,
}

impl<G: Playable> Profile<G> {
    pub(crate) fn open(shelf: &mut Shelf) -> Self {
        let bytes = shelf.read(NAME).map_err(GameError::from);
        let read = bytes.and_then(|bytes| Self::read(shelf, bytes.as_deref()));
        let (current, _) = read.unwrap_or_else(|error| {
            shelf.complaints.push(error.to_string());
            Default::default()
        });
        Self {
            stored: current.clone(),
            put_off: None,
            current,
        }
    }

    /// The profile, and the JSON that it was read from.
    fn read(shelf: &mut Shelf, bytes: Option<&[u8]>) -> Result<(G::Profile, Value), GameError> {
        let unreadable =
            |why| format!("another version saved the profile, which is left as it is: {why}");
        let parse = |bytes| match serde_json::from_slice(bytes)? {
            Stored {
                format: FORMAT,
                profile,
            } => Ok((Deserialize::deserialize(&profile)?, profile)),
            Stored { format, .. } => Err(GameError::from(format!("it has format {format}"))),
        };
        let (mut profile, json) = bytes
            .map(parse)
            .transpose()
            .map_err(unreadable)?
            .unwrap_or_default();
        G::import_profile(&mut *shelf.storage, &mut profile);
        Ok((profile, json))
    }

    /// Stores what has changed. If another copy has changed the profile too, `update` adds to that.
    pub(crate) fn store(
        &mut self,
        shelf: &mut Shelf,
        update: impl Fn(&mut G::Profile),
    ) -> Result<(), GameError> {
        let mut put_off = self.put_off.take().filter(|_| !shelf.may_wait);
        while self.current != self.stored {
            let bytes = shelf.read(NAME)?;
            let (theirs, old) = match Self::read(shelf, bytes.as_deref()) {
                Ok(read) => read,
                Err(error) => {
                    // Trying again would not help.
                    shelf.complaints.push(error.to_string());
                    self.stored.clone_from(&self.current);
                    break;
                }
            };
            if theirs != self.stored && bytes.is_some() {
                self.current.clone_from(&theirs);
                self.stored = theirs;
                update(&mut self.current);
                put_off = None;
            }
            let profile = put_off.take().unwrap_or_else(|| self.current.clone());
            let new = Stored {
                format: FORMAT,
                profile: keeping_unknown_fields(serde_json::to_value(&profile)?, old),
            };
            let replaced = shelf.replace(NAME, bytes.as_deref(), &serde_json::to_vec(&new)?);
            self.put_off = shelf.put_off.is_some().then(|| profile.clone());
            if replaced? {
                self.stored = profile;
                break;
            }
        }
        Ok(())
    }
}

/// A later version of the game may have stored more.
fn keeping_unknown_fields(new: Value, old: Value) -> Value {
    match (new, old) {
        (Value::Object(new), Value::Object(mut all)) => {
            all.extend(new);
            Value::Object(all)
        }
        (new, _) => new,
    }
}
