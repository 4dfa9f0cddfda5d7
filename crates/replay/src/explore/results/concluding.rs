//! Turns a search into its report.

use super::picture;
use super::report::{Finding, Goal, Report, Route};
use super::routes::{Target, record};
use super::shrinking::Shrinker;
use crate::error::GameError;
use crate::explore::play::{Explorable, Fault, Held, Kind, Player, Task, Threads, Trail};
use crate::explore::search::{Places, Search};

/// A route to make, and what it is for.
#[derive(Debug, Clone)]
struct Wanted {
    target: Target,
    trail: Trail,
    /// The most ticks to spend on shrinking it.
    budget: u64,
}

struct Made<I> {
    route: Route<I>,
    /// What the route shows to be wrong. One that does not lead a new game to its target shows that.
    fault: Option<Fault>,
}

pub(crate) fn conclude<S: Explorable>(
    threads: &mut Threads<'_, S>,
    search: Search,
    budget: u64,
) -> Result<Report<S::Input>, GameError> {
    let goals = search.goals.iter().map(|&(name, _)| Goal {
        name,
        route: None,
        found_after: None,
    });
    let mut report = Report {
        ticks: search.ticks,
        goals: goals.collect(),
        findings: Vec::new(),
        furthest: None,
        pictures: Vec::new(),
        peak_bytes: search.peak_bytes,
    };

    let mut causes: Vec<Fault> = Vec::new();
    let mut waiting = wanted(&search, budget);
    while !waiting.is_empty() {
        let batch = Vec::from_iter(waiting.drain(..threads.count().min(waiting.len())));
        let tasks = batch
            .iter()
            .cloned()
            .map(|wanted| -> Task<S, _> { Box::new(move |player| make(player, wanted)) });
        for (made, wanted) in threads.run(tasks.collect())?.into_iter().zip(batch) {
            let Made { route, fault } = match made {
                Ok(made) => made?,
                Err(hang) => {
                    waiting.extend(after_hang(wanted, hang));
                    continue;
                }
            };
            match (fault, wanted.target) {
                (Some(fault), _) if causes.iter().any(|old| old.is_like(&fault)) => {}
                (Some(fault), _) => {
                    let (kind, text) = (fault.kind, fault.text.clone());
                    report.findings.push(Finding { kind, text, route });
                    causes.push(fault);
                }
                (None, Target::Goal(name)) => report.reach(name, route, &search),
                (None, Target::Squares(squares)) => report.add_dead_end(squares.len(), route),
                (None, _) => report.furthest = Some(route),
            }
        }
    }
    report.findings.sort_by_key(|finding| finding.kind);
    let marks = report.findings.iter().map(|finding| &finding.route);
    let marks = Vec::from_iter(marks.filter_map(|route| Some((&*route.room, route.place?))));
    report.pictures = picture::of_each_room(&search.places, &marks)?;
    Ok(report)
}

impl<I> Report<I> {
    fn reach(&mut self, name: &str, route: Route<I>, search: &Search) {
        let mut goals = self.goals.iter_mut().zip(&search.goals);
        if let Some((goal, (_, way))) = goals.find(|(goal, _)| goal.name == name) {
            goal.route = Some(route);
            goal.found_after = way.as_ref().map(|(_, ticks)| *ticks);
        }
    }

    fn add_dead_end(&mut self, squares: usize, route: Route<I>) {
        self.findings.push(Finding {
            kind: Kind::DeadEnd,
            text: format!(
                "a suspected dead end: nothing that was tried led out of it, to a goal or to the end of play \
                 (squares: {squares})"
            ),
            route,
        });
    }
}

fn wanted(search: &Search, budget: u64) -> Vec<Wanted> {
    let faults = search.faults.iter();
    let faults = faults.map(|fault| (Target::Fault(fault.clone()), fault.trail.clone()));
    let goals = search.goals.iter();
    let goals = goals.filter_map(|(name, way)| Some((Target::Goal(name), way.clone()?.0)));
    let is_missing_one = search.goals.iter().any(|(_, way)| way.is_none());
    let furthest = search.furthest.clone().filter(|_| is_missing_one);
    let furthest = furthest.map(|(key, trail)| (Target::Spot(key), trail));
    let all = faults
        .chain(dead_ends(&search.places))
        .chain(goals)
        .chain(furthest);
    all.map(|(target, trail)| Wanted {
        target,
        trail,
        budget,
    })
    .collect()
}

