//! Getting back the ticks that playing on, or an edit, has dropped.

use std::ops::RangeInclusive;

use super::timeline::{Future, History};
use crate::error::Error;
use crate::simulation::Saveable;

impl<S: Saveable> History<S> {
    /// Copies the ticks from this one on, so that they can be [brought back](Self::bring_back). Call it before
    /// a step or an edit in the past. It allocates, unless the game is at its latest tick.
    pub fn keep_future(&mut self) {
        if self.now < self.last() {
            // From the tick before, since an edit changes how this one ends.
            self.kept = Some(self.future_after(self.now.saturating_sub(1).max(self.first())));
        }
    }

    /// The ticks of the future that has been [kept](Self::keep_future), from the last that this run shares.
    pub fn kept_future(&self) -> Option<RangeInclusive<u64>> {
        let kept = self.kept.as_ref()?;
        Some(kept.after..=kept.after + kept.inputs.len() as u64)
    }

    /// Goes to the end of the future that has been kept. What that replaces is kept in its turn.
    ///
    /// # Errors
    /// As for [`step`](Self::step) and [`load`](Self::load).
    pub fn bring_back(&mut self, game: &mut S) -> Result<(), Error> {
        let Some(kept) = self.kept.take() else {
            return Ok(());
        };
        let replaced = self.future_after(kept.after);
        self.seek(game, kept.after)?;
        let mut loads = kept.loads.into_iter().peekable();
        for input in kept.inputs {
            self.step(game, input)?;
            if let Some((_, save)) = loads.next_if(|(tick, _)| *tick == self.now) {
                self.load(game, &save)?;
            }
        }
        self.kept = (replaced.after >= self.first()).then_some(replaced);
        Ok(())
    }

    fn future_after(&self, after: u64) -> Future<S::Input> {
        let later = self.loads().filter(|&(tick, _)| tick > after);
        Future {
            after,
            inputs: self.inputs_after(after).cloned().collect(),
            loads: later.map(|(tick, save)| (tick, save.to_vec())).collect(),
        }
    }
}
