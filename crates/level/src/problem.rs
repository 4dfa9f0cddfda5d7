//! What is wrong with a game's data, worded for its designers.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::hint::excerpt;
use crate::limits;

/// One mistake in a file: where it is, what is wrong, and what to do about it.
///
/// It displays as one line, such as
/// ``stage1.tmx:14: object 7 "boulder": unknown prefab `rokc`; did you mean `rock`?``.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, by the path that it was loaded from.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: Option<u32>,
    /// The id and name of the Tiled object at fault. A very long name is cut short.
    pub object: Option<(u32, String)>,
    /// What is wrong.
    pub message: String,
}

impl Problem {
    /// A problem with a file as a whole.
    ///
    /// [`Level::problem`](crate::Level::problem), [`Spawn::problem`](crate::Spawn::problem) and
    /// [`Prefab::problem`](crate::Prefab::problem) fill in the place for you.
    pub fn new(file: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: None,
            object: None,
            message: message.into(),
        }
    }

    pub(crate) fn at(file: &Path, line: u32, message: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            ..Self::new(file, message)
        }
    }

    pub(crate) fn in_json(file: &Path, error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        let cause: String = cause
            .replace(char::is_control, " ")
            .chars()
            .take(200)
            .collect();
        let line = error.line().max(1) as u32;
        if error.is_data() {
            Self::at(file, line, cause)
        } else {
            Self::at(file, line, format!("not valid JSON: {cause}"))
        }
    }

    pub(crate) fn of_object(self, id: u32, name: &str) -> Self {
        Self {
            object: Some((id, excerpt(name))),
            ..self
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        match &self.object {
            Some((id, name)) if name.is_empty() => write!(f, ": object {id}")?,
            Some((id, name)) => write!(f, ": object {id} \"{name}\"")?,
            None => {}
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Problem {}

/// Every problem found, each once, up to a thousand. It displays as one line for each.
///
/// `Debug` gives the same text, since that is what `unwrap` and an error from `main` print.
///
/// Join those of several loads with [`Extend`], or by collecting them:
///
/// ```
/// use kumiki_level::{Map, Problems, Source};
///
/// let source = Source::embedded([("a.tmx", b""), ("b.tmx", b"")]);
/// let maps = ["a.tmx", "b.tmx", "a.tmx"].map(|path| Map::load(&source, path));
/// let all: Problems = maps.iter().flat_map(|map| map.problems()).cloned().collect();
/// assert_eq!(all.to_string(), "a.tmx: the file is empty\nb.tmx: the file is empty");
/// assert_eq!(format!("{all:?}"), all.to_string());
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems {
    list: Vec<Problem>,
}

impl Problems {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem, unless it is listed already or the list is full.
    pub fn push(&mut self, problem: Problem) {
        if !self.is_full() && !self.list.contains(&problem) {
            self.list.push(problem);
        }
    }

    /// How many problems are listed.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether all is well.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The problems. Those that one load found are in order of file and line.
    pub fn iter(&self) -> std::slice::Iter<'_, Problem> {
        self.list.iter()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.list.len() >= limits::PROBLEMS
    }

    pub(crate) fn sort(&mut self) {
        self.list
            .sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.list.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            write!(f, "{problem}")?;
        }
        if self.is_full() {
            write!(
                f,
                "\nstopped after {} problems; there may be more",
                self.len()
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self {
            list: vec![problem],
        }
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        let mut all = Self::new();
        all.extend(problems);
        all
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Problems {
    type Item = &'a Problem;
    type IntoIter = std::slice::Iter<'a, Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Turns byte offsets into line numbers.
pub(crate) struct Lines {
    breaks: Vec<usize>,
}

impl Lines {
    pub(crate) fn new(text: &str) -> Self {
        Self {
            breaks: text.match_indices('\n').map(|(offset, _)| offset).collect(),
        }
    }

    pub(crate) fn at(&self, offset: usize) -> u32 {
        self.breaks.partition_point(|&end| end < offset) as u32 + 1
    }
}
