//! What the naive model does when it is asked to send, set a timer or change an actor.

use kumiki_actor::Refused;

use super::{
    ADDED, Change, DIED, Envelope, HANDLERS, Handlers, Life, Naive, REMOVED, Timer, matches,
};
use crate::model::script::{Act, CHANGES, Parts, QUEUE, Serial, TIMERS};

impl Naive {
    pub(super) fn act(&mut self, act: Act, sender: Option<Serial>) {
        match act {
            Act::Send(target, note) => {
                let sent = self.send(Envelope {
                    target,
                    sender,
                    note,
                });
                self.script.got(Some(sent));
            }
            Act::Broadcast(note) => {
                let mut sent = 0;
                for target in self.by_slot() {
                    let parts = self.lives[target].parts.unwrap();
                    if HANDLERS[note.kind].iter().any(|h| matches(h.1, parts)) {
                        if self.send(Envelope {
                            target,
                            sender,
                            note,
                        }) == 0
                        {
                            break;
                        }
                        sent += 1;
                    }
                }
                self.script.got(Some(sent));
            }
            Act::Timer {
                target,
                note,
                ticks,
                repeats,
            } => {
                let envelope = Envelope {
                    target,
                    sender,
                    note,
                };
                let set = self.set_timer(envelope, ticks, repeats.then_some(ticks.max(1)));
                self.script.got(set.ok().map(|_| 0));
            }
            Act::Schedule {
                target,
                note,
                delay,
                period,
                owner,
            } => {
                let envelope = Envelope {
                    target,
                    sender,
                    note,
                };
                let set = self.schedule(envelope, delay, period, owner);
                self.script.tried(set);
            }
            Act::Attach(child, parent) => {
                let attached = self.attach(child, parent);
                self.script.tried(attached);
            }
            Act::Detach(child) => {
                self.script
                    .got(Some(usize::from(self.parent(child).is_some())));
                self.family.retain(|link| link.0 != child);
            }
            Act::Cancel(age) => {
                let (before, number) = (self.timers.len(), self.timers_set.checked_sub(age + 1));
                self.timers.retain(|timer| Some(timer.number) != number);
                self.script.got(Some(before - self.timers.len()));
            }
            Act::Spawn(_) => {
                let born = self.reserve(sender);
                self.changes
                    .extend(born.map(|born| (Change::Act(act), born, sender)));
                if sender.is_none() {
                    self.settle();
                }
                self.script.got(born);
            }
            Act::Despawn(target) => {
                if !std::mem::replace(&mut self.lives[target].dying, true) {
                    self.changes.push_back((Change::Act(act), target, sender));
                }
            }
            Act::Insert(target, ..) | Act::Remove(target, _) => {
                if self.has_room(sender) {
                    self.room -= usize::from(sender.is_some());
                    self.changes.push_back((Change::Act(act), target, sender));
                }
            }
            Act::Consume => {}
        }
    }

    pub(super) fn send(&mut self, envelope: Envelope) -> usize {
        let fits = self.queue.len() < QUEUE;
        self.queue.extend(fits.then_some(envelope));
        self.refused += u64::from(!fits);
        usize::from(fits)
    }

    fn check_alive(&mut self, target: Serial) -> Result<(), Refused> {
        self.dropped += u64::from(self.lives[target].slot.is_none());
        self.lives[target].slot.map(|_| ()).ok_or(Refused::Dead)
    }

    /// Gives the timer's number.
    fn set_timer(
        &mut self,
        envelope: Envelope,
        delay: u32,
        period: Option<u32>,
    ) -> Result<usize, Refused> {
        self.check_alive(envelope.target)?;
        if self.timers.len() == TIMERS {
            self.refused += 1;
            return Err(Refused::TimersFull);
        }
        self.timers.push(Timer {
            number: self.timers_set,
            envelope,
            due: self.tick + delay.max(1),
            period,
            owner: None,
        });
        self.timers_set += 1;
        Ok(self.timers_set - 1)
    }

