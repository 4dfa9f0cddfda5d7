//! Pressing at random, in a style.
//!
//! A run mostly keeps the style of the run that found its first state. So styles that find things spread:
//! running one way, or leaving a menu's button alone.

use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::explore::play::Held;

/// The most ticks for which a control may stay as it is, in each of the styles.
const HOLDS: [u8; 4] = [6, 20, 40, 90];
/// The chance that a control goes to its favourite position, in each of the styles.
const LOYALTIES: [f32; 4] = [0.0, 0.5, 0.8, 1.0];
/// The chance that a run draws a new habit for a control.
const CHANGING: f32 = 0.4;

#[derive(Debug, Clone)]
pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Dice for another thread.
    pub(super) fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.unit() < f64::from(probability)
    }

    /// The index of one of the `weights`, each as likely as it is heavy.
    pub(super) fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut last = None;
        for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
            last = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        last
    }

    fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// How one control is worked.
#[derive(Debug, Clone, Copy)]
pub(super) struct Habit {
    favourite: u8,
    loyalty: f32,
    longest_hold: u8,
}

impl Habit {
    fn random(positions: u8, dice: &mut Dice) -> Self {
        Self {
            favourite: dice.below(positions.into()) as u8,
            loyalty: LOYALTIES[dice.below(LOYALTIES.len())],
            longest_hold: HOLDS[dice.below(HOLDS.len())],
        }
    }
}

/// A habit for each control. An empty one has yet to be drawn.
pub(super) type Style = Arc<[Habit]>;

#[derive(Debug)]
pub(super) struct Hands {
    pub(super) style: Style,
    held: Held,
    /// For each control, the ticks until it may move.
    waits: Vec<u8>,
}

impl Hands {
    /// Hands that go on from `held`, in a style like `parent`.
    pub(super) fn new(controls: &[u8], held: &Held, parent: &[Habit], dice: &mut Dice) -> Self {
        let habits = controls.iter().enumerate().map(|(number, &positions)| {
            let kept = parent.get(number).filter(|_| !dice.chance(CHANGING));
            kept.copied()
                .unwrap_or_else(|| Habit::random(positions, dice))
        });
        let style: Style = habits.collect();
        let waits = style
            .iter()
            .map(|habit| dice.below(usize::from(habit.longest_hold) / 2) as u8);
        Self {
            waits: waits.collect(),
            style,
            held: held.clone(),
        }
    }

    /// What to hold in the next tick.
    pub(super) fn next(&mut self, controls: &[u8], dice: &mut Dice) -> &Held {
        for (number, habit) in self.style.iter().enumerate() {
            if self.waits[number] == 0 {
                self.waits[number] = 1 + dice.below(habit.longest_hold.into()) as u8;
                let position = match dice.chance(habit.loyalty) {
                    true => habit.favourite,
                    false => dice.below(controls[number].into()) as u8,
                };
                if position != self.held[number] {
                    Arc::make_mut(&mut self.held)[number] = position;
                }
            }
            self.waits[number] -= 1;
        }
        &self.held
    }
}
