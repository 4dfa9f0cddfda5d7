//! The rounds. In each, every thread plays the same number of ticks from an archive that none changes, and
//! what they met is added in the order of the threads. So the result does not depend on their timing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::hands::Dice;
use super::options::{Options, Progress};
use super::places::Places;
use super::runs::{Event, Runs};
use crate::error::GameError;
use crate::explore::play::{Explorable, Fault, Key, Kind, Task, Threads, Trail};

/// For each thread. With more, the threads wait less for each other, and learn later what is new.
const ROUND_TICKS: u64 = 1024;
/// Each thread checks a run in one round of so many: at first, and after [`EARLY_ROUNDS`].
const CHECKING: [u64; 2] = [2, 8];
const EARLY_ROUNDS: u64 = 64;
/// The rounds from one look for dead ends to the next.
const SUSPECTING: u64 = 16;
/// More causes than anyone reads at once.
const MOST_FAULTS: usize = 64;
const TELLING: Duration = Duration::from_secs(2);

/// What a search has found.
#[derive(Debug, Default)]
pub(crate) struct Search {
    pub(crate) ticks: u64,
    /// Each with the quickest way to it, and the tick of the search by which it was first reached.
    pub(crate) goals: Vec<(&'static str, Option<(Trail, u64)>)>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) furthest: Option<(Key, Trail)>,
    pub(crate) places: Places,
    pub(crate) peak_bytes: usize,
}

pub(crate) fn search<S: Explorable>(
    threads: &mut Threads<'_, S>,
    options: &Options,
    tell: &dyn Fn(&Progress),
) -> Result<Search, GameError> {
    let mut dice = Dice::new(options.seed);
    let mut all = Vec::from_iter((0..threads.count()).map(|_| Runs::new(dice.split())));
    let mut archive = Arc::new(Archive::new(options.memory_bytes));
    let mut search = Search::default();
    let (started, mut told) = (Instant::now(), Instant::now());

    for round in 0.. {
        let tasks = tasks(all, &archive, round, options.ticks - search.ticks);
        let results = threads.run(tasks)?;
        let (played, stuck): (Vec<_>, Vec<_>) = results.into_iter().partition(Result::is_ok);
        stuck
            .into_iter()
            .filter_map(Result::err)
            .for_each(|fault| search.add_fault(fault));
        // A thread that is stuck still has the archive, and the next would only get stuck as well.
        let Some(archive) = Arc::get_mut(&mut archive) else {
            break;
        };
        all = Vec::new();
        for (mut runs, ticks) in played.into_iter().flatten() {
            search.ticks += ticks;
            runs.events
                .drain(..)
                .for_each(|event| search.add(event, archive));
            all.push(runs);
        }
        archive.keep_to_budget();
        archive.has_goals_left = search.goals.iter().any(|(_, way)| way.is_none());
        search.peak_bytes = search.peak_bytes.max(archive.bytes());
        if round % SUSPECTING == 0 {
            archive.find_suspects();
        }

        let is_done = options.until_done && !search.goals.is_empty() && !archive.has_goals_left;
        let is_late = options.time.is_some_and(|time| started.elapsed() >= time);
        let is_stuck = archive.stages.is_empty() || all.len() < threads.count();
        if is_done || is_late || is_stuck || search.ticks >= options.ticks {
            break;
        }
        if told.elapsed() >= TELLING {
            told = Instant::now();
            tell(&search.progress(archive, false));
        }
    }
    tell(&search.progress(&archive, true));
    let furthest = archive.furthest();
    search.furthest = furthest.map(|(key, position)| (key, position.trail.clone()));
    search.places = archive.places.clone();
    Ok(search)
}

/// Each thread's work in a round. It gives back its runs, and the ticks that it has played.
fn tasks<S: Explorable>(
    all: Vec<Runs<S>>,
    archive: &Arc<Archive<S>>,
    round: u64,
    ticks_left: u64,
) -> Vec<Task<S, (Runs<S>, u64)>> {
    let count = all.len() as u64;
    let task = |(mut runs, number): (Runs<S>, u64)| -> Task<S, _> {
        let archive = archive.clone();
        let share = ticks_left / count + u64::from(number < ticks_left % count);
        runs.owes_check |= round.is_multiple_of(CHECKING[usize::from(round > EARLY_ROUNDS)]);
        Box::new(move |player| {
            let before = player.ticks;
            match (round, number) {
                (0, 0) => runs.begin(player, &archive),
                (0, _) => {}
                _ => runs.play(player, &archive, [share.min(ROUND_TICKS), share]),
            }
            (runs, player.ticks - before)
        })
    };
    all.into_iter().zip(0..).map(task).collect()
}

impl Search {
    /// Keeps the quickest way to each cause.
    pub(crate) fn add_fault(&mut self, fault: Fault) {
        let has_room = self.faults.len() < MOST_FAULTS || fault.kind == Kind::Hang;
        match self.faults.iter_mut().find(|old| old.is_like(&fault)) {
            Some(old) if fault.trail.ticks() < old.trail.ticks() => *old = fault,
            None if has_room => self.faults.push(fault),
            _ => {}
        }
    }

    fn add<S: Explorable>(&mut self, event: Event<S>, archive: &mut Archive<S>) {
        match event {
            Event::Room(key, room) => drop(archive.places.rooms.insert(key, room)),
            Event::Tried(key, number) => archive.note_try(key, number),
            Event::Entered(key) => archive.visit_place(key),
            Event::Stopped { from, to } => {
                archive.places.link(from, to);
                archive.visit_spot(to);
            }
            Event::Kept { key, from, variant } => archive.keep(key, from, variant),
            Event::Left(key) => archive.places.mark_exit(key),
            Event::Probed(key, ticks) => archive.places.note_probe(key, ticks),
            Event::Goal(name, trail) => self.add_goal(name, trail),
            Event::Fault(fault) => self.add_fault(fault),
        }
    }

    fn add_goal(&mut self, name: &'static str, trail: Option<Trail>) {
        let Some((_, way)) = self.goals.iter_mut().find(|(old, _)| *old == name) else {
            return self
                .goals
                .push((name, trail.map(|trail| (trail, self.ticks))));
        };
        match (way, trail) {
            (Some((old, _)), Some(trail)) if trail.ticks() < old.ticks() => *old = trail,
            (way @ None, Some(trail)) => *way = Some((trail, self.ticks)),
            _ => {}
        }
    }

    fn progress<S: Explorable>(&self, archive: &Archive<S>, is_over: bool) -> Progress {
        let (room, progress) = archive.ranking.first().copied().unwrap_or_default();
        let room = archive.places.rooms.get(&room);
        let reached = self.goals.iter().filter(|(_, way)| way.is_some());
        Progress {
            ticks: self.ticks,
            places: archive.places.all.len(),
            bytes: archive.bytes(),
            room: room.map(|room| room.name.clone()).unwrap_or_default(),
            progress,
            goals: [reached.count(), self.goals.len()],
            findings: self.faults.len(),
            is_over,
        }
    }
}
