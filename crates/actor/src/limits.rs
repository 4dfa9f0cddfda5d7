//! What may be held, and what was.

/// A timer's id has this many values for its slot.
pub(crate) const MOST_TIMERS: usize = 1 << 24;

/// The fixed sizes of an [`Actors`](crate::Actors). Past a limit, the new item is refused and
/// counted in [`Stats`].
///
/// Room for each limit is reserved when the wiring is built. The exception is a queue, a trace or
/// a number of changes above 2²², such as `usize::MAX`: that starts with its default's room, and
/// allocates if it needs more.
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
    pub(crate) budget: usize,
    pub(crate) trace: usize,
}

impl Limits {
    /// Room for `actors` actors at once (at most 2²⁴), with the other limits in proportion.
    pub fn new(actors: usize) -> Self {
        let actors = actors.min(1 << 24);
        let scale = actors.max(256);
        Self {
            actors,
            queue: 4 * scale,
            timers: 0,
            changes: 4 * scale,
            budget: 16 * scale,
            trace: 0,
        }
        .timers(2 * scale)
    }

    /// How many messages may wait. The default is four an actor, and at least 1,024.
    ///
    /// Every message type reserves room for twice this many payloads, and touches only what it
    /// uses.
    pub fn queue(self, queue: usize) -> Self {
        Self { queue, ..self }
    }

    /// How many timers may be pending (at most 2²⁴). The default is two an actor, and at least
    /// 512.
    pub fn timers(self, timers: usize) -> Self {
        Self {
            timers: timers.min(MOST_TIMERS),
            ..self
        }
    }

    /// How many spawns, inserts and removals may follow from one message, sweep or call, those
    /// of hooks included. It stops hooks that undo each other for ever. A despawn is never
    /// refused. The default is four an actor, and at least 1,024.
    ///
    /// Each has 64 bytes set aside for its components. If a burst needs more than all of those
    /// together, the buffer grows.
    pub fn changes(self, changes: usize) -> Self {
        Self { changes, ..self }
    }

    /// How many messages one call of [`deliver`](crate::Actors::deliver) may take from the queue.
    /// The default is sixteen an actor, and at least 4,096.
    pub fn budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// How many of the latest entries the [trace](crate::Actors::trace) keeps. The default is
    /// none.
    pub fn trace(self, trace: usize) -> Self {
        Self { trace, ..self }
    }

    /// The room to reserve for each limit.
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
            changes: room(self.changes, usual.changes),
            trace: room(self.trace, usual.trace),
            ..self
        }
    }
}

impl Default for Limits {
    /// The limits for 1,024 actors.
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
    /// The limit on actors.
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
    /// Everything refused for want of room: the sum of the next four.
    pub refused: u64,
    /// Spawns refused by [`Limits::new`]'s limit.
    pub refused_actors: u64,
    /// Sends refused by [`Limits::queue`].
    pub refused_messages: u64,
    /// Timers refused by [`Limits::timers`].
    pub refused_timers: u64,
    /// Changes refused by [`Limits::changes`].
    pub refused_changes: u64,
    /// Delivery rounds that ran out of [`Limits::budget`].
    pub overruns: u64,
}
