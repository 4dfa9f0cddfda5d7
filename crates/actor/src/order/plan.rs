//! From what was declared to one order of each message's handlers, or to what is wrong with it.

use super::problem::{Problem, WiringError};
use super::registration::Registration;
use super::report::{MessageReport, Tie};
use super::stage::{Stages, sort};
use crate::name;
use crate::world::{self, Use};

/// All that has been declared about order.
#[derive(Default)]
pub(crate) struct Rules {
    pub(crate) stages: Stages,
    /// Lists of handlers' names, each earlier than the next.
    pub(crate) ordered: Vec<Vec<String>>,
    /// Lists of handlers' names whose order does not matter.
    pub(crate) unordered: Vec<Vec<String>>,
    pub(crate) deny_ties: bool,
    /// Registration decides what nothing else does, so there are no ties.
    pub(crate) as_registered: bool,
}

/// One message type's handlers, as they were registered.
pub(crate) struct Handlers {
    pub(crate) message: String,
    pub(crate) is_hook: bool,
    /// Whether the message has anything in it for a handler to change.
    pub(crate) has_data: bool,
    pub(crate) list: Vec<Registration>,
}

impl Handlers {
    /// Makes the handlers from `first` on run in turn, and gives them.
    pub(crate) fn chain_from(&mut self, first: usize) -> &mut [Registration] {
        let chain = &mut self.list[first..];
        for later in 1..chain.len() {
            chain[later].follows_previous = true;
            // The closures of one function share its name.
            if chain[..later]
                .iter()
                .any(|earlier| earlier.name == chain[later].name)
            {
                chain[later].name += &format!("#{}", later + 1);
            }
        }
        chain
    }
}

/// The order of one message type's handlers.
pub(crate) struct Plan {
    /// Indices into the list of those registered.
    pub(crate) order: Vec<usize>,
    pub(crate) report: MessageReport,
}

impl Rules {
    pub(crate) fn plan(
        &self,
        messages: &[&Handlers],
        mut problems: Vec<Problem>,
    ) -> Result<Vec<Plan>, WiringError> {
        let mut plans = Vec::new();
        let stages = self.stages.circular();
        if !stages.is_empty() {
            problems.push(Problem::CircularStages { stages });
        }
        for handlers in messages {
            let mut by_name = Vec::from_iter(0..handlers.list.len());
            sort(&mut by_name, |&a, &b| {
                handlers.list[a].name < handlers.list[b].name
            });
            self.check(handlers, &by_name, messages, &mut problems);
            let preferred = match self.as_registered {
                true => Vec::from_iter(0..handlers.list.len()),
                false => by_name,
            };
            plans.push(self.arrange(handlers, preferred, &mut problems));
        }
        for list in self.ordered.iter().chain(&self.unordered) {
            check_names(list, messages, &mut problems);
        }
        problems.dedup();
        // Another mistake, such as a stage that was never listed, makes ties that are not real.
        let is_tie = |problem: &Problem| matches!(problem, Problem::Tie { .. });
        if !problems.iter().all(is_tie) {
            problems.retain(|problem| !is_tie(problem));
        }
        match problems.is_empty() {
            true => Ok(plans),
            false => Err(WiringError { problems }),
        }
    }

    fn check(
        &self,
        handlers: &Handlers,
        by_name: &[usize],
        all: &[&Handlers],
        problems: &mut Vec<Problem>,
    ) {
        for &index in by_name {
            let registered = &handlers.list[index];
            let handler = || registered.name.clone();
            for stage in registered.place.stages() {
                if !self.stages.contains(stage) {
                    problems.push(Problem::UnknownStage {
                        handler: handler(),
                        stage,
                    });
                }
            }
            for [earlier, later] in world::conflicts(&registered.uses) {
                let (handler, component) = (handler(), name::short(later.path));
                problems.push(match earlier.writes_others() || later.writes_others() {
                    true => Problem::OthersConflict { handler, component },
                    false => Problem::BorrowConflict { handler, component },
                });
            }
            for used in &registered.uses {
                if is_query(used, all) {
                    let component = name::short(used.path);
                    problems.push(Problem::NotAComponent {
                        handler: handler(),
                        component,
                    });
                }
            }
            if handlers.is_hook && !registered.is_hook {
                problems.push(Problem::HookAsHandler { handler: handler() });
            }
        }
        for pair in by_name.windows(2) {
            let name = &handlers.list[pair[0]].name;
            if *name == handlers.list[pair[1]].name && !self.as_registered {
                problems.push(Problem::DuplicateName {
                    message: handlers.message.clone(),
                    handler: name.clone(),
                });
            }
        }
    }

