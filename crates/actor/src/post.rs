//! The queue and the timers: everything about messages that needs no handler.

use std::any::{Any, TypeId, type_name};
use std::collections::VecDeque;
use std::sync::Arc;

use hecs::TypeIdMap;

use crate::mailbox::{AnyMailbox, Mailbox};
use crate::roster::Roster;
use crate::timer::Timers;
use crate::trace::{Origin, Outcome, Record, Subject, Trace};
use crate::{Actor, Limits, Stats, Timer, name};

/// A queued message or a pending timer, from [`Actors::pending`](crate::Actors::pending).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pending<'a> {
    /// The short name of the message's type.
    pub message: &'a str,
    /// The message itself.
    pub payload: &'a dyn Any,
    /// Who gets it.
    pub target: Actor,
    /// Who sent it, if an actor did.
    pub sender: Option<Actor>,
    /// The timer that holds it, or `None` if it is in the queue.
    pub timer: Option<Timer>,
    /// The tick on which the timer next fires; for a queued message, the present tick.
    pub due: u64,
    /// The ticks between firings, if it repeats.
    pub period: Option<u32>,
}

/// Where a message goes and where it comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    pub(crate) target: Actor,
    pub(crate) sender: Option<Actor>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    pub(crate) letter: Letter,
    pub(crate) kind: u32,
    /// Counts the messages of its kind, to find the payload from the middle of the queue.
    ticket: u32,
}

/// A message type. Kinds are numbered in order of name.
pub(crate) struct Kind {
    pub(crate) name: Arc<str>,
    pub(crate) handlers: Vec<String>,
    /// For each archetype, whether any handler matches.
    pub(crate) responds: Vec<bool>,
    /// What led to the latest of this kind, to name the chain when the budget runs out.
    pub(crate) last_origin: Origin,
    tickets: u32,
    mailbox: Box<dyn AnyMailbox>,
}

impl Kind {
    pub(crate) fn new(name: &str, handlers: Vec<String>, mailbox: Box<dyn AnyMailbox>) -> Self {
        Self {
            name: name.into(),
            handlers,
            responds: Vec::new(),
            last_origin: Origin::OUTSIDE,
            tickets: 0,
            mailbox,
        }
    }

    /// Makes the queue's entry for the payload that the mailbox has just been given.
    #[inline]
    fn stamp(&mut self, kind: u32, letter: Letter) -> Queued {
        self.last_origin = letter.origin;
        self.tickets = self.tickets.wrapping_add(1);
        Queued {
            letter,
            kind,
            ticket: self.tickets,
        }
    }

    #[inline]
    pub(crate) fn mailbox<M: 'static>(&mut self) -> &mut Mailbox<M> {
        let mailbox: &mut dyn Any = &mut *self.mailbox;
        mailbox.downcast_mut().expect("a kind has one type")
    }
}

pub(crate) struct Post {
    pub(crate) kinds: Vec<Kind>,
    index: TypeIdMap<u32>,
    pub(crate) queue: VecDeque<Queued>,
    limit: usize,
    pub(crate) timers: Timers,
    /// The kind of the timer in each slot.
    timer_kinds: Box<[u32]>,
    pub(crate) trace: Trace,
    pub(crate) stats: Stats,
    pub(crate) tick: u64,
}

impl Post {
    pub(crate) fn new(kinds: Vec<(TypeId, Kind)>, limits: &Limits, ids: usize) -> Self {
        Self {
            index: kinds.iter().map(|(id, _)| *id).zip(0..).collect(),
            kinds: kinds.into_iter().map(|(_, kind)| kind).collect(),
            queue: VecDeque::with_capacity(limits.queue),
            limit: limits.queue,
            timers: Timers::new(limits.timers, ids),
            timer_kinds: vec![0; limits.timers].into(),
            trace: Trace::new(limits.trace),
            stats: Stats::default(),
            tick: 0,
        }
    }

