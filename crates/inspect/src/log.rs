//! The chosen actor's messages. They are found by running ticks again with the trace on, so play needs none.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use kumiki_actor::{Actor, Actors, Cause, Outcome, TraceEntry};
use kumiki_replay::{Error, History};

use crate::game::Inspect;

/// How many ticks before the present one are covered, at least.
const REACH: u64 = 180;
const MOST_ROWS: usize = 1 << 15;
/// The most causes of one message that are kept.
const MOST_CAUSES: usize = 8;

/// A text among the log's names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name(u32, u32);

/// A message is its own row, and then those of its handlers and its causes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Row {
    Message {
        name: Name,
        tick: u64,
        outcome: Outcome,
        is_sweep: bool,
    },
    Ran(Name),
    From(Name, Option<Actor>),
}

#[derive(Debug)]
pub(crate) struct Log {
    /// The actor, and the history's revision.
    of: Option<(Actor, u64)>,
    /// It has the messages of the ticks after the first of these, as far as the second.
    ticks: [u64; 2],
    /// The tick at which the trace was emptied, by the history's count and by the actors'.
    watched_at: Option<[u64; 2]>,
    rows: VecDeque<Row>,
    /// Each name once, with a line break after it.
    names: String,
}

impl Log {
    pub(crate) fn new() -> Self {
        Self {
            of: None,
            ticks: [0; 2],
            watched_at: None,
            rows: VecDeque::with_capacity(MOST_ROWS),
            names: String::with_capacity(1 << 15),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.of = None;
        self.rows.clear();
    }

    /// Turns the trace off again.
    pub(crate) fn rest<S: Inspect>(&mut self, game: &mut S) {
        if self.watched_at.take().is_some() {
            game.actors_mut().watch(None);
        }
    }

    /// Covers the ticks that lead up to the present one, and leaves the game where it was.
    pub(crate) fn follow<S: Inspect>(
        &mut self,
        actor: Actor,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<(), Error> {
        let (now, first) = (history.tick(), *history.ticks().start());
        let back = |reach| now.saturating_sub(reach).max(first);
        let (of, [start, end]) = (Some((actor, history.revision())), self.ticks);
        if self.of != of || start > back(REACH) || end < back(2 * REACH) {
            // Twice as far as it must, so that most steps back need nothing run.
            self.forget();
            self.of = of;
            self.ticks = [back(2 * REACH); 2];
        } else if now == end + 1 && self.watched_at.is_some_and(|[tick, _]| tick == end) {
            self.take_trace(actor, game.actors());
        }
        while self.ticks[1] < now {
            history.seek(game, self.ticks[1])?;
            self.watch(actor, game, history);
            history.seek(game, self.ticks[1] + 1)?;
            self.take_trace(actor, game.actors());
        }
        self.watch(actor, game, history);
        Ok(())
    }

    /// The latest tick that it covers, up to `now`. In play it is a tick behind.
    pub(crate) fn latest(&self, now: u64) -> u64 {
        self.ticks[1].min(now)
    }

    pub(crate) fn rows(&self) -> &VecDeque<Row> {
        &self.rows
    }

    pub(crate) fn name(&self, Name(start, end): Name) -> &str {
        &self.names[start as usize..end as usize]
    }

    fn watch<S: Inspect>(&mut self, actor: Actor, game: &mut S, history: &History<S>) {
        game.actors_mut().watch(Some(actor));
        self.watched_at = Some([history.tick(), game.actors().tick()]);
    }

    /// Takes the trace for that of the first tick that it does not cover.
    fn take_trace<G: 'static>(&mut self, actor: Actor, actors: &Actors<G>) {
        self.ticks[1] += 1;
        let since = self.watched_at.map_or(0, |[_, tick]| tick);
        for entry in actors.trace() {
            if entry.target == actor && entry.tick >= since {
                self.add(actors, entry);
            }
        }
    }

    fn add<'a, G: 'static>(&mut self, actors: &'a Actors<G>, mut entry: TraceEntry<'a>) {
        let is_sweep = entry.cause == Cause::Sweep;
        let message = Row::Message {
            name: self.intern(entry.message),
            tick: self.ticks[1],
            outcome: entry.outcome,
            is_sweep,
        };
        self.push(message);
        for handler in entry.handlers() {
            let ran = Row::Ran(self.intern(handler));
            self.push(ran);
        }
        for _ in 0..MOST_CAUSES * usize::from(!is_sweep) {
            let from = Row::From(self.intern(entry.cause), entry.sender);
            self.push(from);
            let Cause::Handler { id: Some(id), .. } = entry.cause else {
                break;
            };
            let Some(cause) = actors.trace().rfind(|earlier| earlier.id == id) else {
                break;
            };
            entry = cause;
        }
    }

    fn push(&mut self, row: Row) {
        if self.rows.len() == MOST_ROWS
            && let Some(Row::Message { tick, .. }) = self.rows.pop_front()
        {
            // That is no reason to run those ticks again, unless they are looked at.
            self.ticks[0] = self.ticks[0].max(tick.saturating_sub(REACH));
        }
        self.rows.push_back(row);
    }

    fn intern(&mut self, name: impl fmt::Display) -> Name {
        let known = self.names.len();
        // A string takes whatever is written.
        let _ = writeln!(self.names, "{name}");
        let (old, new) = self.names.split_at(known);
        let (start, length) = (old.find(new).unwrap_or(known), new.len());
        self.names.truncate(known.max(start + length));
        Name(start as u32, (start + length - 1) as u32)
    }
}
