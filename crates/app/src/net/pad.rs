//! One player's controls in one tick, as they cross the network.
//!
//! Each side makes the game's own input from the two pads, so a game needs no code to split or join that.

use kumiki_replay::GameError;
use kumiki_services::{Action, Axis, Input};
use serde::{Deserialize, Serialize};

use crate::game::{Controls, MOST_AXES};

const FULL_TILT: f32 = 127.0;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Pad {
    held: u32,
    pressed: u32,
    released: u32,
    axes: [i8; MOST_AXES],
    /// In eighths of a pixel. Whole numbers leave no room for a NaN.
    pointer: Option<[i16; 2]>,
    /// What was [chosen](crate::Playable::choice_in) on a page of the game's own.
    pub(super) choice: Option<u32>,
}

/// How many actions and axes a game has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    actions: u8,
    axes: u8,
}

impl Layout {
    pub(super) fn of(controls: &Controls) -> Result<Self, GameError> {
        match controls.players() {
            2 => Ok(Self {
                actions: controls.actions().count() as u8,
                axes: controls.axes().count() as u8,
            }),
            players => {
                let rule = "only a game for two plays over a network";
                Err(format!("{rule}, and this is for {players}").into())
            }
        }
    }
}

impl Pad {
    /// Reads all the `inputs` as one. Presses and releases add to those that have not been taken yet.
    pub(super) fn read(&mut self, inputs: &[&dyn Input], layout: Layout) {
        let set = |is_on: fn(&dyn Input, Action) -> bool| {
            let is_on = |action: &u8| inputs.iter().any(|input| is_on(*input, Action(*action)));
            let actions = (0..layout.actions).filter(is_on);
            actions.fold(0, |set, action| set | 1 << action)
        };
        self.held = set(|input, action| input.held(action));
        self.pressed |= set(|input, action| input.pressed(action));
        self.released |= set(|input, action| input.released(action));
        for (axis, tilt) in (0..layout.axes).zip(&mut self.axes) {
            let sum: f32 = inputs.iter().map(|input| input.axis(Axis(axis))).sum();
            *tilt = (sum.clamp(-1.0, 1.0) * FULL_TILT).round() as i8;
        }
        let pointer = inputs.iter().find_map(|input| input.pointer());
        self.pointer = pointer.map(|point| point.map(|at| (at * 8.0).round() as i16));
    }

    /// The next tick's, if the player does nothing new.
    pub(super) fn continued(self) -> Self {
        Self {
            pressed: 0,
            released: 0,
            choice: None,
            ..self
        }
    }

    /// Without the actions and axes that the game lacks.
    pub(super) fn within(self, layout: Layout) -> Self {
        let mut pad = Self {
            choice: self.choice,
            ..Self::default()
        };
        pad.read(&[&self], layout);
        pad
    }
}

fn has(set: u32, action: Action) -> bool {
    set.checked_shr(action.0.into()).unwrap_or(0) & 1 == 1
}

impl Input for Pad {
    fn held(&self, action: Action) -> bool {
        has(self.held, action)
    }

    fn pressed(&self, action: Action) -> bool {
        has(self.pressed, action)
    }

    fn released(&self, action: Action) -> bool {
        has(self.released, action)
    }

    fn axis(&self, axis: Axis) -> f32 {
        let tilt = self.axes.get(usize::from(axis.0));
        tilt.map_or(0.0, |&tilt| f32::from(tilt) / FULL_TILT)
    }

    fn pointer(&self) -> Option<[f32; 2]> {
        Some(self.pointer?.map(|at| f32::from(at) / 8.0))
    }

    fn touch(&self, _: usize) -> Option<[f32; 2]> {
        None
    }

    fn wheel(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn set_typing(&mut self, _: bool) {}

    fn type_into(&self, _: &mut String) {}

    fn has_focus(&self) -> bool {
        true
    }

    fn lost_focus(&self) -> bool {
        false
    }
}