fn dead_ends(places: &Places) -> impl Iterator<Item = (Target, Trail)> {
    let traps = places
        .traps()
        .into_iter()
        .filter(|trap| places.is_probed(trap));
    traps.filter_map(|trap| {
        let members = trap.iter().map(|&place| &places.all[place]);
        let trails = members.clone().filter_map(|place| place.trail.as_ref());
        let quickest = trails.min_by_key(|trail| trail.ticks())?;
        let squares = members.map(|place| (place.room, place.square));
        Some((Target::Squares(squares.collect()), quickest.clone()))
    })
}

/// What is left to do when making a route has met a tick that never returns.
fn after_hang(wanted: Wanted, hang: Fault) -> impl Iterator<Item = Wanted> {
    let unshrunk = (wanted.budget > 0).then(|| Wanted {
        budget: 0,
        ..wanted.clone()
    });
    let is_sooner =
        wanted.budget > 0 || hang.trail.ticks() < wanted.trail.ticks() || !is_hang(&wanted.target);
    let hang = is_sooner.then(|| Wanted {
        trail: hang.trail.clone(),
        target: Target::Fault(hang),
        budget: 0,
    });
    unshrunk.into_iter().chain(hang)
}

fn is_hang(target: &Target) -> bool {
    matches!(target, Target::Fault(fault) if fault.kind == Kind::Hang)
}

fn make<S: Explorable>(
    player: &mut Player<S>,
    wanted: Wanted,
) -> Result<Made<S::Input>, GameError> {
    let Wanted {
        target,
        trail,
        budget,
    } = wanted;
    let mut ticks = trail.since(0);
    let fault = match &target {
        // Each trial would cost a thread.
        Target::Fault(fault) if fault.kind == Kind::Hang => Some(fault.clone()),
        _ => match shrink(player, &target, &mut ticks, budget) {
            Some(fault) => fault,
            None => Some(unrepeatable(&target, trail)),
        },
    };
    let route = record(player, &ticks, is_hang(&target))?;
    Ok(Made { route, fault })
}

/// Gives the fault that the route ends in, if any, or `None` if it does not lead a new game to its target.
fn shrink<S: Explorable>(
    player: &mut Player<S>,
    target: &Target,
    ticks: &mut Vec<Held>,
    budget: u64,
) -> Option<Option<Fault>> {
    let mut shrinker = Shrinker::new(player, target, ticks.clone())?;
    let unshrunk = (shrinker.ticks.clone(), shrinker.fault.clone());
    if !shrinker.ticks.is_empty() {
        shrinker.shrink(budget);
    }
    // Trials start from snapshots, so one may have leant on state that those leave out.
    let shrunk = Some(shrinker.ticks).filter(|shrunk| *shrunk != unshrunk.0);
    let confirmed = shrunk.and_then(|shrunk| Shrinker::new(player, target, shrunk));
    let confirmed = confirmed.map(|it| (it.ticks, it.fault));
    let fault;
    (*ticks, fault) = confirmed.unwrap_or(unshrunk);
    Some(fault)
}

fn unrepeatable(target: &Target, trail: Trail) -> Fault {
    let event = match target {
        Target::Fault(fault) if fault.kind == Kind::OutOfSync => return fault.clone(),
        Target::Fault(fault) => {
            let text = format!(
                "{} (not when its input was played in a new game)",
                fault.text
            );
            return Fault {
                text,
                ..fault.clone()
            };
        }
        Target::Goal(name) => format!("reached `{name}`"),
        Target::Spot(_) | Target::Squares(_) => "led to some place".to_owned(),
    };
    let text = format!(
        "this input {event} in the search, but not in a new game. Something that a tick reads is missing \
         from the snapshot"
    );
    Fault::new(Kind::OutOfSync, text, trail)
}
