//! A tester that plays the game, to find crashes and goals that cannot be reached.
//!
//! It keeps a snapshot for each kind of situation, goes back to one that it has seldom met, and presses
//! at random. A game implements [`Explorable`], and an [`Explorer`] does the rest.
//!
//! ```
//! use kumiki_replay::explore::{Explorable, Explorer};
//! use kumiki_replay::{GameError, Observation, Pass, Simulation};
//!
//! #[derive(Clone, Copy, Default)]
//! struct Walk {
//!     ticks: u64,
//!     x: i32,
//! }
//!
//! impl Simulation for Walk {
//!     type Input = i32;
//!     type Snapshot = Walk;
//!
//!     fn step(&mut self, way: &i32, _: Pass) {
//!         self.ticks += 1;
//!         self.x = (self.x + way).max(0);
//!     }
//!     fn ticks(&self) -> u64 { self.ticks }
//!     fn snapshot(&self, to: &mut Walk) -> Result<(), GameError> { Ok(*to = *self) }
//!     fn restore(&mut self, from: &Walk) -> Result<(), GameError> { Ok(*self = *from) }
//!     fn hash(&self) -> Result<u64, GameError> { Ok(self.x as u64) }
//! }
//!
//! impl Explorable for Walk {
//!     /// One control, which is at rest, to the left or to the right.
//!     fn controls(&self) -> Vec<u8> { vec![3] }
//!     fn input(&mut self, now: &[u8], _: &[u8]) -> i32 { [0, -1, 1][usize::from(now[0])] }
//!     fn observe(&self, seen: &mut Observation) {
//!         seen.place([self.x as f32, 0.0]);
//!         seen.goal("home", self.x == 200);
//!     }
//! }
//!
//! let report = Explorer::new(|| Ok(Walk::default())).assert_passes();
//! assert_eq!(report.goals[0].route.as_ref().unwrap().inputs, [1; 200]);
//! ```

mod explorer;
mod play;
mod results;
mod search;

pub use explorer::Explorer;
pub use play::{Explorable, Kind};
pub use results::{Finding, Goal, Picture, Report, Route};
pub use search::{Options, Progress};
