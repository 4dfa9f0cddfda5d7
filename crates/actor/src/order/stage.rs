//! Stages, and the order that they put handlers in.

use std::fmt;

/// A named step in the handling of a message, which features share so that none has to name
/// another's handlers.
///
/// [`Wiring::stages`](crate::Wiring::stages) puts stages in order, and that order holds for every
/// message type.
///
/// ```
/// use kumiki_actor::{Stage, Wiring};
///
/// const ABSORB: Stage = Stage::new("absorb");
/// const APPLY: Stage = Stage::new("apply");
///
/// Wiring::<()>::new().stages([ABSORB, APPLY]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stage(pub(crate) &'static str);

impl Stage {
    /// The stage of this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// Where a handler asked to stand.
#[derive(Debug, Default)]
pub(crate) struct Place {
    pub(crate) stage: Option<Stage>,
    pub(crate) before: Vec<Stage>,
    pub(crate) after: Vec<Stage>,
}

impl Place {
    pub(crate) fn stages(&self) -> impl Iterator<Item = Stage> {
        self.stage
            .iter()
            .chain(&self.before)
            .chain(&self.after)
            .copied()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    declared: Vec<Stage>,
    /// Every pair of an earlier and a later stage, however indirect.
    earlier: Vec<(Stage, Stage)>,
}

impl Stages {
    pub(crate) fn declare(&mut self, stages: &[Stage]) {
        for &stage in stages {
            if !self.contains(stage) {
                self.declared.push(stage);
            }
        }
        for pair in stages.windows(2) {
            // New pairs lead through this one, so they change neither test's answer.
            for &start in &self.declared {
                for &end in &self.declared {
                    if self.at_most(start, pair[0])
                        && self.at_most(pair[1], end)
                        && !self.is_earlier(start, end)
                    {
                        self.earlier.push((start, end));
                    }
                }
            }
        }
    }

    pub(crate) fn contains(&self, stage: Stage) -> bool {
        self.declared.contains(&stage)
    }

    /// The stages that were declared to come before themselves.
    pub(crate) fn circular(&self) -> Vec<Stage> {
        let mut stages = self.declared.clone();
        stages.retain(|&stage| self.is_earlier(stage, stage));
        sort(&mut stages, |a, b| a < b);
        stages
    }

    fn is_earlier(&self, a: Stage, b: Stage) -> bool {
        self.earlier.contains(&(a, b))
    }

    fn at_most(&self, a: Stage, b: Stage) -> bool {
        a == b || self.is_earlier(a, b)
    }

    pub(crate) fn precedes(&self, a: &Place, b: &Place) -> bool {
        let reaches = |from: &[Stage], to: &[Stage]| {
            from.iter().any(|&s| to.iter().any(|&t| self.at_most(s, t)))
        };
        a.stage
            .zip(b.stage)
            .is_some_and(|(a, b)| self.is_earlier(a, b))
            || reaches(&a.before, b.stage.as_slice())
            || reaches(a.stage.as_slice(), &b.after)
            || reaches(&a.before, &b.after)
    }
}

/// A stable insertion sort. The lists are short and sorted once, and std's sort was a fifth of the
/// code that a small game had to compile.
pub(crate) fn sort<T>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    for mut place in 1..items.len() {
        while place > 0 && is_less(&items[place], &items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}
