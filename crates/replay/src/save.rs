//! Saving a game, and going on from a save.

use crate::error::{Error, GameError};
use crate::save_file::{self, OldSave};
use crate::simulation::Saveable;

/// A warning names this many unread parts, and counts the others.
const MOST_NAMED: usize = 12;

/// The game's present state, as the bytes of a save file.
///
/// # Errors
/// If the game cannot save its state, or some value in it would not load again as it is.
pub fn save<S: Saveable>(game: &S) -> Result<Vec<u8>, Error> {
    Ok(save_file::write(&game.origin(), &game.save()?)?)
}

/// Goes on from a save. One from older rules goes through [`Saveable::migrate`] first.
///
/// It gives a warning to show if other rules or data made the save, or if it holds something that nothing
/// read. While a [`History`](crate::History) follows the game, call its `load` instead.
///
/// # Errors
/// If the save is damaged, newer, another game's, or does not fit. The game is then as it was.
pub fn load<S: Saveable>(game: &mut S, bytes: &[u8]) -> Result<Option<String>, Error> {
    let (file, ours) = (OldSave::open(bytes)?, game.origin());
    if file.origin.game != ours.game {
        return Err(Error::OtherGame(file.origin.game));
    }
    let mut before = S::Snapshot::default();
    game.snapshot(&mut before)?;
    let (loaded, unread) = kumiki_value::collect_unread(|| -> Result<(), GameError> {
        let is_older = file.origin.rules < ours.rules;
        let state = if is_older {
            game.migrate(&file)
        } else {
            file.read()
        };
        game.load(state?)
    });

    let (mut remarks, differences) = (Vec::new(), file.origin.differences(&ours));
    if !differences.is_empty() {
        remarks.push(format!(
            "the save was made with {}",
            differences.join(" and ")
        ));
    }
    if let Err(error) = loaded {
        game.restore(&before)?;
        remarks.insert(0, error.to_string());
        return Err(Error::DoesNotFit(remarks.join("; ")));
    }
    remarks.extend(name_unread(unread));
    Ok((!remarks.is_empty()).then(|| remarks.join("; ")))
}

fn name_unread(mut unread: Vec<String>) -> Option<String> {
    if unread.len() > MOST_NAMED {
        let more = unread.split_off(MOST_NAMED).len();
        unread.push(format!("and {more} more"));
    }
    (!unread.is_empty()).then(|| format!("nothing reads the saved {}", unread.join(", ")))
}
