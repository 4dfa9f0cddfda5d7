//! The queue and the timers: everything about messages that needs no handler.

use std::any::{Any, type_name};

use crate::kind::{Kind, Kinds};
use crate::mailbox::Tray;
use crate::queue::{Letter, Queue, Queued};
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

pub(crate) struct Post {
    pub(crate) kinds: Kinds,
    pub(crate) queue: Queue,
    pub(crate) timers: Timers,
    /// The kind of the timer in each slot.
    timer_kinds: Box<[usize]>,
    pub(crate) trace: Trace,
    pub(crate) stats: Stats,
    pub(crate) tick: u64,
}

impl Post {
    pub(crate) fn new(kinds: Vec<Kind>, limits: &Limits, ids: usize) -> Self {
        Self {
            kinds: Kinds::new(kinds),
            queue: Queue::new(limits.queue),
            timers: Timers::new(limits.timers, ids),
            timer_kinds: vec![0; limits.timers].into(),
            trace: Trace::new(limits.trace),
            stats: Stats::default(),
            tick: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn send<M: 'static>(&mut self, letter: Letter, message: M) -> bool {
        // With room known to be there, the pushes lose their code for growing.
        let kind = self.kinds.guess::<M>();
        if let Some(entry) = self.kinds.get_mut(kind)
            && let Some(mailbox) = entry.mailbox.of::<M>()
            && self.queue.is_ready()
            && mailbox.inbox.len() < mailbox.inbox.capacity()
        {
            let (ticket, kind) = (mailbox.push(message), kind as u32);
            entry.last_origin = letter.origin;
            self.queue.push(Queued {
                letter,
                kind,
                ticket,
            });
            return true;
        }
        self.send_slowly(letter.target, letter.sender, letter.origin, message)
    }

    /// Everything that can be unusual about a send. It takes the letter in parts, which stay in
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
        let letter = Letter {
            target,
            sender,
            origin,
        };
        let Some(kind) = self.kinds.of::<M>() else {
            self.undeclared(type_name::<M>(), letter);
            return false;
        };
        if self.queue.is_full() {
            self.stats.refused_messages += 1;
            self.undelivered(Subject::Kind(kind), letter, Outcome::QueueFull);
            return false;
        }
        let ticket = self.kinds[kind].mailbox().push(message);
        self.enqueue(kind, letter, ticket);
        true
    }

    fn enqueue(&mut self, kind: usize, letter: Letter, ticket: u32) {
        self.kinds[kind].last_origin = letter.origin;
        let kind = kind as u32;
        self.queue.make_ready();
        self.queue.push(Queued {
            letter,
            kind,
            ticket,
        });
    }

    /// The letter at the front of the queue, if it is of this kind.
    #[inline(always)]
    pub(crate) fn next_of(&self, kind: usize) -> Option<&Letter> {
        let next = self.queue.front().filter(|next| next.kind as usize == kind);
        next.map(|next| &next.letter)
    }

    pub(crate) fn broadcast<M: Clone + 'static>(
        &mut self,
        roster: &Roster,
        sender: Option<Actor>,
        origin: Origin,
        message: &M,
    ) -> usize {
        let Some(kind) = self.kinds.of::<M>() else {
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
            if self.kinds[kind].responds[spot.archetype as usize] {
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
        let Some(kind) = self.kinds.of::<M>() else {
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
        let mailbox = self.kinds[kind].mailbox();
        mailbox.clone = mailbox.clone.or(clone);
        mailbox.set_timed(timer.slot(), message);
        Some(timer)
    }

    pub(crate) fn cancel(&mut self, timer: Timer) -> bool {
        let pending = self.timers.remove(timer).is_some();
        if pending {
            let kind = self.timer_kinds[timer.slot()];
            self.kinds[kind].mailbox.discard_timed(timer.slot());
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
            && let Some(alarm) = self.timers.take_due(self.tick)
        {
            let letter = Letter {
                origin: Origin::TIMER,
                ..alarm.letter
            };
            let kind = self.timer_kinds[alarm.timer.slot()];
            let mailbox = &mut self.kinds[kind].mailbox;
            let ticket = mailbox.fire(alarm.timer.slot(), alarm.period != 0);
            self.enqueue(kind, letter, ticket);
        }
    }

    /// Drops the message at the front of the queue, as one whose target is dead.
    #[cold]
    pub(crate) fn drop_front<M: 'static>(&mut self, tray: &mut Tray<M>) {
        let Queued { letter, kind, .. } = self.queue.pop();
        tray.take(|| &mut *self.kinds[kind as usize].mailbox);
        self.dead(kind as usize, letter);
    }

    /// `payload` finds a queued message by its kind and its ticket.
    pub(crate) fn pending<'a>(
        &'a self,
        payload: impl Fn(usize, u32) -> &'a dyn Any,
    ) -> impl Iterator<Item = Pending<'a>> {
        let queued = self.queue.waiting().iter().map(move |queued| Pending {
            message: &self.kinds[queued.kind as usize].name,
            payload: payload(queued.kind as usize, queued.ticket),
            target: queued.letter.target,
            sender: queued.letter.sender,
            timer: None,
            due: self.tick,
            period: None,
        });
        let timed = self.timers.iter().map(|(alarm, due)| {
            let kind = &self.kinds[self.timer_kinds[alarm.timer.slot()]];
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
    pub(crate) fn dead(&mut self, kind: usize, letter: Letter) {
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
