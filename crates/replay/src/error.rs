//! What can go wrong.

use std::{fmt, io};

use kumiki_services::StorageError;

/// Whatever error a game's own code gives. `?` and `.into()` make one from any error or string.
pub type GameError = Box<dyn std::error::Error + Send + Sync>;

/// Why a call failed. Its text suits a player, after a headline such as "Cannot load the save."
///
/// `Debug` gives the same text as `Display`, since that is what `unwrap` prints.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game's own code failed.
    #[error(transparent)]
    Game(#[from] GameError),
    /// Nothing is stored under that name.
    #[error("nothing has been saved yet")]
    NoSave,
    /// The bytes do not start as a save does.
    #[error("it is no save, or its start is damaged")]
    NotASave,
    /// The bytes do not start as a recording does.
    #[error("it is no recording, or its start is damaged")]
    NotARecording,
    /// The file is in this format, which this version does not read.
    #[error(
        "it has format {0}, which this game does not read: a newer game wrote it, or it is damaged"
    )]
    Format(u16),
    /// The file has been damaged, in this way.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file belongs to the game of this name.
    #[error("it belongs to another game, {0:?}")]
    OtherGame(String),
    /// The save is whole, but this game cannot use it, for this reason.
    #[error("it does not fit this game: {0}")]
    DoesNotFit(String),
    /// The recording was made with other rules or data, in each of these ways.
    #[error(
        "a recording replays only with the rules and data that made it, and this one was made with {}",
        .0.join(" and ")
    )]
    OtherOrigin(Vec<String>),
    /// The hash after this tick is not the recorded one.
    #[error(
        "the replay first differs from the recording at tick {0}: the data and the input are the same, \
         so these rules are not the ones that made it"
    )]
    Diverged(u64),
    /// A tick gave another state when it was run again.
    #[error(
        "tick {tick} gave another state when it was run again: {}. Something that the tick reads is \
         missing from the snapshot",
        .difference.as_deref().unwrap_or("only its hash tells them apart")
    )]
    #[non_exhaustive]
    OutOfSync {
        /// The tick.
        tick: u64,
        /// How the second state differs from the first, if the game can tell.
        difference: Option<String>,
    },
    /// The ring holds no snapshot of this tick.
    #[error("no snapshot of tick {0} is kept")]
    NotKept(u64),
    /// The recording could not be written, and has ended. What was written still plays, and the game can
    /// go on.
    #[error("cannot write the recording: {0}")]
    Write(io::Error),
    /// The storage failed.
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
