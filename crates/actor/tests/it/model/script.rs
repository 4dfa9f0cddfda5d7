//! The random program, which both sides run.

use kumiki_actor::Refused;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(super) const ACTORS: usize = 24;
pub(super) const QUEUE: usize = 300;
pub(super) const TIMERS: usize = 8;
pub(super) const CHANGES: usize = 5;
pub(super) const BUDGET: usize = 250;
pub(super) const KINDS: usize = 4;
/// The kinds of message that bubble.
pub(super) const BUBBLING: [usize; 2] = [1, 3];

/// An actor, by order of birth.
pub(super) type Serial = usize;

/// An actor's three possible components.
pub(super) type Parts = [Option<u32>; 3];

/// An actor, its components, and its children in order.
pub(super) type Living = (Serial, Parts, Vec<Serial>);

/// The live actors; the queue's targets and payloads; and the counts of timed, delivered,
/// unhandled, dropped and refused.
pub(super) type State = (Vec<Living>, Vec<(Serial, u32)>, [u64; 5]);

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub(super) kind: usize,
    pub(super) value: u32,
}

/// What can be done both from a handler and from outside.
#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Send(Serial, Note),
    Broadcast(Note),
    Timer {
        target: Serial,
        note: Note,
        ticks: u32,
        repeats: bool,
    },
    /// A timer with a first delay of its own, and perhaps a component that owns it.
    Schedule {
        target: Serial,
        note: Note,
        delay: u32,
        period: u32,
        owner: Option<usize>,
    },
    /// The timer that was set this many timers ago.
    Cancel(usize),
    Spawn(Parts),
    Despawn(Serial),
    Insert(Serial, usize, u32),
    Remove(Serial, usize),
    /// A child, and its parent.
    Attach(Serial, Serial),
    Detach(Serial),
    Consume,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Act(Act),
    Advance,
    Deliver,
    Sweep(Note),
    Ask(Serial, Note),
    Group([Parts; 3]),
    Clear,
}

/// What a handler sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sight {
    pub(super) handler: &'static str,
    pub(super) me: Serial,
    pub(super) target: Serial,
    pub(super) sender: Option<Serial>,
    pub(super) message: u32,
    pub(super) written: Option<u32>,
    pub(super) read: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry {
    Saw(Sight),
    /// What a call gave back.
    Got(Option<usize>),
    Refused(Refused),
}

#[derive(Clone)]
pub(super) struct Script {
    dice: Pcg32,
    /// One handler in this many acts. Calm programs make long rounds with no structural change.
    calm: usize,
    pub(super) born: usize,
    log: Vec<Entry>,
}

impl Script {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            dice: Pcg32::seed_from_u64(seed),
            calm: [2, 8, 40, 150, 600][seed as usize % 5],
            born: 0,
            log: Vec::new(),
        }
    }

    pub(super) fn take_log(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.log)
    }

    pub(super) fn got(&mut self, result: Option<usize>) {
        self.log.push(Entry::Got(result));
    }

    pub(super) fn tried(&mut self, result: Result<usize, Refused>) {
        self.log
            .push(result.map_or_else(Entry::Refused, |got| Entry::Got(Some(got))));
    }

    /// Logs a handler's run, changes its message and its component, and says what else it does.
    pub(super) fn react(
        &mut self,
        (handler, me, target, sender): (&'static str, Serial, Serial, Option<Serial>),
        message: &mut u32,
        written: Option<&mut u32>,
        read: Option<u32>,
    ) -> Vec<Act> {
        self.log.push(Entry::Saw(Sight {
            handler,
            me,
            target,
            sender,
            message: *message,
            written: written.as_deref().copied(),
            read,
        }));
        *message = message.wrapping_add(self.dice.next_u32());
        if let Some(written) = written {
            *written ^= *message;
        }
        if self.below(self.calm) != 0 {
            let consumes = self.below(10) == 0;
            return Vec::from_iter(consumes.then_some(Act::Consume));
        }
        (0..=self.below(3)).map(|_| self.act(Some(me))).collect()
    }

    /// The next few calls from outside.
    pub(super) fn steps(&mut self) -> Vec<Step> {
        if self.born == 0 {
            return Vec::from_iter((0..ACTORS / 2).map(|_| Step::Act(Act::Spawn(self.parts()))));
        }
        match self.below(40) {
            0..8 => Vec::from_iter((0..4).map(|_| Step::Act(self.act(None)))),
            8..10 => vec![Step::Group([(); 3].map(|()| self.parts()))],
            10..14 => Vec::from_iter((0..4).map(|_| Step::Act(Act::Spawn(self.parts())))),
            14..20 => vec![Step::Advance, Step::Deliver],
            20..23 => vec![Step::Sweep(self.note())],
            23..26 => vec![Step::Ask(self.target(None), self.note())],
            26..39 => {
                // Mostly one type to a few actors or to all, with or without strays of other types.
                let kinds = [2, KINDS][self.below(2)];
                let (kind, strays) = (self.below(kinds), [1, 60, 1000][self.below(3)]);
                let crowd = Vec::from_iter((0..[2, 30][self.below(2)]).map(|_| self.target(None)));
                let burst = (0..self.below(QUEUE)).map(|_| {
                    let note = self.note();
                    let kind = if self.below(strays) == 0 {
                        note.kind % kinds
                    } else {
                        kind
                    };
                    Step::Act(Act::Send(
                        crowd[self.below(crowd.len())],
                        Note { kind, ..note },
                    ))
                });
                burst.chain([Step::Deliver]).collect()
            }
            _ => vec![Step::Clear],
        }
    }

    fn act(&mut self, me: Option<Serial>) -> Act {
        let (target, note) = (self.target(me), self.note());
        match self.below(36) {
            0..7 => Act::Send(target, note),
            7 => Act::Broadcast(note),
            8..11 => Act::Timer {
                target,
                note,
                ticks: self.below(4) as u32,
                repeats: self.below(3) == 0,
            },
            11 => Act::Cancel(self.below(TIMERS)),
            12..15 => Act::Spawn(self.parts()),
            15..17 => Act::Despawn(target),
            17..20 => Act::Insert(target, self.below(3), note.value),
            20..23 => Act::Remove(target, self.below(3)),
            23..25 => Act::Send(target, note),
            25..29 => Act::Schedule {
                target,
                note,
                delay: self.below(4) as u32,
                period: 1 + self.below(3) as u32,
                owner: Some(self.below(4)).filter(|&part| part < 3),
            },
            29..34 => Act::Attach(target, self.target(None)),
            34 => Act::Detach(target),
            _ => Act::Consume,
        }
    }

    /// Mostly the young, who are likelier to be alive.
    fn target(&mut self, me: Option<Serial>) -> Serial {
        let among = if self.below(4) == 0 {
            usize::MAX
        } else {
            ACTORS
        };
        let other = self.born - 1 - self.below(self.born.min(among));
        me.filter(|_| self.below(3) == 0).unwrap_or(other)
    }

    fn note(&mut self) -> Note {
        Note {
            kind: self.below(KINDS),
            value: self.dice.next_u32(),
        }
    }

    fn parts(&mut self) -> Parts {
        [(); 3].map(|()| Some(self.dice.next_u32()).filter(|value| value % 5 < 3))
    }

    fn below(&mut self, end: usize) -> usize {
        self.dice.next_u32() as usize % end
    }
}
