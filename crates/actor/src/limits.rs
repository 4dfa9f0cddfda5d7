//! What may be held, and what was.

/// A timer's id has this many values for its slot.
pub(crate) const MOST_TIMERS: usize = 1 << 24;

/// The most actors, so that a runaway ends in an error before memory does.
const MOST_ACTORS: usize = 1 << 24;

/// The least that the default budget allows.
pub(crate) const USUAL_BUDGET: usize = 1 << 20;

/// The room that an [`Actors`](crate::Actors) reserves, and the budget that stops a runaway.
///
/// Within its room, a tick allocates nothing. Past it, storage grows, and the results are the
/// same. Only [`hard`](Self::hard) makes the room a limit.
///
/// Room above 2²², such as `usize::MAX`, is not reserved: that starts with its default.
///
/// ```
/// use kumiki_actor::Limits;
///
/// let limits = Limits::new(10_000).timers(500).trace(1024);
/// assert_ne!(limits, Limits::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) actors: usize,
    pub(crate) queue: usize,
    pub(crate) timers: usize,
    pub(crate) changes: usize,
    pub(crate) budget: Option<usize>,
    pub(crate) trace: usize,
    pub(crate) hard: bool,
}

impl Limits {
    /// Room for `actors` actors at once (there can be 2²⁴), and for the rest in proportion.
    pub fn new(actors: usize) -> Self {
        let actors = actors.min(MOST_ACTORS);
        let scale = actors.max(256);
        Self {
            actors,
            queue: 4 * scale,
            timers: 0,
            changes: 4 * scale,
            budget: None,
            trace: 0,
            hard: false,
        }
        .timers(2 * scale)
    }

    /// Room for messages that wait. The default is four an actor, and at least 1,024.
    ///
    /// Every message type reserves room for twice this many payloads, and touches only what it
    /// uses.
    pub fn queue(self, queue: usize) -> Self {
        Self { queue, ..self }
    }

    /// Room for pending timers (there can be 2²⁴). The default is two an actor, and at least 512.
    pub fn timers(self, timers: usize) -> Self {
        Self {
            timers: timers.min(MOST_TIMERS),
            ..self
        }
    }

    /// Room for the spawns, inserts and removals that follow from one message, sweep or call,
    /// those of hooks included. The default is four an actor, and at least 1,024.
    ///
    /// Each has 64 bytes set aside for its components. If a burst needs more than all of those
    /// together, the buffer grows.
    pub fn changes(self, changes: usize) -> Self {
        Self { changes, ..self }
    }

    /// Makes the room for actors, the queue, timers and changes a limit, past which the new item
    /// is refused. A despawn never is.
    ///
    /// The call that was refused gives `None` or false if it gives anything, [`Stats`] counts it,
    /// and the next [`deliver`](crate::Actors::deliver) returns an error that names the limit.
    pub fn hard(self) -> Self {
        Self { hard: true, ..self }
    }

    /// How many messages one call of [`deliver`](crate::Actors::deliver) may take from the queue.
    /// The default is all that wait when it starts and 2²⁰ more, or sixteen for each living actor
    /// if that is more.
    ///
    /// It also stops hooks that undo each other for ever. After one message or call, hooks may ask
    /// for this many changes, and always for 1,024 or sixteen an actor.
    pub fn budget(self, budget: usize) -> Self {
        let budget = Some(budget);
        Self { budget, ..self }
    }

    /// How many of the latest entries the [trace](crate::Actors::trace) keeps. The default is
    /// none.
    pub fn trace(self, trace: usize) -> Self {
        Self { trace, ..self }
    }

    /// The numbers past which each thing is refused.
    #[inline]
    pub(crate) fn most(self) -> Self {
        if self.hard {
            return self;
        }
        Self {
            actors: MOST_ACTORS,
            queue: usize::MAX,
            timers: MOST_TIMERS,
            changes: usize::MAX,
            ..self
        }
    }

    /// How many messages a round may add to those that wait, among this many actors.
    #[inline]
    pub(crate) fn allowance(&self, live: usize) -> usize {
        self.budget.unwrap_or(USUAL_BUDGET.max(16 * live))
    }

    /// How many changes hooks may ask for after one message or call.
    #[inline]
    pub(crate) fn hook_allowance(&self, live: usize) -> usize {
        self.allowance(live).max(16 * live).max(1024)
    }

    /// The room to reserve for each thing.
    pub(crate) fn reserved(self) -> Self {
        let usual = Self::new(self.actors);
        let room = |limit, usual: usize| {
            if limit <= 1 << 22 {
                limit
            } else {
                usual.min(limit)
            }
        };
        Self {
            queue: room(self.queue, usual.queue),
            timers: room(self.timers, usual.timers),
            changes: room(self.changes, usual.changes),
            trace: room(self.trace, usual.trace),
            ..self
        }
    }
}

impl Default for Limits {
    /// Room for 1,024 actors.
    fn default() -> Self {
        Self::new(1024)
    }
}

/// Figures from [`Actors::stats`](crate::Actors::stats). Counts and peaks run from the build,
/// and clearing leaves them alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Actors alive now.
    pub live: usize,
    /// The most actors alive at once.
    pub peak: usize,
    /// The room for actors.
    pub capacity: usize,
    /// Messages waiting now.
    pub queued: usize,
    /// The most messages that waited at once.
    pub peak_queued: usize,
    /// Timers pending now.
    pub timers: usize,
    /// The most timers pending at once.
    pub peak_timers: usize,
    /// Queued messages that reached a handler. Sweeps, requests and hooks are not counted.
    pub delivered: u64,
    /// Messages that no handler wanted, though the target lived.
    pub unhandled: u64,
    /// Messages whose target was dead.
    pub dropped: u64,
    /// Everything refused by a [hard](Limits::hard) limit, or as a runaway: the sum of the next
    /// four.
    pub refused: u64,
    /// Spawns refused.
    pub refused_actors: u64,
    /// Messages refused. A broadcast counts once.
    pub refused_messages: u64,
    /// Timers refused.
    pub refused_timers: u64,
    /// Changes refused.
    pub refused_changes: u64,
    /// Delivery rounds that ran out of [`Limits::budget`].
    pub overruns: u64,
}
