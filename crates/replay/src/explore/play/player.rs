//! One thread's game, with the trail that led to its state.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::explorable::Explorable;
use super::fault::{Fault, Kind, caught};
use super::trail::{Held, Trail};
use crate::error::{Error, GameError};
use crate::observation::Observation;
use crate::origin::Origin;
use crate::simulation::{Pass, Saveable, Simulation};
use crate::walls::Walls;

/// With no place, so many ticks count as one.
const TICKS_A_PLACE: u64 = 60;

pub(crate) type NewGame<S> = Box<dyn Fn() -> Result<S, GameError>>;

/// A game's `Saveable` side as functions, so that any simulation can be explored.
pub(crate) struct Saves<S: Simulation> {
    pub(crate) origin: fn(&S) -> Origin,
    pub(crate) encode: fn(&S::Input, &mut Vec<u8>) -> Result<(), kumiki_value::Error>,
    pub(crate) save: fn(&S) -> Result<Vec<u8>, Error>,
    pub(crate) load: fn(&mut S, &[u8]) -> Result<Option<String>, Error>,
}

impl<S: Saveable> Saves<S> {
    pub(crate) fn new() -> Self {
        Self {
            origin: S::origin,
            encode: kumiki_value::encode_checked,
            save: crate::save::save,
            load: crate::save::load,
        }
    }
}

impl<S: Simulation> Clone for Saves<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simulation> Copy for Saves<S> {}

/// What another thread can see of a player, even one that is stuck in a tick.
#[derive(Debug, Default)]
pub(super) struct Watch {
    /// Goes up as the game's code is entered and as it is left, so it is odd inside.
    pub(super) calls: AtomicU64,
    trail: Mutex<Trail>,
}

impl Watch {
    pub(super) fn trail(&self) -> MutexGuard<'_, Trail> {
        self.trail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A state to go back to.
pub(crate) struct Position<S: Simulation> {
    pub(super) snapshot: S::Snapshot,
    pub(crate) trail: Trail,
    pub(crate) held: Held,
}

impl<S: Simulation> Position<S> {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + S::snapshot_bytes(&self.snapshot)
    }
}

/// Where a state is, and how far along.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// A hash of its name.
    pub(crate) room: u64,
    pub(crate) progress: i64,
    pub(crate) square: [i32; 2],
}

pub(crate) struct Player<S: Explorable> {
    pub(crate) game: S,
    /// What the game said after the latest tick.
    pub(crate) seen: Observation,
    pub(crate) controls: Vec<u8>,
    pub(crate) saves: Option<Saves<S>>,
    /// All the ticks that it has run.
    pub(crate) ticks: u64,
    pub(super) held: Held,
    pub(super) watch: Arc<Watch>,
    /// A second game, which shares nothing with the first that a snapshot leaves out.
    spare: Option<S>,
    /// Whether a panic has left the game half changed.
    is_broken: bool,
    new_game: NewGame<S>,
}

impl<S: Explorable> Player<S> {
    pub(super) fn new(
        new_game: NewGame<S>,
        saves: Option<Saves<S>>,
        watch: Arc<Watch>,
    ) -> Result<Self, GameError> {
        let game = new_game()?;
        let controls = game.controls();
        if let Some(number) = controls.iter().position(|&positions| positions == 0) {
            return Err(format!("control {number} has no positions, not even its rest").into());
        }
        Ok(Self {
            game,
            seen: Observation::default(),
            held: vec![0; controls.len()].into(),
            controls,
            saves,
            ticks: 0,
            watch,
            spare: None,
            is_broken: false,
            new_game,
        })
    }

    /// Begins again, in a game that has never been played.
    pub(crate) fn restart(&mut self) -> Result<(), Fault> {
        *self.watch.trail() = Trail::default();
        self.held = vec![0; self.controls.len()].into();
        self.game = self.make_game()?;
        self.is_broken = false;
        self.observe()
    }

    /// Runs a tick, and observes the state after it.
    pub(crate) fn step(&mut self, held: &Held) -> Result<(), Fault> {
        let input = self.input(held)?;
        self.run(&input)
    }

    /// The first half of a [step](Self::step).
    pub(crate) fn input(&mut self, held: &Held) -> Result<S::Input, Fault> {
        self.watch.trail().push(held);
        let before = std::mem::replace(&mut self.held, held.clone());
        self.call(|game, _| game.input(held, &before))
    }

