//! What a search is asked for, and what it tells as it runs.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

/// How long and how widely to explore. The same options give the same report, unless `time` ends it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The seed of what is pressed.
    pub seed: u64,
    /// How many ticks to search for, on all threads together. By default, four million.
    pub ticks: u64,
    /// Ends the search after this long, if the ticks have not run out.
    pub time: Option<Duration>,
    /// Ends the search once every goal has been reached.
    pub until_done: bool,
    /// By default, one for each core.
    pub threads: NonZeroUsize,
    /// The memory for the states that are kept. By default, 512 MB.
    pub memory_bytes: usize,
    /// About the most ticks to spend on shrinking each route, beside those of the search. By default, a million.
    pub shrink_ticks: u64,
    /// How long a tick may take before it counts as one that never returns. By default, ten seconds.
    pub patience: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            ticks: 4_000_000,
            time: None,
            until_done: false,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory_bytes: 512_000_000,
            shrink_ticks: 1_000_000,
            patience: Duration::from_secs(10),
        }
    }
}

/// How a search stands. It prints as one line.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Progress {
    /// The ticks so far.
    pub ticks: u64,
    /// The squares of all rooms that it has been in.
    pub places: usize,
    /// The memory that the kept states take.
    pub bytes: usize,
    /// The room of the state that is furthest along.
    pub room: String,
    /// The [progress](crate::Observation::progress) of that state.
    pub progress: i64,
    /// How many goals have been reached, and how many there are.
    pub goals: [usize; 2],
    /// How many causes it has found.
    pub findings: usize,
    /// Whether the search is over, and its routes are about to be shrunk.
    pub is_over: bool,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [reached, goals] = self.goals;
        write!(
            f,
            "{} ticks, {} places, {} MB; furthest: {} {}; goals: {reached} of {goals}; findings: {}",
            self.ticks,
            self.places,
            self.bytes / 1_000_000,
            self.room,
            self.progress,
            self.findings
        )?;
        f.write_str(if self.is_over { "; shrinking" } else { "" })
    }
}
