//! The contract, one message at a time, with nothing cached and nothing shared with the crate.

mod acts;

use std::collections::VecDeque;

use kumiki_actor::Refused;

use super::script::{ACTORS, BUBBLING, BUDGET, CHANGES, QUEUE};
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
    /// Writes it, and adds it to that of the eldest other actor that has one.
    Nudge(usize),
}

use Wants::{Nothing, Nudge, Picky, Read, Watch, Write};

type Handlers = &'static [(&'static str, Wants)];

const HANDLERS: [Handlers; 4] = [
    // One is declared to come before another, against their names.
    &[("0b", Write(1)), ("0c", Read(2)), ("0a", Write(0))],
    // Some archetypes have two handlers on one column.
    &[("1a", Picky(0, 1, 2)), ("1b", Write(1)), ("1c", Read(2))],
    // One reads in other actors what another writes.
    &[("2a", Watch(0, 1)), ("2b", Write(1)), ("2c", Nudge(2))],
    // One reads in other actors what nobody writes.
    &[("3a", Write(0)), ("3b", Watch(1, 2)), ("3c", Read(2))],
];
const ADDED: [Handlers; 3] = [&[("+0", Write(0))], &[("+1", Read(2))], &[("+2", Nothing)]];
const REMOVED: [Handlers; 3] = [&[("-0", Read(0))], &[("-1", Nudge(1))], &[]];
const DIED: Handlers = &[("da", Nothing), ("db", Watch(0, 0))];

#[derive(Clone, Copy)]
struct Envelope {
    target: Serial,
    sender: Option<Serial>,
    note: Note,
}

struct Timer {
    number: usize,
    envelope: Envelope,
    due: u32,
    period: Option<u32>,
    owner: Option<usize>,
}

#[derive(Clone, Copy)]
enum Change {
    Act(Act),
    /// The number of a timer, and the component that is to own it.
    Own(usize, usize),
}

#[derive(Clone, Copy, Default)]
struct Life {
    /// From when its spawn is asked for until it dies.
    slot: Option<usize>,
    /// From when its spawn lands until it dies.
    parts: Option<Parts>,
    dying: bool,
}

pub(super) struct Naive {
    pub(super) script: Script,
    lives: Vec<Life>,
    free: Vec<usize>,
    /// Each child with its parent, in the order attached.
    family: Vec<(Serial, Serial)>,
    /// The actor and the component whose `Added` hook is running.
    adding: Option<(Serial, usize)>,
    queue: VecDeque<Envelope>,
    timers: Vec<Timer>,
    timers_set: usize,
    tick: u32,
    /// Each with the actor that it changes and the actor that asked.
    changes: VecDeque<(Change, Serial, Option<Serial>)>,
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
            family: Vec::new(),
            adding: None,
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
        let live =
            lives.filter_map(|(serial, life)| Some((serial, life.parts?, self.children(serial))));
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
            .map(|envelope| (envelope.target, envelope.note.value));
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
                        self.pass(handler, [actor; 2], None, &mut note.value, false);
                    }
                }
                self.settle();
                self.script.got(Some(note.value as usize));
            }
            Step::Ask(actor, mut note) => {
                let ran = self.climb(actor, None, &mut note);
                self.settle();
                self.script.got(ran.map(|_| note.value as usize));
            }
            Step::Group(members) if self.free.len() < members.len() => {
                self.refused += 1;
                self.script.tried(Err(Refused::ActorsFull));
            }
            Step::Group(members) => {
                let born = members.map(|parts| {
                    let born = self.reserve(None).unwrap();
                    self.lives[born].parts = Some(parts);
                    (born, parts)
                });
                self.room = CHANGES.max(4 * members.len());
                for (born, parts) in born {
                    self.land(Act::Spawn(parts), born, None);
                }
                self.settle();
                self.script.tried(Ok(members.len()));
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

    fn parent(&self, child: Serial) -> Option<Serial> {
        let link = self.family.iter().find(|link| link.0 == child);
        link.map(|link| link.1)
    }

    fn children(&self, parent: Serial) -> Vec<Serial> {
        let links = self.family.iter().filter(|link| link.1 == parent);
        links.map(|link| link.0).collect()
    }

    fn attach(&mut self, child: Serial, parent: Serial) -> Result<usize, Refused> {
        if self.lives[child].slot.is_none() || self.lives[parent].slot.is_none() {
            return Err(Refused::Dead);
        }
        if std::iter::successors(Some(parent), |&actor| self.parent(actor))
            .any(|actor| actor == child)
        {
            return Err(Refused::Cycle);
        }
        if self.parent(child) != Some(parent) {
            self.family.retain(|link| link.0 != child);
            self.family.push((child, parent));
        }
        Ok(0)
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
            self.queue.push_back(timer.envelope);
            timer.due = self.tick + timer.period.unwrap_or(0);
            timer.period.is_some()
        });
    }

    fn deliver(&mut self) {
        let mut taken = 0;
        while taken < BUDGET
            && let Some(Envelope {
                target,
                sender,
                mut note,
            }) = self.queue.pop_front()
        {
            taken += 1;
            match self.climb(target, sender, &mut note) {
                Some(0) => self.unhandled += 1,
                Some(_) => self.delivered += 1,
                None => {}
            }
            self.settle();
        }
        self.script.got(Some(self.queue.len()));
    }

    /// Gives how many handlers ran, or `None` if the target is dead.
    fn climb(&mut self, target: Serial, sender: Option<Serial>, note: &mut Note) -> Option<usize> {
        let (mut me, mut total) = (target, 0);
        for _ in 0..(ACTORS - self.free.len()).max(1) {
            let (ran, consumed) = self.pass(
                HANDLERS[note.kind],
                [me, target],
                sender,
                &mut note.value,
                true,
            )?;
            total += ran;
            match self
                .parent(me)
                .filter(|&parent| self.lives[parent].parts.is_some())
            {
                Some(parent) if !consumed && BUBBLING.contains(&note.kind) => me = parent,
                _ => break,
            }
        }
        Some(total)
    }

    /// Gives how many handlers ran and whether one consumed, or `None` if the actor is dead.
    fn pass(
        &mut self,
        handlers: Handlers,
        [me, target]: [Serial; 2],
        sender: Option<Serial>,
        message: &mut u32,
        consumable: bool,
    ) -> Option<(usize, bool)> {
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
                Nudge(part) => {
                    let mut others = self
                        .lives
                        .iter_mut()
                        .enumerate()
                        .filter(|life| life.0 != me);
                    let eldest = others.find_map(|(_, life)| life.parts.as_mut()?[part].as_mut());
                    let nudged = eldest.map(|value| {
                        *value = value.wrapping_add(parts[part].unwrap());
                        *value
                    });
                    (Some(part), nudged)
                }
            };
            let written = written.and_then(|part| parts[part].as_mut());
            let acts = self
                .script
                .react((name, me, target, sender), message, written, read);
            self.lives[me].parts = Some(parts);
            ran += 1;
            acts.iter().for_each(|&act| self.act(act, Some(me)));
            if consumable && acts.iter().any(|act| matches!(act, Act::Consume)) {
                return Some((ran, true));
            }
        }
        Some((ran, false))
    }
}

fn matches(wants: Wants, parts: Parts) -> bool {
    match wants {
        Nothing => true,
        Write(part) | Read(part) | Nudge(part) | Watch(part, _) => parts[part].is_some(),
        Picky(part, _, lacking) => parts[part].is_some() && parts[lacking].is_none(),
    }
}
