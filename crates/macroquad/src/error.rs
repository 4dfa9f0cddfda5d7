//! What can go wrong.

use std::path::PathBuf;
use std::{fmt, io};

use kumiki_services::{AudioError, SoundId};

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a game could not start, load something or finish. The message includes the cause.
///
/// `Debug` gives the same text as `Display`, since that is what an error from `main` prints.
#[non_exhaustive]
pub enum Error {
    /// A setting of the [`Config`](crate::Config) is out of range.
    #[non_exhaustive]
    Config {
        /// Which setting, and what it has to be.
        problem: &'static str,
    },
    /// There is no display, or it cannot show an OpenGL window.
    #[non_exhaustive]
    NoDisplay {
        /// What was tried and how it failed, in one line.
        cause: String,
    },
    /// [`run`](crate::run) has opened a window before. macroquad allows a process only one.
    SecondWindow,
    /// The graphics driver lacks something that drawing needs.
    #[non_exhaustive]
    Graphics {
        /// What it lacks.
        cause: String,
    },
    /// A sound file is damaged or of an unknown kind.
    #[non_exhaustive]
    Sound {
        /// The id that it was to have.
        id: SoundId,
        /// What is wrong with it.
        cause: Cause,
    },
    /// Key bindings could not be stored, or read back.
    #[non_exhaustive]
    Bindings {
        /// What went wrong.
        cause: Cause,
    },
    /// A screenshot could not be written.
    #[non_exhaustive]
    Screenshot {
        /// Where it was to go.
        path: PathBuf,
        /// The failure.
        cause: io::Error,
    },
    /// The game's own error, from its set-up or from [`Game::finish`](crate::Game::finish).
    Game(Cause),
}

impl Error {
    /// Keeps this crate's errors as they are when a game passes one on with `?`.
    pub(crate) fn from_game(cause: Cause) -> Self {
        cause.downcast().map_or_else(Self::Game, |ours| *ours)
    }
}

impl From<AudioError> for Error {
    fn from(AudioError { id, cause }: AudioError) -> Self {
        Self::Sound { id, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Config { problem } => write!(f, "bad configuration: {problem}"),
            Self::NoDisplay { cause } => write!(f, "cannot open a window: {cause}"),
            Self::SecondWindow => f.write_str("a process can open only one window in its life"),
            Self::Graphics { cause } => write!(f, "cannot draw with this graphics driver: {cause}"),
            Self::Sound { id, cause } => write!(f, "cannot load sound {}: {cause}", id.0),
            Self::Bindings { cause } => write!(f, "cannot keep the key bindings: {cause}"),
            Self::Screenshot { path, cause } => {
                write!(f, "cannot save a screenshot to {}: {cause}", path.display())
            }
            Self::Game(cause) => cause.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Game(cause) => cause.source(),
            _ => None,
        }
    }
}
