//! Where a round of delivery ends, and what it reports.

use super::budget::{BudgetError, Chain};
use super::envelope::Origin;
use super::messages::Messages;
use crate::limits::USUAL_BUDGET;
use crate::refused::Refused;

/// One call of `deliver`.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    /// How many messages it may take.
    pub(crate) budget: usize,
    /// How many waited at its start.
    waiting: usize,
    /// How many it may add to those.
    allowance: usize,
}

impl Messages {
    #[inline]
    pub(crate) fn begin_round(&mut self, live: usize) -> Round {
        let (waiting, allowance) = (self.queue.len(), self.limits.allowance(live));
        // Under a hard limit, the queue may fill.
        let full = if self.limits.hard {
            self.limits.reserved().queue
        } else {
            0
        };
        self.flood_line = waiting.max(full).saturating_add(allowance);
        Round {
            budget: self.limits.budget.unwrap_or_else(|| waiting + allowance),
            waiting,
            allowance,
        }
    }

    /// Whether the round should go on. One that has sent more than it could ever deliver stops at
    /// once, or a runaway broadcast would cost the budget times the number of actors.
    #[inline]
    pub(crate) fn flows(&self) -> bool {
        (1..=self.flood_line).contains(&self.queue.len())
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.queue.is_empty() && self.refusal.is_none()
    }

    /// Ends a round that is not [done](Self::is_done).
    #[cold]
    pub(crate) fn fail_round(&mut self, round: Round) -> BudgetError {
        let left = self.queue.len();
        self.stats.overruns += u64::from(left != 0);
        let newest = self.queue.waiting().last();
        let newest = newest.map_or(usize::MAX, |queued| queued.kind as usize);
        let runaway = Chain::leading_to(newest, &self.types);
        let (mut refused, chain) = match self.refusal.take() {
            Some((refused, chain)) if left == 0 => (Some(refused), chain),
            refusal => (refusal.map(|(refused, _)| refused), runaway),
        };
        // A runaway that multiplies would otherwise take more memory on every tick.
        if left > round.waiting && left / 2 > round.allowance.max(USUAL_BUDGET) {
            self.stats.refused_messages += left as u64;
            self.discard_queue();
            refused = Some(Refused::Flood);
        }
        let error = BudgetError {
            budget: round.budget,
            left: self.queue.len(),
            refused,
            chain,
        };
        tracing::warn!(target: "kumiki_actor", "{error}");
        error
    }

    /// Counts a refusal, and keeps the first for the next round to report.
    #[cold]
    pub(crate) fn refuse(&mut self, refused: Refused, origin: Origin) -> Refused {
        let stats = &mut self.stats;
        *match refused {
            Refused::ActorsFull => &mut stats.refused_actors,
            Refused::QueueFull => &mut stats.refused_messages,
            Refused::TimersFull => &mut stats.refused_timers,
            _ => &mut stats.refused_changes,
        } += 1;
        if self.refusal.is_none() {
            self.refusal = Some((refused, Chain::leading_to(origin.kind.into(), &self.types)));
        }
        refused
    }
}
