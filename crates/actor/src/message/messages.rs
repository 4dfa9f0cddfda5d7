//! The queue and the timers: everything about messages that needs no handler.

use std::any::{Any, TypeId, type_name};

use super::budget::Chain;
use super::envelope::{Envelope, Origin};
use super::payloads::Payloads;
use super::queue::{Queue, Queued};
use super::schedule::{Owner, Schedule, Timer};
use super::timers::Timers;
use super::trace::{Outcome, Record, Subject, Trace};
use super::types::{MessageType, MessageTypes};
use crate::id::Actor;
use crate::limits::{Limits, Stats};
use crate::name;
use crate::refused::Refused;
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
    pub(crate) trace: Trace,
    pub(crate) stats: Stats,
    pub(crate) tick: u64,
    pub(crate) limits: Limits,
    /// The first refusal since the last round of delivery, and what led to it.
    pub(super) refusal: Option<(Refused, Chain)>,
    /// The length of queue past which the present round gives up.
    pub(super) flood_line: usize,
}

impl Messages {
    pub(crate) fn new(types: Vec<MessageType>, limits: &Limits, ids: usize) -> Self {
        Self {
            types: MessageTypes::new(types),
            queue: Queue::new(limits.most().queue, limits.reserved().queue),
            timers: Timers::new(limits.reserved().timers, ids),
            trace: Trace::new(limits.trace, limits.reserved().trace),
            stats: Stats::default(),
            tick: 0,
            limits: *limits,
            refusal: None,
            flood_line: 0,
        }
    }

    #[inline]
    pub(crate) fn send<M: 'static>(&mut self, envelope: Envelope, message: M) -> bool {
        // With room known to be there, the pushes lose their code for growing.
        let kind = self.types.guess::<M>();
        if let Some(entry) = self.types.get_mut(kind)
            && let Some(payloads) = entry.payloads.downcast::<Payloads<M>>()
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
            self.refuse(Refused::QueueFull, origin);
            self.undelivered(Subject::Kind(kind), envelope, Outcome::QueueFull);
            return false;
        }
        let ticket = self.types[kind].payloads().push(message);
        self.enqueue(kind, envelope, ticket);
        true
    }

    /// The kind of `M`, if it has one and the target is alive.
    fn check<M: 'static>(&mut self, slots: &Slots, envelope: Envelope) -> Result<usize, Refused> {
        let Some(kind) = self.types.of::<M>() else {
            self.undeclared(type_name::<M>(), envelope);
            return Err(Refused::Undeclared(name::tail(type_name::<M>())));
        };
        if !slots.contains(envelope.target) {
            self.dead(kind, envelope);
            return Err(Refused::Dead);
        }
        Ok(kind)
    }

    pub(crate) fn enqueue(&mut self, kind: usize, envelope: Envelope, ticket: u32) {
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
        let (mut sent, mut searched) = (0, 0);
        for (target, location) in slots.iter() {
            searched = target.id() as usize + 1;
            if self.types[kind].responds[location.archetype as usize] {
                let envelope = Envelope {
                    target,
                    sender,
                    origin,
                };
                if !self.send(envelope, message.clone()) {
                    break;
                }
                sent += 1;
            }
        }
        // Passing over actors takes time too, so it counts towards a runaway's end.
        self.flood_line = self.flood_line.saturating_sub((searched - sent) / 64);
        sent
    }

    /// Sets a timer, as yet with no owner. One that repeats needs the means to copy its message.
    pub(crate) fn schedule<M: 'static>(
        &mut self,
        slots: &Slots,
        envelope: Envelope,
        schedule: Schedule,
        message: M,
        clone: Option<fn(&M) -> M>,
    ) -> Result<Timer, Refused> {
        let kind = self.check::<M>(slots, envelope)?;
        let due = self.tick + u64::from(schedule.delay);
        let fits = self.timers.len() < self.limits.most().timers;
        let insert = || (self.timers).insert(kind as u16, envelope, due, schedule.period);
        let Some(timer) = fits.then(insert).flatten() else {
            self.undelivered(Subject::Kind(kind), envelope, Outcome::TimersFull);
            return Err(self.refuse(Refused::TimersFull, envelope.origin));
        };
        self.stats.peak_timers = self.stats.peak_timers.max(self.timers.len());
        let payloads = self.types[kind].payloads();
        payloads.clone = payloads.clone.or(clone);
        payloads.set_timed(timer.slot(), message);
        Ok(timer)
    }

    pub(crate) fn set_owner(&mut self, timer: Timer, owner: Option<Owner>) {
        if let Some(entry) = self.timers.get_mut(timer) {
            entry.owner = owner;
        }
    }

    pub(crate) fn cancel(&mut self, timer: Timer) -> bool {
        let entry = self.timers.remove(timer);
        if let Some(entry) = entry {
            let payloads = &mut self.types[usize::from(entry.kind)].payloads;
            payloads.discard_timed(timer.slot());
        }
        entry.is_some()
    }

    /// Cancels the actor's timers that a component owns or, with `None`, all of them.
    pub(crate) fn cancel_timers_of(&mut self, actor: Actor, component: Option<TypeId>) {
        let mut next = self.timers.first_of(actor.id());
        while let Some(entry) = next {
            next = self.timers.after(&entry);
            if component.is_none() || component == entry.owner.map(|owner| owner()) {
                self.cancel(entry.timer);
            }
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
            let kind = usize::from(entry.kind);
            let payloads = &mut self.types[kind].payloads;
            let ticket = payloads.fire(entry.timer.slot(), entry.period != 0);
            self.enqueue(kind, envelope, ticket);
        }
    }

    /// Drops every queued message, as if its target were dead.
    pub(crate) fn drop_queue(&mut self) {
        while let Some(&Queued { envelope, kind, .. }) = self.queue.pop() {
            self.dead(kind as usize, envelope);
        }
        self.discard_queue();
    }

    /// Empties the queue, and counts nothing.
    pub(crate) fn discard_queue(&mut self) {
        self.queue.clear();
        for message_type in self.types.iter_mut() {
            message_type.payloads.discard_queued();
        }
    }

    /// Forgets the queue, the timers, the trace and any refusal, and counts nothing.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn forget(&mut self) {
        if !self.queue.is_empty() {
            self.discard_queue();
        }
        while let Some(timer) = self.timers.last() {
            self.cancel(timer);
        }
        self.trace.records.clear();
        self.refusal = None;
    }

    /// The kind of each message that [`pending`](Self::pending) gives.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn pending_kinds(&self) -> impl Iterator<Item = usize> {
        let queued = self
            .queue
            .waiting()
            .iter()
            .map(|queued| queued.kind as usize);
        queued.chain(self.timers.iter().map(|(entry, _)| entry.kind.into()))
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
            let kind = &self.types[usize::from(entry.kind)];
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
        self.trace.push(|| record, &self.types, &[]);
    }
}
