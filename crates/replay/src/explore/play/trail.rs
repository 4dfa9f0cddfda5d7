//! What was pressed on the way to a state.

use std::sync::Arc;

/// The position of each control in one tick.
pub(crate) type Held = Arc<[u8]>;

/// All that has been pressed since the game began. Trails that start alike share that part.
#[derive(Debug, Clone, Default)]
pub(crate) struct Trail {
    earlier: Option<Arc<Trail>>,
    /// Each with the number of ticks that it lasted.
    moves: Vec<(Held, u32)>,
    ticks: usize,
}

impl Trail {
    pub(crate) fn ticks(&self) -> usize {
        self.ticks
    }

    pub(crate) fn push(&mut self, held: &Held) {
        self.ticks += 1;
        match self.moves.last_mut() {
            Some((last, ticks)) if last == held => *ticks += 1,
            _ => self.moves.push((held.clone(), 1)),
        }
    }

    /// A copy that takes no memory of its own.
    pub(crate) fn share(&mut self) -> Self {
        if !self.moves.is_empty() {
            let earlier = std::mem::take(self);
            self.ticks = earlier.ticks;
            self.earlier = Some(Arc::new(earlier));
        }
        self.clone()
    }

    /// What was held in each tick from `first` on, counted from 0.
    pub(crate) fn since(&self, first: usize) -> Vec<Held> {
        let parts = std::iter::successors(Some(self), |part| part.earlier.as_deref());
        let moves = parts.flat_map(|part| part.moves.iter().rev());
        let ticks = moves.flat_map(|(held, ticks)| std::iter::repeat_n(held, *ticks as usize));
        let mut ticks = Vec::from_iter(ticks.take(self.ticks.saturating_sub(first)).cloned());
        ticks.reverse();
        ticks
    }
}

/// By a loop, since a long chain would overflow the stack.
impl Drop for Trail {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut part) = next.and_then(Arc::into_inner) {
            next = part.earlier.take();
        }
    }
}