    fn schedule(
        &mut self,
        envelope: Envelope,
        delay: u32,
        period: u32,
        owner: Option<usize>,
    ) -> Result<usize, Refused> {
        let Envelope { target, sender, .. } = envelope;
        let Some(part) = owner else {
            return self.set_timer(envelope, delay, Some(period)).map(|_| 0);
        };
        let waits = sender.is_some() && self.adding != Some((target, part));
        if waits && !self.has_room(sender) {
            return Err(Refused::TooManyChanges);
        }
        if sender.is_none()
            && self.lives[target]
                .parts
                .is_some_and(|parts| parts[part].is_none())
        {
            return Err(Refused::NoOwner);
        }
        let number = self.set_timer(envelope, delay, Some(period))?;
        if waits {
            self.room -= 1;
            self.changes
                .push_back((Change::Own(number, part), target, sender));
        } else {
            self.own(number, target, part);
        }
        Ok(0)
    }

    fn own(&mut self, number: usize, target: Serial, part: usize) {
        let present = self.lives[target]
            .parts
            .is_some_and(|parts| parts[part].is_some());
        self.timers
            .retain(|timer| present || timer.number != number);
        for timer in self
            .timers
            .iter_mut()
            .filter(|timer| timer.number == number)
        {
            timer.owner = Some(part);
        }
    }

    /// Only the changes of handlers count against the limit.
    pub(super) fn has_room(&mut self, asker: Option<Serial>) -> bool {
        let has_room = asker.is_none() || self.room > 0;
        self.refused += u64::from(!has_room);
        has_room
    }

    pub(super) fn reserve(&mut self, asker: Option<Serial>) -> Option<Serial> {
        if self.clearing || !self.has_room(asker) {
            return None;
        }
        self.refused += u64::from(self.free.is_empty());
        let slot = Some(self.free.pop()?);
        self.room -= usize::from(asker.is_some());
        self.lives.push(Life {
            slot,
            ..Life::default()
        });
        self.script.born += 1;
        Some(self.lives.len() - 1)
    }

    pub(super) fn settle(&mut self) {
        while let Some((change, target, asker)) = self.changes.pop_front() {
            match change {
                Change::Act(act) => self.land(act, target, asker),
                Change::Own(number, part) => self.own(number, target, part),
            }
        }
        self.room = CHANGES;
    }

    pub(super) fn land(&mut self, act: Act, me: Serial, asker: Option<Serial>) {
        let hook = |naive: &mut Self, hooks: Handlers| {
            for hook in hooks.chunks(1) {
                naive.pass(hook, [me; 2], asker, &mut 0, false);
            }
        };
        let added = |naive: &mut Self, part| {
            naive.adding = Some((me, part));
            hook(naive, ADDED[part]);
            naive.adding = None;
        };
        let present = |parts: Parts| (0..3).filter(move |&part| parts[part].is_some());
        match (act, self.lives[me].parts) {
            (Act::Spawn(parts), _) => {
                self.lives[me].parts.get_or_insert(parts);
                present(parts).for_each(|part| added(self, part));
            }
            (Act::Despawn(_), Some(parts)) => {
                hook(self, DIED);
                present(parts).for_each(|part| hook(self, REMOVED[part]));
                for child in self.children(me) {
                    self.act(Act::Despawn(child), Some(me));
                }
                self.family.retain(|link| link.0 != me && link.1 != me);
                self.timers.retain(|timer| timer.envelope.target != me);
                self.free.extend(std::mem::take(&mut self.lives[me]).slot);
            }
            (Act::Insert(_, part, _) | Act::Remove(_, part), Some(parts)) => {
                if parts[part].is_some() {
                    hook(self, REMOVED[part]);
                    self.timers
                        .retain(|timer| (timer.envelope.target, timer.owner) != (me, Some(part)));
                }
                let new = match act {
                    Act::Insert(.., value) => Some(value),
                    _ => None,
                };
                self.lives[me].parts.as_mut().unwrap()[part] = new;
                if new.is_some() {
                    added(self, part);
                }
            }
            _ => {}
        }
    }
}