    /// Takes, each time, the first of the handlers left that wait for no other.
    fn arrange(
        &self,
        handlers: &Handlers,
        mut left: Vec<usize>,
        problems: &mut Vec<Problem>,
    ) -> Plan {
        let Handlers { message, list, .. } = handlers;
        let table = self.precedence(list);
        let precedes = |a: usize, b: usize| table[a * list.len() + b];
        let mut order = Vec::new();
        while let Some(free) = left
            .iter()
            .position(|&b| left.iter().all(|&a| !precedes(a, b)))
        {
            order.push(left.remove(free));
        }
        if !left.is_empty() {
            // Those that merely wait for a contradiction are not to blame for it.
            left.retain(|&index| precedes(index, index));
            let handlers = left.iter().map(|&index| list[index].name.clone()).collect();
            problems.push(Problem::Contradiction {
                message: message.clone(),
                handlers,
            });
        }
        let mut report = MessageReport {
            name: message.clone(),
            handlers: Vec::new(),
            ties: Vec::new(),
        };
        for (place, &first) in order.iter().enumerate() {
            report.handlers.push(list[first].report());
            for &second in &order[place + 1..] {
                if !precedes(first, second) {
                    report.ties.extend(self.tie(handlers, first, second));
                }
            }
        }
        for tie in self.ties_to_break(handlers, &order, &precedes) {
            let message = message.clone();
            problems.push(Problem::Tie { message, tie });
        }
        Plan { order, report }
    }

    /// The ties that are errors, less those that ordering the others would settle.
    fn ties_to_break(
        &self,
        handlers: &Handlers,
        order: &[usize],
        precedes: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Tie> {
        // For each place in the order, which earlier places are sure to stay before it.
        let (mut ties, mut settled) = (Vec::new(), Vec::<Vec<bool>>::new());
        for (place, &second) in order.iter().enumerate() {
            let mut before = vec![false; place];
            for (earlier, &first) in order[..place].iter().enumerate().rev() {
                if !before[earlier] && !precedes(first, second) {
                    match self.tie(handlers, first, second) {
                        Some(tie) if self.deny_ties || !tie.conflicts.is_empty() => ties.push(tie),
                        _ => continue,
                    }
                }
                for (before, &implied) in before.iter_mut().zip(&settled[earlier]) {
                    *before |= implied;
                }
                before[earlier] = true;
            }
            settled.push(before);
        }
        ties
    }

    /// For each two handlers, whether the first must run before the second, however indirectly.
    fn precedence(&self, list: &[Registration]) -> Vec<bool> {
        let mut table = Vec::new();
        for (first, a) in list.iter().enumerate() {
            for (second, b) in list.iter().enumerate() {
                let listed = b.follows_previous && first + 1 == second;
                let declared = self.ordered.iter().any(|names| is_earlier(names, a, b));
                table.push(listed || declared || self.stages.precedes(&a.place, &b.place));
            }
        }
        let count = list.len();
        for via in 0..count {
            for a in 0..count {
                if table[a * count + via] {
                    for b in 0..count {
                        table[a * count + b] |= table[via * count + b];
                    }
                }
            }
        }
        table
    }

    /// For two handlers that nothing orders: their tie, unless it is harmless or accepted.
    fn tie(&self, handlers: &Handlers, first: usize, second: usize) -> Option<Tie> {
        let (first, second) = (&handlers.list[first], &handlers.list[second]);
        let accepted =
            |names: &Vec<String>| names.contains(&first.name) && names.contains(&second.name);
        if self.as_registered || self.unordered.iter().any(accepted) {
            return None;
        }
        let mut conflicts = Vec::new();
        for a in &first.uses {
            for b in &second.uses {
                if a.excludes(b) {
                    return None;
                }
                let component = a.races(b).then(|| name::short(a.path));
                conflicts.extend(component.filter(|component| !conflicts.contains(component)));
            }
        }
        if handlers.has_data && !handlers.is_hook && !conflicts.contains(&handlers.message) {
            conflicts.push(handlers.message.clone());
        }
        Some(Tie {
            first: first.name.clone(),
            second: second.name.clone(),
            conflicts,
        })
    }
}

fn is_earlier(names: &[String], a: &Registration, b: &Registration) -> bool {
    let first = names.iter().position(|name| *name == a.name);
    first.is_some_and(|first| names[first + 1..].contains(&b.name))
}

/// A name that has changed must not leave its order to chance, so each has to take effect.
fn check_names(names: &[String], messages: &[&Handlers], problems: &mut Vec<Problem>) {
    for name in names {
        let takes_effect = messages.iter().any(|handlers| {
            let has = |name: &String| handlers.list.iter().any(|handler| handler.name == *name);
            has(name) && names.iter().any(|other| other != name && has(other))
        });
        if !takes_effect {
            problems.push(Problem::UnknownHandler {
                handler: name.clone(),
            });
        }
    }
}

/// Whether a query has been written where one component belongs, as in `Others<(A, B)>` or
/// `With<&A>`.
///
/// hecs does take a tuple or a reference as a component. So one is let through if it is made of
/// built-in types, or if some handler borrows it from its own actor.
fn is_query(used: &Use, all: &[&Handlers]) -> bool {
    let borrows = |handler: &Registration| {
        let mut uses = handler.uses.iter();
        uses.any(|other| other.is_own() && other.component == used.component)
    };
    matches!(used.path.as_bytes(), [b'(' | b'&', rest @ ..] if rest.contains(&b':'))
        && !all.iter().any(|handlers| handlers.list.iter().any(borrows))
}
