//! One player's controls in one tick, as they cross the network.
//!
//! Each side makes the game's own input from the two pads, so a game needs no code to split or join that.

use kumiki_replay::{Actions, GameError};
use kumiki_services::{Action, Axis, Input};
use serde::{Deserialize, Serialize};

use crate::game::{Controls, MOST_ACTIONS, MOST_AXES};

/// A pointer further than this from the origin, or at NaN, counts as none.
const FARTHEST: f32 = 65_536.0;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Pad {
    pub(super) actions: Actions,
    /// What was [chosen](crate::Playable::choice_in) on a page of the game's own.
    pub(super) choice: Option<u32>,
}

/// How many actions and axes a game has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    actions: usize,
    axes: usize,
}

impl Layout {
    pub(super) fn of(controls: &Controls) -> Result<Self, GameError> {
        match controls.players() {
            2 => Ok(Self {
                actions: controls.actions().count(),
                axes: controls.axes().count(),
            }),
            players => {
                let rule = "only a game for two plays over a network";
                Err(format!("{rule}, and this is for {players}").into())
            }
        }
    }

    fn read(self, input: &dyn Input) -> Actions {
        let actions: [_; MOST_ACTIONS] = std::array::from_fn(|number| Action(number as u8));
        let axes: [_; MOST_AXES] = std::array::from_fn(|number| Axis(number as u8));
        let is_near = |point: &[f32; 2]| point.iter().all(|at| at.abs() <= FARTHEST);
        Actions::read(input, &actions[..self.actions], &axes[..self.axes])
            .with_pointer(input.pointer().filter(is_near))
    }
}

impl Pad {
    /// Reads all the `inputs` as one. Presses and releases add to those that have not been taken yet.
    pub(super) fn read(&mut self, inputs: &[&dyn Input], layout: Layout) {
        let each = inputs.iter().map(|input| layout.read(*input));
        let all = each.fold(Actions::default(), Actions::merged);
        self.actions = all.with_presses_of(self.actions);
    }

    /// The next tick's, if the player does nothing new.
    pub(super) fn continued(self) -> Self {
        Self {
            actions: self.actions.continued(),
            choice: None,
        }
    }

    /// Without the actions and axes that the game lacks, or a pointer that cannot be.
    pub(super) fn within(self, layout: Layout) -> Self {
        Self {
            actions: layout.read(&self.actions),
            ..self
        }
    }
}
