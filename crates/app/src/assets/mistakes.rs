//! What a game has got wrong so far.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kumiki_level::nearest_name;

/// More than anyone reads at once.
const MOST: usize = 64;
/// How many of the right names are listed when none is near.
const LISTED: usize = 12;

#[derive(Debug)]
struct Mistake {
    /// What kind of thing was asked for, and by what name.
    about: (String, String),
    text: String,
}

/// A list that every clone adds to.
#[derive(Debug, Clone, Default)]
pub(super) struct Mistakes(Arc<Mutex<Vec<Mistake>>>);

impl Mistakes {
    /// Adds a mistake, unless it is listed already, which takes no allocation to find out.
    pub(super) fn add(&self, kind: &str, name: &str, describe: impl FnOnce() -> String) {
        let mut list = self.lock();
        let is_same = |old: &Mistake| old.about.0 == kind && old.about.1 == name;
        if list.len() < MOST && !list.iter().any(is_same) {
            list.push(Mistake {
                about: (kind.to_owned(), name.to_owned()),
                text: describe(),
            });
        }
    }

    pub(super) fn add_unknown<'a>(
        &self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        self.add(kind, name, || unknown(kind, name, &Vec::from_iter(known)));
    }

    pub(super) fn blame_since(&self, count: usize, whose: impl Fn() -> String) {
        for mistake in self.lock().iter_mut().skip(count) {
            mistake.text = format!("{}: {}", whose(), mistake.text);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.lock().len()
    }

    pub(super) fn texts(&self) -> Vec<String> {
        Vec::from_iter(self.lock().iter().map(|mistake| mistake.text.clone()))
    }

    pub(super) fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Mistake>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Says that there is no such name, and what could stand there.
pub(super) fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let listed = known[..known.len().min(LISTED)].join("`, `");
    let advice = match nearest_name(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() > LISTED => format!("choose from `{listed}` and others"),
        None => format!("choose from `{listed}`"),
    };
    format!("there is no {kind} `{name}`; {advice}")
}
