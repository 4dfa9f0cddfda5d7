//! What can go wrong.

use std::{fmt, io};

use kumiki_services::StorageError;

/// Whatever error a game's own code gives. `?` and `.into()` make one from any error or string.
pub type GameError = Box<dyn std::error::Error + Send + Sync>;

/// Why a call failed. Its text suits a player, after a headline such as "Cannot load the save."
///
/// `Debug` gives the same text as `Display`, since that is what `unwrap` prints.
#[non_exhaustive]
pub enum Error {
    /// The game's own code failed.
    Game(GameError),
    /// Nothing is stored under that name.
    NoSave,
    /// The bytes do not start as a save does.
    NotASave,
    /// The bytes do not start as a recording does.
    NotARecording,
    /// The file is in this format, which this version does not read.
    Format(u16),
    /// The file has been damaged, in this way.
    Damaged(String),
    /// The file belongs to the game of this name.
    OtherGame(String),
    /// The save is whole, but this game cannot use it, for this reason.
    DoesNotFit(String),
    /// The recording was made with other rules or data, in each of these ways.
    OtherOrigin(Vec<String>),
    /// The hash after this tick is not the recorded one.
    Diverged(u64),
    /// A tick gave another state when it was run again.
    #[non_exhaustive]
    OutOfSync {
        /// The tick.
        tick: u64,
        /// How the second state differs from the first, if the game can tell.
        difference: Option<String>,
    },
    /// The ring holds no snapshot of this tick.
    NotKept(u64),
    /// The recording could not be written, and has ended. What was written still plays, and the game can
    /// go on.
    Write(io::Error),
    /// The storage failed.
    Storage(StorageError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(error) => error.fmt(f),
            Self::NoSave => f.write_str("nothing has been saved yet"),
            Self::NotASave => f.write_str("it is no save, or its start is damaged"),
            Self::NotARecording => f.write_str("it is no recording, or its start is damaged"),
            Self::Format(format) => write!(
                f,
                "it has format {format}, which this game does not read: a newer game wrote it, or it is damaged"
            ),
            Self::Damaged(how) => write!(f, "it is damaged: {how}"),
            Self::OtherGame(name) => write!(f, "it belongs to another game, {name:?}"),
            Self::DoesNotFit(why) => write!(f, "it does not fit this game: {why}"),
            Self::OtherOrigin(differences) => write!(
                f,
                "a recording replays only with the rules and data that made it, and this one was made with {}",
                differences.join(" and ")
            ),
            Self::Diverged(tick) => write!(
                f,
                "the replay first differs from the recording at tick {tick}: the data and the input are the same, \
                 so these rules are not the ones that made it"
            ),
            Self::OutOfSync { tick, difference } => {
                let difference = difference
                    .as_deref()
                    .unwrap_or("only its hash tells them apart");
                write!(
                    f,
                    "tick {tick} gave another state when it was run again: {difference}. Something that the tick \
                     reads is missing from the snapshot"
                )
            }
            Self::NotKept(tick) => write!(f, "no snapshot of tick {tick} is kept"),
            Self::Write(error) => write!(f, "cannot write the recording: {error}"),
            Self::Storage(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        Self::Game(error)
    }
}

impl From<StorageError> for Error {
    fn from(error: StorageError) -> Self {
        Self::Storage(error)
    }
}