    /// The second half.
    pub(crate) fn run(&mut self, input: &S::Input) -> Result<(), Fault> {
        self.ticks += 1;
        self.call(|game, _| game.step(input, Pass::CatchUp))?;
        self.observe()
    }

    pub(crate) fn observe(&mut self) -> Result<(), Fault> {
        self.seen.clear();
        self.call(|game, seen| game.observe(seen))
    }

    pub(crate) fn walls(&mut self) -> Result<Option<Walls>, Fault> {
        let mut seen = Observation {
            wants_walls: true,
            ..Observation::default()
        };
        self.call(|game, _| game.observe(&mut seen))?;
        Ok(seen.walls)
    }

    pub(crate) fn key(&self) -> Key {
        let mut room = DefaultHasher::new();
        self.seen.room.hash(&mut room);
        let grain = self.seen.grain_or_default();
        let square = match self.seen.place {
            Some(place) => place.map(|length| (length / grain).floor() as i32),
            None => [(self.game.ticks() / TICKS_A_PLACE) as i32, 0],
        };
        Key {
            room: room.finish(),
            progress: self.seen.progress.unwrap_or(0),
            square,
        }
    }

    /// The mistakes and the broken rules of the latest tick.
    pub(crate) fn complaints(&self) -> Vec<Fault> {
        let broken = self.seen.rules.iter().filter(|(_, holds)| !holds);
        let broken =
            broken.map(|(name, _)| (Kind::BrokenRule, format!("it is not true that {name}")));
        let mistakes = self.seen.mistakes.iter();
        let all = broken.chain(mistakes.map(|text| (Kind::Mistake, text.clone())));
        all.map(|(kind, text)| self.fault(kind, text)).collect()
    }

    /// Whether there is no point in playing on.
    pub(crate) fn is_over(&self) -> bool {
        self.seen.gives_up || self.seen.rules.iter().any(|(_, holds)| !holds)
    }

    pub(crate) fn trail(&self) -> Trail {
        self.watch.trail().share()
    }

    pub(crate) fn trail_ticks(&self) -> usize {
        self.watch.trail().ticks()
    }

    pub(crate) fn position(&mut self) -> Result<Position<S>, Fault> {
        let mut snapshot = S::Snapshot::default();
        self.attempt("take a snapshot", |game| game.snapshot(&mut snapshot))?;
        Ok(Position {
            snapshot,
            trail: self.trail(),
            held: self.held.clone(),
        })
    }

    pub(crate) fn go_to(&mut self, position: &Position<S>) -> Result<(), Fault> {
        if self.is_broken {
            self.restart()?;
        }
        *self.watch.trail() = position.trail.clone();
        self.held = position.held.clone();
        self.attempt("go to a snapshot", |game| game.restore(&position.snapshot))
    }

    pub(crate) fn hash(&mut self) -> Result<u64, Fault> {
        self.attempt("hash its state", |game| game.hash())
    }

    pub(crate) fn fault(&self, kind: Kind, text: String) -> Fault {
        Fault::new(kind, text, self.trail())
    }

    /// Goes on in the other game, whatever its state.
    pub(super) fn swap_games(&mut self) -> Result<(), Fault> {
        let other = match self.spare.take() {
            Some(spare) => spare,
            None => self.make_game()?,
        };
        self.spare = Some(std::mem::replace(&mut self.game, other));
        Ok(())
    }

    /// Calls something of the game's that copies its state, and may refuse.
    pub(super) fn attempt<T>(
        &mut self,
        what: &str,
        work: impl FnOnce(&mut S) -> Result<T, GameError>,
    ) -> Result<T, Fault> {
        let result = self.call(|game, _| work(game))?;
        result.map_err(|error| self.fault(Kind::BadSave, format!("it cannot {what}: {error}")))
    }

    fn make_game(&self) -> Result<S, Fault> {
        let made = caught(&self.new_game).unwrap_or_else(|panic| Err(panic.text.into()));
        made.map_err(|error| self.fault(Kind::Mistake, format!("a new game fails: {error}")))
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut S, &mut Observation) -> T) -> Result<T, Fault> {
        self.watch.calls.fetch_add(1, Ordering::Relaxed);
        let result = caught(|| work(&mut self.game, &mut self.seen));
        self.watch.calls.fetch_add(1, Ordering::Relaxed);
        result.map_err(|panic| {
            self.is_broken = true;
            Fault {
                cause: panic.location,
                ..self.fault(Kind::Panic, panic.text)
            }
        })
    }
}
