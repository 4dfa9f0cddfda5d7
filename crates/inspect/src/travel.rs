//! What can only be learnt by running other ticks: an actor's path, and when a component changed.

use std::collections::VecDeque;

use kumiki_actor::Actor;
use kumiki_replay::{Error, History};

use crate::fields::Tree;
use crate::game::Inspect;

/// How many ticks of a path are shown on each side of the present.
const REACH: u64 = 180;

/// Where the chosen actor is in each of a run of ticks.
#[derive(Debug)]
pub(crate) struct Trail {
    /// The actor, and the history's revision.
    of: Option<(Actor, u64)>,
    first: u64,
    places: VecDeque<Option<[f32; 2]>>,
    /// Its path before the input, the data or the code last changed.
    pub(crate) old: Vec<[f32; 2]>,
}

impl Trail {
    pub(crate) fn new() -> Self {
        Self {
            of: None,
            first: 0,
            places: VecDeque::with_capacity(4 * REACH as usize + 1),
            old: Vec::with_capacity(4 * REACH as usize + 1),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.of = None;
        self.places.clear();
        self.old.clear();
    }

    /// Every place that it knows.
    pub(crate) fn places(&self) -> impl Iterator<Item = [f32; 2]> {
        self.places.iter().flatten().copied()
    }

    /// Covers the ticks round the present one, and leaves the game where it was.
    pub(crate) fn follow<S: Inspect>(
        &mut self,
        actor: Actor,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<(), Error> {
        let (now, (first, last)) = (history.tick(), history.ticks().into_inner());
        let around = |reach: u64| {
            (
                now.saturating_sub(reach).max(first),
                (now + reach).min(last),
            )
        };
        let of = Some((actor, history.revision()));
        if self.of == of && self.end() == now {
            if self.places.len() == self.places.capacity() {
                self.places.pop_front();
                self.first += 1;
            }
            self.places.push_back(game.place(actor));
        }
        let (from, to) = around(REACH);
        if self.of == of && self.first <= from && to < self.end() {
            return Ok(());
        }
        // Twice as far as is shown, so that most steps need nothing run.
        let (from, to) = around(2 * REACH);
        if self.of.take().is_some_and(|old| Some(old) != of) {
            self.old.clear();
            self.old.extend(self.places.iter().flatten());
        }
        self.places.clear();
        for tick in from..=to {
            history.seek(game, tick)?;
            self.places.push_back(game.place(actor));
        }
        (self.of, self.first) = (of, from);
        history.seek(game, now)
    }

    /// Each place near tick `now`, with its tick.
    pub(crate) fn near(&self, now: u64) -> impl Iterator<Item = (u64, [f32; 2])> {
        let places = (self.first..).zip(&self.places);
        places.filter_map(move |(tick, place)| {
            Some((tick, place.filter(|_| tick.abs_diff(now) <= REACH)?))
        })
    }

    fn end(&self) -> u64 {
        self.first + self.places.len() as u64
    }
}

/// Goes to the latest tick up to `latest` in which the component changed, came or went. Gives false, and
/// stays, if there is none.
pub(crate) fn go_to_change<S: Inspect>(
    (actor, name): (Actor, &str),
    latest: u64,
    game: &mut S,
    history: &mut History<S>,
) -> Result<bool, Error> {
    let read = |game: &S, tree: &mut Tree| {
        tree.clear();
        let listed = game.actors().components(actor, |value| {
            if value.name == name {
                tree.fill(value.name, &value);
            }
        });
        listed.map_err(|error| Error::Game(error.into()))
    };
    let (now, first) = (history.tick(), *history.ticks().start());
    let (mut before, mut after) = (Tree::new(), Tree::new());
    // Time runs only forwards, so it looks through ever longer stretches, each before the last.
    let (mut end, mut length) = (latest, 16);
    while end > first {
        let (start, mut found) = (end.saturating_sub(length).max(first), None);
        for tick in start..=end {
            history.seek(game, tick)?;
            read(game, &mut after)?;
            if tick > start && before != after {
                found = Some(tick);
            }
            std::mem::swap(&mut before, &mut after);
        }
        if let Some(tick) = found {
            return history.seek(game, tick).map(|()| true);
        }
        (end, length) = (start, 2 * length);
    }
    history.seek(game, now).map(|()| false)
}