    #[inline]
    pub(crate) fn kind_of<M: 'static>(&self) -> Option<u32> {
        self.index.get(&TypeId::of::<M>()).copied()
    }

    #[inline]
    pub(crate) fn send<M: 'static>(&mut self, letter: Letter, message: M) -> bool {
        let Some(kind) = self.kind_of::<M>() else {
            self.undeclared(type_name::<M>(), letter);
            return false;
        };
        if self.queue.len() == self.limit {
            self.refuse(kind, letter);
            return false;
        }
        let entry = &mut self.kinds[kind as usize];
        entry.mailbox().queue.push_back(message);
        let queued = entry.stamp(kind, letter);
        self.enqueue(queued);
        true
    }

    #[inline]
    fn enqueue(&mut self, queued: Queued) {
        self.queue.push_back(queued);
        self.stats.peak_queued = self.stats.peak_queued.max(self.queue.len());
    }

    /// The letter at the front of the queue, if it is of this kind.
    #[inline]
    pub(crate) fn next_of(&self, kind: u32) -> Option<&Letter> {
        let next = self.queue.front().filter(|next| next.kind == kind);
        next.map(|next| &next.letter)
    }

    /// Takes the message at the front of the queue, which is of this kind.
    #[inline]
    pub(crate) fn take<M: 'static>(&mut self, kind: u32) -> (Letter, M) {
        let payloads = &mut self.kinds[kind as usize].mailbox::<M>().queue;
        let (Some(message), Some(queued)) = (payloads.pop_front(), self.queue.pop_front()) else {
            unreachable!("every letter has a payload");
        };
        if payloads.is_empty() {
            // Clearing rewinds a ring, so that the next burst finds its memory in the cache.
            payloads.clear();
            if self.queue.is_empty() {
                self.queue.clear();
            }
        }
        (queued.letter, message)
    }

    pub(crate) fn broadcast<M: Clone + 'static>(
        &mut self,
        roster: &Roster,
        sender: Option<Actor>,
        origin: Origin,
        message: &M,
    ) -> usize {
        let Some(kind) = self.kind_of::<M>() else {
            let letter = Letter {
                target: Actor::DANGLING,
                sender,
                origin,
            };
            self.undeclared(type_name::<M>(), letter);
            return 0;
        };
        let mut sent = 0;
        for (target, spot) in roster.iter() {
            if self.kinds[kind as usize].responds[spot.archetype as usize] {
                sent += usize::from(self.send(
                    Letter {
                        target,
                        sender,
                        origin,
                    },
                    message.clone(),
                ));
            }
        }
        sent
    }

    /// Sets a timer, which repeats if it is given the means to copy its message.
    pub(crate) fn schedule<M: 'static>(
        &mut self,
        roster: &Roster,
        letter: Letter,
        ticks: u32,
        message: M,
        clone: Option<fn(&M) -> M>,
    ) -> Option<Timer> {
        let Some(kind) = self.kind_of::<M>() else {
            self.undeclared(type_name::<M>(), letter);
            return None;
        };
        if !roster.contains(letter.target) {
            self.dead(kind, letter);
            return None;
        }
        let ticks = ticks.max(1);
        let period = if clone.is_some() { ticks } else { 0 };
        let Some(timer) = self
            .timers
            .insert(letter, self.tick + u64::from(ticks), period)
        else {
            self.stats.refused_timers += 1;
            self.undelivered(Subject::Kind(kind), letter, Outcome::TimersFull);
            return None;
        };
        self.stats.peak_timers = self.stats.peak_timers.max(self.timers.len());
        self.timer_kinds[timer.slot()] = kind;
        let mailbox = self.kinds[kind as usize].mailbox();
        mailbox.clone = mailbox.clone.or(clone);
        mailbox.set_timed(timer.slot(), message);
        Some(timer)
    }

    pub(crate) fn cancel(&mut self, timer: Timer) -> bool {
        let pending = self.timers.remove(timer).is_some();
        if pending {
            let kind = self.timer_kinds[timer.slot()];
            self.kinds[kind as usize]
                .mailbox
                .discard_timed(timer.slot());
        }
        pending
    }

    pub(crate) fn cancel_timers_of(&mut self, actor: Actor) {
        while let Some(timer) = self.timers.owned_by(actor.id()) {
            self.cancel(timer);
        }
    }

    pub(crate) fn advance(&mut self) {
        self.tick += 1;
        while self.queue.len() < self.limit
            && let Some(alarm) = self.timers.take_due(self.tick)
        {
            let slot = alarm.timer.slot();
            let kind = self.timer_kinds[slot];
            let entry = &mut self.kinds[kind as usize];
            entry.mailbox.fire(slot, alarm.period != 0);
            let letter = Letter {
                origin: Origin::TIMER,
                ..alarm.letter
            };
            let queued = entry.stamp(kind, letter);
            self.enqueue(queued);
        }
    }

    pub(crate) fn drop_queue(&mut self) {
        while let Some(Queued { letter, kind, .. }) = self.queue.pop_front() {
            self.kinds[kind as usize].mailbox.discard_front();
            self.dead(kind, letter);
        }
    }

    pub(crate) fn pending(&self) -> impl Iterator<Item = Pending<'_>> {
        let queued = self.queue.iter().map(|queued| {
            let kind = &self.kinds[queued.kind as usize];
            let behind = kind.tickets.wrapping_sub(queued.ticket) as usize;
            Pending {
                message: &kind.name,
                payload: kind.mailbox.queued(kind.mailbox.len() - 1 - behind),
                target: queued.letter.target,
                sender: queued.letter.sender,
                timer: None,
                due: self.tick,
                period: None,
            }
        });
        let timed = self.timers.iter().map(|(alarm, due)| {
            let kind = &self.kinds[self.timer_kinds[alarm.timer.slot()] as usize];
            Pending {
                message: &kind.name,
                payload: kind.mailbox.timed(alarm.timer.slot()),
                target: alarm.letter.target,
                sender: alarm.letter.sender,
                timer: Some(alarm.timer),
                due,
                period: (alarm.period != 0).then_some(alarm.period),
            }
        });
        queued.chain(timed)
    }

    #[cold]
    fn refuse(&mut self, kind: u32, letter: Letter) {
        self.stats.refused_messages += 1;
        self.undelivered(Subject::Kind(kind), letter, Outcome::QueueFull);
    }

    #[cold]
    pub(crate) fn dead(&mut self, kind: u32, letter: Letter) {
        self.stats.dropped += 1;
        self.undelivered(Subject::Kind(kind), letter, Outcome::Dead);
    }

    #[cold]
    pub(crate) fn undeclared(&mut self, path: &'static str, letter: Letter) {
        self.stats.unhandled += 1;
        self.undelivered(
            Subject::Undeclared(name::tail(path)),
            letter,
            Outcome::Undeclared,
        );
    }

    #[cold]
    fn undelivered(&mut self, subject: Subject, letter: Letter, outcome: Outcome) {
        let id = self.trace.next_id();
        let record = Record {
            id,
            tick: self.tick,
            subject,
            letter,
            outcome,
            archetype: 0,
            ran: 0,
        };
        self.trace.push(record, &self.kinds, &[]);
    }
}
