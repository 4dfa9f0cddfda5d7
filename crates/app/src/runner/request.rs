//! What a player can ask of the runner, and what it asks them first.

use crate::game::Choice;
use crate::progress::{Listed, Slot};

#[derive(Debug, Clone)]
pub(super) enum Request {
    Choice(Choice),
    Load(Listed),
    Save(Slot),
    /// To the [`Question`] that is open, by its place among the answers. The first changes nothing.
    Answer(usize),
}

#[derive(Debug, Clone)]
pub(super) enum Question {
    NewGame,
    Load(Listed),
    Replace(Slot),
    /// Continue holds a game that this one did not come from.
    WhichGame,
    QuitUnsaved,
}
