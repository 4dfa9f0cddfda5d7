//! The contract, one message at a time, with nothing cached and nothing shared with the crate.

use std::collections::VecDeque;

use super::script::{ACTORS, BUDGET, CHANGES, QUEUE, TIMERS};
use super::script::{Act, Note, Parts, Script, Serial, State, Step};

/// What a handler asks for, by the numbers of the components.
#[derive(Clone, Copy)]
enum Wants {
    Nothing,
    Write(usize),
    Read(usize),
    /// Writes the first, reads the second if it is there, and must lack the third.
    Picky(usize, usize, usize),
    /// Must have the first, and reads the second of the eldest actor that has one.
    Watch(usize, usize),
}

use Wants::{Nothing, Picky, Read, Watch, Write};

type Handlers = &'static [(&'static str, Wants)];

const HANDLERS: [Handlers; 4] = [
    // No two share a column.
    &[("0a", Write(0)), ("0b", Write(1)), ("0c", Read(2))],
    // Some archetypes have two handlers on one column.
    &[("1a", Picky(0, 1, 2)), ("1b", Write(1)), ("1c", Read(2))],
    // One reads in other actors what another writes.
    &[("2a", Watch(0, 1)), ("2b", Write(1)), ("2c", Write(2))],
    // One reads in other actors what nobody writes.
    &[("3a", Write(0)), ("3b", Watch(1, 2)), ("3c", Read(2))],
];
const ADDED: [Handlers; 3] = [&[("+0", Write(0))], &[("+1", Read(2))], &[("+2", Nothing)]];
const REMOVED: [Handlers; 3] = [&[("-0", Read(0))], &[("-1", Write(1))], &[]];
const DIED: Handlers = &[("da", Nothing), ("db", Watch(0, 0))];

#[derive(Clone, Copy)]
struct Letter {
    target: Serial,
    sender: Option<Serial>,
    note: Note,
}

