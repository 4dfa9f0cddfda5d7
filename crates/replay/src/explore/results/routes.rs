//! Playing a route in a new game, to see that it leads where it should and to record it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use super::report::Route;
use crate::error::GameError;
use crate::explore::play::{Explorable, Fault, Held, Key, Kind, Player};
use crate::recording::Recorder;

/// What a route leads to.
#[derive(Debug, Clone)]
pub(super) enum Target {
    Goal(&'static str),
    Fault(Fault),
    /// A stop at this spot.
    Spot(Key),
    /// A stop in one of these squares, each with its room.
    Squares(Vec<(u64, [i32; 2])>),
}

/// What a tick has done for a route.
#[derive(Debug)]
pub(super) enum Verdict {
    /// With the fault as it is on this route, if that is the target.
    Arrived(Option<Fault>),
    Failed,
    GoesOn,
}

impl Target {
    /// Judges the tick that has just given `stepped`.
    pub(super) fn judge<S: Explorable>(
        &self,
        player: &Player<S>,
        stepped: Result<(), Fault>,
    ) -> Verdict {
        if let Err(fault) = stepped {
            return self.judge_fault(fault);
        }
        let key = player.key();
        let has_arrived = match self {
            Self::Goal(name) => player.seen.goals.contains(&(name, true)),
            Self::Spot(spot) => key == *spot,
            Self::Squares(squares) => {
                !player.seen.is_passing && squares.contains(&(key.room, key.square))
            }
            Self::Fault(wanted) => match player
                .complaints()
                .into_iter()
                .find(|it| it.is_like(wanted))
            {
                Some(fault) => return Verdict::Arrived(Some(fault)),
                None => false,
            },
        };
        match has_arrived {
            true => Verdict::Arrived(None),
            false if player.is_over() => Verdict::Failed,
            false => Verdict::GoesOn,
        }
    }

    /// Judges a route that has run out, by the checks that are too slow for each tick.
    pub(super) fn judge_end<S: Explorable>(&self, player: &mut Player<S>) -> Verdict {
        let checked = match self {
            Self::Fault(fault) if fault.kind == Kind::OutOfSync => {
                let ticks = player.trail().since(0);
                player.check_afresh(&ticks, fault.replayed)
            }
            Self::Fault(fault) if matches!(fault.kind, Kind::BadSave | Kind::Panic) => {
                let ticks = player.trail_ticks();
                let checked = player.position().and_then(|_| player.check_save());
                // The check plays on, and what it meets then is not on this route.
                checked.or_else(|fault| (fault.trail.ticks() > ticks).then_some(()).ok_or(fault))
            }
            _ => Ok(()),
        };
        checked.map_or_else(|fault| self.judge_fault(fault), |()| Verdict::Failed)
    }

    /// Whether only [`judge_end`](Self::judge_end) can tell.
    pub(super) fn is_judged_at_the_end(&self) -> bool {
        matches!(self, Self::Fault(fault) if matches!(fault.kind, Kind::OutOfSync | Kind::BadSave))
    }

    fn judge_fault(&self, fault: Fault) -> Verdict {
        match self {
            Self::Fault(wanted) if fault.is_like(wanted) => Verdict::Arrived(Some(fault)),
            _ => Verdict::Failed,
        }
    }
}

/// How many times a control moves to a position other than its rest.
pub(super) fn presses(ticks: &[Held]) -> usize {
    let first = ticks
        .first()
        .map_or(0, |held| held.iter().filter(|&&it| it != 0).count());
    let moved = |pair: &[Held]| {
        let positions = pair[0].iter().zip(pair[1].iter());
        positions
            .filter(|&(before, now)| now != before && *now != 0)
            .count()
    };
    first + ticks.windows(2).map(moved).sum::<usize>()
}

/// Plays `ticks` in a new game. With `hangs`, the last is recorded but not run.
pub(super) fn record<S: Explorable>(
    player: &mut Player<S>,
    ticks: &[Held],
    hangs: bool,
) -> Result<Route<S::Input>, GameError> {
    let mut route = Route {
        inputs: Vec::new(),
        presses: presses(ticks),
        room: String::new(),
        place: None,
        progress: 0,
        recording: None,
    };
    if player.restart().is_err() {
        return Ok(route);
    }
    let bytes = Shared::default();
    let mut tape = match player.saves {
        Some(saves) => {
            let mut recorder = Recorder::new(Box::new(bytes.clone()))?;
            recorder.start((saves.origin)(&player.game), player.game.ticks(), None)?;
            Some((recorder, saves.encode))
        }
        None => None,
    };

    route.note_end(player);
    for (tick, held) in (1..).zip(ticks) {
        let Ok(input) = player.input(held) else { break };
        if let Some((recorder, encode)) = &mut tape {
            recorder.begin_tick(|bytes| encode(&input, bytes))?;
        }
        let has_run = !(hangs && tick == ticks.len()) && player.run(&input).is_ok();
        route.inputs.push(input);
        if !has_run {
            break;
        }
        route.note_end(player);
        if let Some((recorder, _)) = &mut tape {
            let Ok(hash) = player.hash() else { break };
            recorder.end_tick(Ok(hash))?;
        }
    }
    if let Some((mut recorder, _)) = tape {
        recorder.finish()?;
        route.recording = Some(bytes.take());
    }
    Ok(route)
}

impl<I> Route<I> {
    fn note_end<S: Explorable>(&mut self, player: &Player<S>) {
        self.room.clone_from(&player.seen.room);
        self.place = player.seen.place;
        self.progress = player.key().progress;
    }
}

/// Bytes that a recorder, which owns its writer, leaves behind.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Shared {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
