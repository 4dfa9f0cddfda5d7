//! The error of a round of delivery that did not end.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use super::messages::Messages;
use crate::name::join;

const LONGEST_CHAIN: usize = 6;

/// A delivery round ran out of budget, most likely because handlers keep sending to each other.
///
/// Making it allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BudgetError {
    /// How many messages were taken from the queue.
    pub budget: usize,
    /// How many are still in it.
    pub left: usize,
    /// The latest first.
    chain: [Option<Arc<str>>; LONGEST_CHAIN],
}

impl BudgetError {
    #[cold]
    pub(crate) fn new(budget: usize, messages: &Messages) -> Self {
        let mut seen = [usize::MAX; LONGEST_CHAIN];
        let newest = messages.queue.waiting().last();
        let mut next = newest.map_or(usize::MAX, |queued| queued.kind as usize);
        for link in 0..LONGEST_CHAIN {
            let Some(kind) = messages.types.get(next) else {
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
        let chain = seen.map(|kind| Some(Arc::clone(&messages.types.get(kind)?.name)));
        let error = Self {
            budget,
            left: messages.queue.len(),
            chain,
        };
        tracing::warn!(target: "kumiki_actor", "{error}");
        error
    }

    /// The message types and hooks that led to the newest message in the queue, each the cause of
    /// the next. A loop shows as a name that comes twice: `Ping`, `Pong`, `Ping`. A long chain is
    /// cut at its old end.
    pub fn chain(&self) -> impl Iterator<Item = &str> {
        self.chain.iter().rev().filter_map(Option::as_deref)
    }
}

impl Error for BudgetError {}

impl fmt::Display for BudgetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { budget, left, .. } = self;
        write!(
            f,
            "the budget of {budget} messages ran out with {left} still queued, kept going by "
        )?;
        join(f, self.chain(), " -> ")
    }
}
