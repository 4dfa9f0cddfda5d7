//! The queue and the timers: everything about messages that needs no handler.

use std::any::{Any, type_name};

use super::envelope::{Envelope, Origin};
use super::queue::{Queue, Queued};
use super::timers::{Timer, Timers};
use super::trace::{Outcome, Record, Subject, Trace};
use super::types::{MessageType, MessageTypes};
use crate::id::Actor;
use crate::limits::{Limits, Stats};
use crate::name;
use crate::world::Slots;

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

pub(crate) struct Messages {
    pub(crate) types: MessageTypes,
    pub(crate) queue: Queue,
    pub(crate) timers: Timers,
    /// The kind of the timer in each slot.
    timer_kinds: Box<[usize]>,
    pub(crate) trace: Trace,
    pub(crate) stats: Stats,
    pub(crate) tick: u64,
}

impl Messages {
    pub(crate) fn new(types: Vec<MessageType>, limits: &Limits, ids: usize) -> Self {
        Self {
            types: MessageTypes::new(types),
            queue: Queue::new(limits.queue),
            timers: Timers::new(limits.timers, ids),
            timer_kinds: vec![0; limits.timers].into(),
            trace: Trace::new(limits.trace),
            stats: Stats::default(),
            tick: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn send<M: 'static>(&mut self, envelope: Envelope, message: M) -> bool {
        // With room known to be there, the pushes lose their code for growing.
        let kind = self.types.guess::<M>();
        if let Some(entry) = self.types.get_mut(kind)
            && let Some(payloads) = entry.payloads.of::<M>()
            && self.queue.is_ready()
            && payloads.queued.len() < payloads.queued.capacity()
        {
            let (ticket, kind) = (payloads.push(message), kind as u32);
            entry.last_origin = envelope.origin;
            self.queue.push(Queued {
                envelope,
                kind,
                ticket,
            });
            return true;
        }
        self.send_slowly(envelope.target, envelope.sender, envelope.origin, message)
    }

    /// Everything that can be unusual about a send. It takes the envelope in parts, which stay in
    /// registers; a whole one would be built on the stack for every send.
    #[cold]
    #[inline(never)]
    fn send_slowly<M: 'static>(
        &mut self,
        target: Actor,
        sender: Option<Actor>,
        origin: Origin,
        message: M,
    ) -> bool {
        let envelope = Envelope {
            target,
            sender,
            origin,
        };
        let Some(kind) = self.types.of::<M>() else {
            self.undeclared(type_name::<M>(), envelope);
            return false;
        };
        if self.queue.is_full() {
            self.stats.refused_messages += 1;
            self.undelivered(Subject::Kind(kind), envelope, Outcome::QueueFull);
            return false;
        }
        let ticket = self.types[kind].payloads().push(message);
        self.enqueue(kind, envelope, ticket);
        true
    }

    fn enqueue(&mut self, kind: usize, envelope: Envelope, ticket: u32) {
        self.types[kind].last_origin = envelope.origin;
        let kind = kind as u32;
        self.queue.make_ready();
        self.queue.push(Queued {
            envelope,
            kind,
            ticket,
        });
    }

    pub(crate) fn broadcast<M: Clone + 'static>(
        &mut self,
        slots: &Slots,
        sender: Option<Actor>,
        origin: Origin,
        message: &M,
    ) -> usize {
        let Some(kind) = self.types.of::<M>() else {
            let envelope = Envelope {
                target: Actor::DANGLING,
                sender,
                origin,
            };
            self.undeclared(type_name::<M>(), envelope);
            return 0;
        };
        let mut sent = 0;
        for (target, location) in slots.iter() {
            if self.types[kind].responds[location.archetype as usize] {
                sent += usize::from(self.send(
                    Envelope {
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
        slots: &Slots,
        envelope: Envelope,
        ticks: u32,
        message: M,
        clone: Option<fn(&M) -> M>,
    ) -> Option<Timer> {
        let Some(kind) = self.types.of::<M>() else {
            self.undeclared(type_name::<M>(), envelope);
            return None;
        };
        if !slots.contains(envelope.target) {
            self.dead(kind, envelope);
            return None;
        }
        let ticks = ticks.max(1);
        let period = if clone.is_some() { ticks } else { 0 };
        let Some(timer) = self
            .timers
            .insert(envelope, self.tick + u64::from(ticks), period)
        else {
            self.stats.refused_timers += 1;
            self.undelivered(Subject::Kind(kind), envelope, Outcome::TimersFull);
            return None;
        };
        self.stats.peak_timers = self.stats.peak_timers.max(self.timers.len());
        self.timer_kinds[timer.slot()] = kind;
        let payloads = self.types[kind].payloads();
        payloads.clone = payloads.clone.or(clone);
        payloads.set_timed(timer.slot(), message);
        Some(timer)
    }

    pub(crate) fn cancel(&mut self, timer: Timer) -> bool {
        let pending = self.timers.remove(timer).is_some();
        if pending {
            let kind = self.timer_kinds[timer.slot()];
            self.types[kind].payloads.discard_timed(timer.slot());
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
        while !self.queue.is_full()
            && let Some(entry) = self.timers.take_due(self.tick)
        {
            let envelope = Envelope {
                origin: Origin::TIMER,
                ..entry.envelope
            };
            let kind = self.timer_kinds[entry.timer.slot()];
            let payloads = &mut self.types[kind].payloads;
            let ticket = payloads.fire(entry.timer.slot(), entry.period != 0);
            self.enqueue(kind, envelope, ticket);
        }
    }

    /// Drops every queued message, as if its target were dead.
    pub(crate) fn drop_queue(&mut self) {
        while let Some(Queued { envelope, kind, .. }) = self.queue.pop() {
            self.dead(kind as usize, envelope);
        }
        for message_type in self.types.iter_mut() {
            message_type.payloads.discard_queued();
        }
    }

    pub(crate) fn pending(&self) -> impl Iterator<Item = Pending<'_>> {
        let queued = self.queue.waiting().iter().map(move |queued| Pending {
            message: &self.types[queued.kind as usize].name,
            payload: self.types[queued.kind as usize]
                .payloads
                .queued(queued.ticket),
            target: queued.envelope.target,
            sender: queued.envelope.sender,
            timer: None,
            due: self.tick,
            period: None,
        });
        let timed = self.timers.iter().map(|(entry, due)| {
            let kind = &self.types[self.timer_kinds[entry.timer.slot()]];
            Pending {
                message: &kind.name,
                payload: kind.payloads.timed(entry.timer.slot()),
                target: entry.envelope.target,
                sender: entry.envelope.sender,
                timer: Some(entry.timer),
                due,
                period: (entry.period != 0).then_some(entry.period),
            }
        });
        queued.chain(timed)
    }

    #[cold]
    pub(crate) fn dead(&mut self, kind: usize, envelope: Envelope) {
        self.stats.dropped += 1;
        self.undelivered(Subject::Kind(kind), envelope, Outcome::Dead);
    }

    #[cold]
    pub(crate) fn undeclared(&mut self, path: &'static str, envelope: Envelope) {
        self.stats.unhandled += 1;
        self.undelivered(
            Subject::Undeclared(name::tail(path)),
            envelope,
            Outcome::Undeclared,
        );
    }

    #[cold]
    fn undelivered(&mut self, subject: Subject, envelope: Envelope, outcome: Outcome) {
        let id = self.trace.next_id();
        let record = Record {
            id,
            tick: self.tick,
            subject,
            envelope,
            outcome,
            archetype: 0,
            ran: 0,
        };
        self.trace.push(record, &self.types, &[]);
    }
}
