//! What a game supplies to the explorer.

use crate::observation::Observation;
use crate::simulation::Simulation;

/// A simulation that an [`Explorer`](crate::explore::Explorer) can play.
///
/// The game stays on the thread that made it. Only its snapshots and inputs cross to another.
pub trait Explorable: Simulation<Snapshot: Send + Sync, Input: Send> + 'static {
    /// How many positions each control has, of which 0 is at rest: 2 for a button, and 3 for an axis.
    fn controls(&self) -> Vec<u8>;

    /// The next tick's input, from each control's position `now` and in the tick `before`.
    fn input(&mut self, now: &[u8], before: &[u8]) -> Self::Input;

    /// Describes the state.
    fn observe(&self, seen: &mut Observation);
}
