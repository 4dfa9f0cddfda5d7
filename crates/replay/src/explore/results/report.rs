//! What an exploration has found.

use std::fmt;

use super::picture::Picture;
use crate::explore::play::Kind;

/// What an exploration has found, for a game whose input is `I`. It prints as a few lines.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report<I> {
    /// The ticks of the search, without those of shrinking.
    pub ticks: u64,
    /// The goals, in the order in which the game named them.
    pub goals: Vec<Goal<I>>,
    /// What is wrong, with each cause once.
    pub findings: Vec<Finding<I>>,
    /// The way to the state that was furthest along, if a goal was not reached. It is evidence, not proof.
    pub furthest: Option<Route<I>>,
    /// One for each room in which the game gave a place.
    pub pictures: Vec<Picture>,
    /// The most memory that the kept states took between two rounds.
    pub peak_bytes: usize,
}

/// Something that must be reachable.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Goal<I> {
    /// What the game calls it.
    pub name: &'static str,
    /// The way to it, if it was reached.
    pub route: Option<Route<I>>,
    /// The ticks that the search had run when it first got there.
    pub found_after: Option<u64>,
}

/// Something wrong.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Finding<I> {
    /// What sort of thing it is.
    pub kind: Kind,
    /// What happened.
    pub text: String,
    /// The way to it. It happens in the last tick.
    pub route: Route<I>,
}

/// The input that leads from a new game to some event.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route<I> {
    /// That of each tick.
    pub inputs: Vec<I>,
    /// How many times a control moves to a position other than its rest.
    pub presses: usize,
    /// The room in which it ends.
    pub room: String,
    /// The player's place there.
    pub place: Option<[f32; 2]>,
    /// The [progress](crate::Observation::progress) there.
    pub progress: i64,
    /// The bytes of its [`Recording`](crate::Recording), if the explorer is [`saving`](crate::explore::Explorer::saving).
    pub recording: Option<Vec<u8>>,
}

impl<I> Report<I> {
    /// Whether every goal was reached, and nothing was found wrong.
    pub fn passes(&self) -> bool {
        self.findings.is_empty() && self.goals.iter().all(|goal| goal.route.is_some())
    }
}

impl<I> fmt::Display for Report<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "explored for {} ticks", self.ticks)?;
        for Goal { name, route, .. } in &self.goals {
            match route {
                Some(route) => write!(f, "\nreached `{name}` {route}")?,
                None => write!(f, "\ndid not reach `{name}`")?,
            }
        }
        if let Some(route) = &self.furthest {
            write!(
                f,
                "\ngot furthest, with progress {}, {route}",
                route.progress
            )?;
        }
        for Finding { kind, text, route } in &self.findings {
            write!(f, "\n{} {route}: {text}", kind.name())?;
        }
        Ok(())
    }
}

/// As in "in cave at [120, 48] after 310 ticks and 9 presses".
impl<I> fmt::Display for Route<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.room.is_empty() {
            write!(f, "in {} ", self.room)?;
        }
        if let Some([x, y]) = self.place {
            write!(f, "at [{x:.0}, {y:.0}] ")?;
        }
        write!(
            f,
            "after {} ticks and {} presses",
            self.inputs.len(),
            self.presses
        )
    }
}