struct Timer {
    number: usize,
    letter: Letter,
    due: u32,
    period: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Life {
    /// From when its spawn is asked for until it dies.
    slot: Option<usize>,
    /// From when its spawn lands until it dies.
    parts: Option<Parts>,
}

pub(super) struct Naive {
    pub(super) script: Script,
    lives: Vec<Life>,
    free: Vec<usize>,
    queue: VecDeque<Letter>,
    timers: Vec<Timer>,
    timers_set: usize,
    tick: u32,
    /// Each with the actor that it changes and the actor that asked.
    changes: VecDeque<(Act, Serial, Option<Serial>)>,
    room: usize,
    clearing: bool,
    delivered: u64,
    unhandled: u64,
    dropped: u64,
    refused: u64,
}

impl Naive {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            script: Script::new(seed),
            lives: Vec::new(),
            free: (0..ACTORS).rev().collect(),
            queue: VecDeque::new(),
            timers: Vec::new(),
            timers_set: 0,
            tick: 0,
            changes: VecDeque::new(),
            room: CHANGES,
            clearing: false,
            delivered: 0,
            unhandled: 0,
            dropped: 0,
            refused: 0,
        }
    }

    pub(super) fn state(&self) -> State {
        let lives = self.lives.iter().enumerate();
        let live = lives.filter_map(|(serial, life)| Some((serial, life.parts?)));
        let counts = [
            self.timers.len() as u64,
            self.delivered,
            self.unhandled,
            self.dropped,
            self.refused,
        ];
        let queue = self
            .queue
            .iter()
            .map(|letter| (letter.target, letter.note.value));
        (live.collect(), queue.collect(), counts)
    }

    pub(super) fn step(&mut self, step: Step, order: Option<Vec<Serial>>) {
        match step {
            Step::Act(act) => self.act(act, None),
            Step::Advance => self.advance(),
            Step::Deliver => self.deliver(),
            Step::Sweep(mut note) => {
                let order = order.unwrap();
                let mut sorted = order.clone();
                sorted.sort_unstable();
                assert!(self.state().0.iter().map(|live| live.0).eq(sorted));
                for handler in HANDLERS[note.kind].chunks(1) {
                    for &actor in &order {
                        self.pass(handler, actor, None, &mut note.value, false);
                    }
                }
                self.settle();
                self.script.got(Some(note.value as usize));
            }
            Step::Ask(actor, mut note) => {
                let ran = self.pass(HANDLERS[note.kind], actor, None, &mut note.value, true);
                self.settle();
                self.script.got(ran.map(|_| note.value as usize));
            }
            Step::Clear => {
                self.clearing = true;
                for actor in self.by_slot() {
                    self.land(Act::Despawn(actor), actor, None);
                    self.settle();
                }
                self.clearing = false;
                self.dropped += self.queue.drain(..).len() as u64;
            }
        }
        self.settle();
    }

    fn by_slot(&self) -> Vec<Serial> {
        let mut live = Vec::from_iter(self.state().0.into_iter().map(|live| live.0));
        live.sort_by_key(|&serial| self.lives[serial].slot);
        live
    }

    fn advance(&mut self) {
        self.tick += 1;
        self.timers.sort_by_key(|timer| (timer.due, timer.number));
        self.timers.retain_mut(|timer| {
            if timer.due > self.tick || self.queue.len() == QUEUE {
                return true;
            }
            self.queue.push_back(timer.letter);
            timer.due = self.tick + timer.period.unwrap_or(0);
            timer.period.is_some()
        });
    }

    fn deliver(&mut self) {
        let mut taken = 0;
        while taken < BUDGET
            && let Some(Letter {
                target,
                sender,
                mut note,
            }) = self.queue.pop_front()
        {
            taken += 1;
            match self.pass(HANDLERS[note.kind], target, sender, &mut note.value, true) {
                Some(0) => self.unhandled += 1,
                Some(_) => self.delivered += 1,
                None => {}
            }
            self.settle();
        }
        self.script.got(self.queue.is_empty().then_some(taken));
    }

    /// Gives how many handlers ran, or `None` if the actor is dead.
    fn pass(
        &mut self,
        handlers: Handlers,
        me: Serial,
        sender: Option<Serial>,
        message: &mut u32,
        consumable: bool,
    ) -> Option<usize> {
        if self.lives[me].parts.is_none() {
            self.dropped += 1;
            return None;
        }
        let mut ran = 0;
        for &(name, wants) in handlers {
            let mut parts = self.lives[me].parts?;
            if !matches(wants, parts) {
                continue;
            }
            let (written, read) = match wants {
                Nothing => (None, None),
                Write(part) => (Some(part), None),
                Read(part) => (None, parts[part]),
                Picky(part, optional, _) => (Some(part), parts[optional]),
                Watch(_, part) => (None, self.lives.iter().find_map(|life| life.parts?[part])),
            };
            let written = written.and_then(|part| parts[part].as_mut());
            let acts = self
                .script
                .react((name, me, sender), message, written, read);
            self.lives[me].parts = Some(parts);
            ran += 1;
            acts.iter().for_each(|&act| self.act(act, Some(me)));
            if consumable && acts.iter().any(|act| matches!(act, Act::Consume)) {
                break;
            }
        }
        Some(ran)
    }

    fn act(&mut self, act: Act, sender: Option<Serial>) {
        match act {
            Act::Send(target, note) => {
                let sent = self.send(Letter {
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
                        sent += self.send(Letter {
                            target,
                            sender,
                            note,
                        });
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
                let set = self.set_timer(
                    Letter {
                        target,
                        sender,
                        note,
                    },
                    ticks.max(1),
                    repeats,
                );
                self.script.got(set.then_some(0));
            }
            Act::Cancel(age) => {
                let (before, number) = (self.timers.len(), self.timers_set.checked_sub(age + 1));
                self.timers.retain(|timer| Some(timer.number) != number);
                self.script.got(Some(before - self.timers.len()));
            }
            Act::Spawn(_) => {
                let born = self.reserve(sender);
                self.changes.extend(born.map(|born| (act, born, sender)));
                if sender.is_none() {
                    self.settle();
                }
                self.script.got(born);
            }
            Act::Despawn(target) => self.changes.push_back((act, target, sender)),
            Act::Insert(target, ..) | Act::Remove(target, _) => {
                if self.has_room(sender) {
                    self.room -= usize::from(sender.is_some());
                    self.changes.push_back((act, target, sender));
                }
            }
            Act::Consume => {}
        }
    }

    fn send(&mut self, letter: Letter) -> usize {
        let fits = self.queue.len() < QUEUE;
        self.queue.extend(fits.then_some(letter));
        self.refused += u64::from(!fits);
        usize::from(fits)
    }

    fn set_timer(&mut self, letter: Letter, ticks: u32, repeats: bool) -> bool {
        if self.lives[letter.target].slot.is_none() {
            self.dropped += 1;
            return false;
        }
        if self.timers.len() == TIMERS {
            self.refused += 1;
            return false;
        }
        self.timers.push(Timer {
            number: self.timers_set,
            letter,
            due: self.tick + ticks,
            period: repeats.then_some(ticks),
        });
        self.timers_set += 1;
        true
    }

    /// Only the changes of handlers count against the limit.
    fn has_room(&mut self, asker: Option<Serial>) -> bool {
        let has_room = asker.is_none() || self.room > 0;
        self.refused += u64::from(!has_room);
        has_room
    }

    fn reserve(&mut self, asker: Option<Serial>) -> Option<Serial> {
        if self.clearing || !self.has_room(asker) {
            return None;
        }
        self.refused += u64::from(self.free.is_empty());
        let slot = Some(self.free.pop()?);
        self.room -= usize::from(asker.is_some());
        self.lives.push(Life { slot, parts: None });
        self.script.born += 1;
        Some(self.lives.len() - 1)
    }

    fn settle(&mut self) {
        while let Some((act, target, asker)) = self.changes.pop_front() {
            self.land(act, target, asker);
        }
        self.room = CHANGES;
    }

    fn land(&mut self, act: Act, me: Serial, asker: Option<Serial>) {
        let hook = |naive: &mut Self, hooks: Handlers| {
            for hook in hooks.chunks(1) {
                naive.pass(hook, me, asker, &mut 0, false);
            }
        };
        let present = |parts: Parts| (0..3).filter(move |&part| parts[part].is_some());
        match (act, self.lives[me].parts) {
            (Act::Spawn(parts), _) => {
                self.lives[me].parts = Some(parts);
                present(parts).for_each(|part| hook(self, ADDED[part]));
            }
            (Act::Despawn(_), Some(parts)) => {
                hook(self, DIED);
                present(parts).for_each(|part| hook(self, REMOVED[part]));
                self.timers.retain(|timer| timer.letter.target != me);
                self.free.extend(std::mem::take(&mut self.lives[me]).slot);
            }
            (Act::Insert(_, part, _) | Act::Remove(_, part), Some(parts)) => {
                if parts[part].is_some() {
                    hook(self, REMOVED[part]);
                }
                let new = match act {
                    Act::Insert(.., value) => Some(value),
                    _ => None,
                };
                self.lives[me].parts.as_mut().unwrap()[part] = new;
                if new.is_some() {
                    hook(self, ADDED[part]);
                }
            }
            _ => {}
        }
    }
}

fn matches(wants: Wants, parts: Parts) -> bool {
    match wants {
        Nothing => true,
        Write(part) | Read(part) | Watch(part, _) => parts[part].is_some(),
        Picky(part, _, lacking) => parts[part].is_some() && parts[lacking].is_none(),
    }
}
