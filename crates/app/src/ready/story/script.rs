//! What `sequences.toml` holds.

use serde::{Deserialize, Serialize};

use crate::ready::name::Name;
use crate::ready::numbers;

/// Playing the cutscenes and conversations of `sequences.toml`.
pub trait HasSequences {
    /// Starts a sequence, unless one is playing, and gives whether it did. Until it ends, the players' controls are at rest.
    fn start_sequence(&mut self, name: &str) -> bool;

    /// Whether one is playing. Enemies may want to wait.
    fn is_in_sequence(&self) -> bool;

    /// What the box for dialogue shows, if it is up.
    fn speech(&self) -> Option<&Speech>;
}

/// One line of a sequence. An actor is known by its name in Tiled, or else by its prefab.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Beat {
    Say(Speech),
    /// For so many ticks.
    Wait(u32),
    Walk {
        who: Name,
        to: Name,
        #[serde(default = "walking_speed", deserialize_with = "numbers::positive")]
        speed: f32,
    },
    /// Takes the camera to an actor or a place, or with `""`, back.
    LookAt(Name),
    Effect {
        name: Name,
        at: Name,
    },
    Cue {
        name: Name,
        to: Name,
    },
    /// Goes on with another sequence.
    Then(Name),
}

const fn walking_speed() -> f32 {
    48.0
}

impl Beat {
    pub(crate) fn speech(&self) -> Option<&Speech> {
        match self {
            Self::Say(speech) => Some(speech),
            _ => None,
        }
    }

    /// The actors and places that it names.
    pub(crate) fn cast(&self) -> impl Iterator<Item = &Name> {
        let names = match self {
            Self::Walk { who, to, .. } => [Some(who), Some(to)],
            Self::LookAt(name) => [Some(name).filter(|name| !name.is_empty()), None],
            Self::Effect { at: name, .. } | Self::Cue { to: name, .. } => [Some(name), None],
            _ => [None; 2],
        };
        names.into_iter().flatten()
    }

    /// The sequences that it may lead to.
    pub(crate) fn sequels(&self) -> impl Iterator<Item = &Name> {
        let answers = self.speech().into_iter().flat_map(|speech| &speech.answers);
        let own = if let Self::Then(name) = self {
            Some(name)
        } else {
            None
        };
        answers.filter_map(|answer| answer.then.as_ref()).chain(own)
    }
}

/// What someone says in a sequence.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Speech {
    /// The heading of the box. It may be empty.
    #[serde(default)]
    pub who: String,
    /// The words.
    pub text: String,
    /// What the players choose among. With none, choice 0 goes on and choice 1 skips.
    #[serde(default)]
    pub answers: Vec<Answer>,
}

/// One answer to a [`Speech`].
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Answer {
    /// The words on its button.
    pub text: String,
    /// The sequence that it leads to. With none, this one goes on.
    pub then: Option<Name>,
}

/// Goes from a sequence to the actors that it names, even if it is being skipped: open the gate, or give the sword.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cue {
    /// What the sequence calls it.
    pub name: Name,
}
