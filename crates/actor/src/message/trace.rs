//! What became of each message, kept in a ring and told to `tracing`.

use std::collections::VecDeque;
use std::fmt;

use tracing::Level;
use tracing::level_filters::{LevelFilter, STATIC_MAX_LEVEL};

use super::envelope::{Envelope, Origin};
use super::types::MessageType;
use crate::id::Actor;
use crate::name;

/// What became of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every handler that matched the target ran.
    Delivered,
    /// The last handler that ran consumed it.
    Consumed,
    /// No handler matched the target's components.
    Unhandled,
    /// The target was dead.
    Dead,
    /// The wiring has never heard of the message's type.
    Undeclared,
    /// The queue was at its limit.
    QueueFull,
    /// The timers were at their limit.
    TimersFull,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Delivered => "delivered",
            Self::Consumed => "consumed",
            Self::Unhandled => "no component responds",
            Self::Dead => "the target is dead",
            Self::Undeclared => "the type is not in the wiring",
            Self::QueueFull => "the queue is full",
            Self::TimersFull => "the timers are full",
        })
    }
}

/// What led to a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A call on [`Actors`](crate::Actors).
    Outside,
    /// A call of [`Actors::ask`](crate::Actors::ask).
    Request,
    /// A timer that came due.
    Timer,
    /// A sweep, which reached the actor that is [watched](crate::Actors::watch).
    Sweep,
    /// A handler sent it or, for a hook, asked for the change.
    #[non_exhaustive]
    Handler {
        /// The message that was being handled.
        message: &'a str,
        /// The handler's name.
        handler: &'a str,
        /// The [`TraceEntry::id`] of that message. A sweep has no entry.
        id: Option<u32>,
    },
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => f.write_str("the game"),
            Self::Request => f.write_str("a request"),
            Self::Timer => f.write_str("a timer"),
            Self::Sweep => f.write_str("a sweep"),
            Self::Handler {
                message, handler, ..
            } => write!(f, "{handler} on {message}"),
        }
    }
}

/// One message, request or hook in [`Actors::trace`](crate::Actors::trace). It displays as one
/// line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TraceEntry<'a> {
    /// A number that tells it from the other entries, and that a [`Cause`] refers to.
    pub id: u32,
    /// The tick on which it was delivered, or was not.
    pub tick: u64,
    /// The short name of the message's type.
    pub message: &'a str,
    /// Who it was for: [`Actor::DANGLING`] for a sweep or a broadcast of an undeclared type.
    pub target: Actor,
    /// Who sent it, if an actor did.
    pub sender: Option<Actor>,
    /// What led to it.
    pub cause: Cause<'a>,
    /// What became of it.
    pub outcome: Outcome,
    names: &'a [String],
    ran: &'a [u16],
}

impl<'a> TraceEntry<'a> {
    /// The names of the handlers that ran, in order.
    pub fn handlers(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + use<'a> {
        let names = self.names;
        self.ran
            .iter()
            .map(move |&handler| &*names[usize::from(handler)])
    }

    /// The handler that consumed it, if one did.
    pub fn consumer(&self) -> Option<&'a str> {
        self.handlers()
            .next_back()
            .filter(|_| self.outcome == Outcome::Consumed)
    }
}

impl fmt::Display for TraceEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tick,
            message,
            target,
            cause,
            outcome,
            ..
        } = self;
        write!(f, "tick {tick}: {message} to {target:?} from {cause}: ")?;
        if !self.ran.is_empty() {
            write!(f, "{}; ", Ran(self))?;
        }
        outcome.fmt(f)
    }
}

struct Ran<'a>(&'a TraceEntry<'a>);

impl fmt::Display for Ran<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        name::join(f, self.0.handlers(), ", ")
    }
}

