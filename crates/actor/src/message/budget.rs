//! The error of work that was left undone.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use super::types::MessageTypes;
use crate::name::join;
use crate::refused::Refused;

const LONGEST_CHAIN: usize = 6;

/// Kinds of message, each caused by the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    /// Those past its end have no name.
    kinds: [u16; LONGEST_CHAIN],
    names: Arc<[Arc<str>]>,
}

impl Chain {
    /// Follows the causes back from the latest message of a kind, until one comes twice.
    #[cold]
    pub(crate) fn leading_to(mut next: usize, types: &MessageTypes) -> Self {
        let mut seen = [usize::MAX; LONGEST_CHAIN];
        for link in 0..LONGEST_CHAIN {
            let Some(kind) = types.get(next) else {
                break;
            };
            let closed = seen.contains(&next);
            seen[link] = next;
            next = if closed {
                usize::MAX
            } else {
                kind.last_origin.kind.into()
            };
        }
        Self {
            kinds: seen.map(|kind| kind as u16),
            names: types.names.clone(),
        }
    }
}

/// Work was left undone. Either [delivery](crate::Actors::deliver) ran out of budget, most likely
/// because handlers keep sending to each other, or something has been refused since the last
/// delivery.
///
/// Making it allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BudgetError {
    /// How many messages the round could take from the queue.
    pub budget: usize,
    /// How many are still in it.
    pub left: usize,
    /// Why the first thing that was refused was, if any was.
    pub refused: Option<Refused>,
    pub(super) chain: Chain,
}

impl BudgetError {
    /// The message types and hooks that led to the newest message in the queue or, if that is
    /// empty, to the refusal. Each is the cause of the next, and a loop shows as a name that comes
    /// twice: `Ping`, `Pong`, `Ping`. A long chain is cut at its old end.
    pub fn chain(&self) -> impl Iterator<Item = &str> {
        let Chain { kinds, names } = &self.chain;
        kinds
            .iter()
            .rev()
            .filter_map(|&kind| Some(&**names.get(usize::from(kind))?))
    }
}

impl Error for BudgetError {}

impl fmt::Display for BudgetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { budget, left, .. } = self;
        if let Some(refused) = self.refused {
            write!(f, "{refused}{}", if *left == 0 { "" } else { "; " })?;
        }
        if *left != 0 {
            write!(
                f,
                "the budget of {budget} messages ran out with {left} still queued"
            )?;
        }
        if self.chain().next().is_some() {
            let lead = if *left == 0 { "after" } else { "kept going by" };
            write!(f, ", {lead} ")?;
        }
        join(f, self.chain(), " -> ")
    }
}