impl Origin {
    fn cause(self, types: &[MessageType]) -> Cause<'_> {
        match types.get(usize::from(self.kind)) {
            Some(kind) => Cause::Handler {
                message: &kind.name,
                handler: &kind.handlers[usize::from(self.handler)],
                id: (self.id != 0).then_some(self.id),
            },
            None if self == Self::REQUEST => Cause::Request,
            None if self == Self::TIMER => Cause::Timer,
            None if self == Self::SWEEP => Cause::Sweep,
            None => Cause::Outside,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Kind(usize),
    Undeclared(&'static str),
}

/// An archetype's route never changes, so it and a count say which handlers ran.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) id: u32,
    pub(crate) tick: u64,
    pub(crate) subject: Subject,
    pub(crate) envelope: Envelope,
    pub(crate) outcome: Outcome,
    pub(crate) archetype: u32,
    pub(crate) ran: u16,
}

impl Record {
    pub(crate) fn entry<'a>(&self, types: &'a [MessageType], route: &'a [u16]) -> TraceEntry<'a> {
        let (message, names) = match self.subject {
            Subject::Kind(kind) => (&*types[kind].name, &*types[kind].handlers),
            Subject::Undeclared(name) => (name, &[][..]),
        };
        TraceEntry {
            id: self.id,
            tick: self.tick,
            message,
            target: self.envelope.target,
            sender: self.envelope.sender,
            cause: self.envelope.origin.cause(types),
            outcome: self.outcome,
            names,
            ran: &route[..usize::from(self.ran)],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Trace {
    pub(crate) records: VecDeque<Record>,
    /// What led to the message that is being handled.
    pub(crate) cause: Origin,
    /// The actor whose sweeps are recorded too.
    pub(crate) watched: Option<Actor>,
    limit: usize,
    /// The limit while no actor is watched.
    usual_limit: usize,
    last_id: u32,
}

/// How many entries are kept at least, while an actor is watched.
const WHILE_WATCHING: usize = 1 << 14;

impl Trace {
    pub(crate) fn new(limit: usize, room: usize) -> Self {
        Self {
            records: VecDeque::with_capacity(room),
            cause: Origin::OUTSIDE,
            watched: None,
            limit,
            usual_limit: limit,
            last_id: 0,
        }
    }

    pub(crate) fn watch(&mut self, actor: Option<Actor>) {
        let least = actor.map_or(0, |_| WHILE_WATCHING);
        self.watched = actor;
        self.limit = self.usual_limit.max(least);
        self.records.clear();
        self.records.reserve(least);
    }

    /// Records that a sweep has run the whole of this route on the watched actor.
    #[cold]
    pub(crate) fn push_sweep(
        &mut self,
        (subject, target, tick): (Subject, Actor, u64),
        types: &[MessageType],
        (archetype, route): (u32, &[u16]),
    ) {
        let record = Record {
            id: self.next_id(),
            tick,
            subject,
            envelope: Envelope {
                origin: Origin::SWEEP,
                ..Envelope::outside(target)
            },
            outcome: Outcome::Delivered,
            archetype,
            ran: route.len() as u16,
        };
        self.push(|| record, types, route);
    }

    /// Whether anyone would see a record of a delivery.
    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.limit != 0
            || (Level::TRACE <= STATIC_MAX_LEVEL && Level::TRACE <= LevelFilter::current())
    }

    #[inline]
    pub(crate) fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1).max(1);
        self.last_id
    }

    /// The record is made in its place in the ring. Copying one there would wait for every earlier
    /// store, such as a handler's to a component that is not in the cache.
    #[inline]
    pub(crate) fn push(
        &mut self,
        record: impl Fn() -> Record,
        types: &[MessageType],
        route: &[u16],
    ) {
        if self.limit != 0 {
            if self.records.len() == self.limit {
                self.records.pop_front();
            }
            self.records.push_back(record());
        }
        if Level::DEBUG <= STATIC_MAX_LEVEL && Level::DEBUG <= LevelFilter::current() {
            Self::tell(record(), types, route);
        }
    }

    /// Gives the record to `tracing`.
    fn tell(record: Record, types: &[MessageType], route: &[u16]) {
        macro_rules! tell {
            ($level:expr) => {
                if $level <= STATIC_MAX_LEVEL && $level <= LevelFilter::current() {
                    let entry = record.entry(types, route);
                    tracing::event!(
                        target: "kumiki_actor",
                        $level,
                        id = entry.id,
                        tick = entry.tick,
                        actor = ?entry.target,
                        sender = ?entry.sender,
                        cause = %entry.cause,
                        handlers = %Ran(&entry),
                        consumer = entry.consumer(),
                        "{}: {}", entry.message, entry.outcome,
                    );
                }
            };
        }
        match record.outcome {
            Outcome::Delivered | Outcome::Consumed | Outcome::Unhandled => tell!(Level::TRACE),
            _ => tell!(Level::DEBUG),
        }
    }
}
