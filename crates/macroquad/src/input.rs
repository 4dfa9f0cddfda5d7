//! The [`Input`]: keys bound to actions and axes, handed out tick by tick.

mod events;
mod key;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use kumiki_services::{Action, Axis, Input};

pub(crate) use self::events::Events;
pub use self::key::Key;

/// The [`Input`] of the keyboard and mouse.
///
/// Every tap reaches exactly one tick, however many ticks its frame runs: with none it waits, and
/// two taps in one frame go to two ticks. A tap too short for any tick to see it held still moves
/// an axis for one tick. When the window loses the focus, every key is let go.
///
/// A clone is another handle to the same controls, with the same bindings and answers, and costs
/// no allocation. So a game's mediator can own one while the loop lends its own.
///
/// ```
/// use kumiki_macroquad::{Controls, Key};
/// use kumiki_services::{Action, Axis};
///
/// const FIRE: Action = Action(0);
/// const STEER: Axis = Axis(0);
///
/// fn bind(input: &mut Controls) {
///     input.bind(FIRE, &[Key::Z, Key::Space, Key::MouseLeft]);
///     input.bind_axis(STEER, &[Key::Left, Key::A], &[Key::Right, Key::D]);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Controls {
    /// Borrowed only inside a method, and no method calls the game, so borrows never overlap.
    state: Rc<RefCell<State>>,
}

#[derive(Debug)]
struct State {
    actions: Vec<Switch>,
    axes: Vec<[Switch; 2]>,
    /// By the number of the [`Key`].
    down: [bool; 256],
    pointer: Option<[f32; 2]>,
}

/// On while any of its keys is down.
#[derive(Debug, Default)]
struct Switch {
    keys: Vec<Key>,
    /// As of the latest event.
    on: bool,
    /// The times that it has flipped, which no tick has been told yet.
    flips: u32,
    /// As of this tick.
    held: bool,
    pressed: bool,
    released: bool,
}

impl Switch {
    fn follow(&mut self, down: &[bool]) {
        let on = self.keys.iter().any(|&key| down[key as usize]);
        self.flips += u32::from(on != self.on);
        self.on = on;
    }

    /// A tick can show one press and one release. Any more are left for the next.
    fn next_tick(&mut self) {
        let flips = self.flips.min(2);
        self.flips -= flips;
        self.held ^= flips == 1;
        self.pressed = flips == 2 || (flips == 1 && self.held);
        self.released = flips == 2 || (flips == 1 && !self.held);
    }
}

fn entry<T: Default>(table: &mut Vec<T>, index: u8) -> &mut T {
    let index = usize::from(index);
    table.resize_with(table.len().max(index + 1), T::default);
    &mut table[index]
}

impl State {
    fn switches(&mut self) -> impl Iterator<Item = &mut Switch> {
        self.actions.iter_mut().chain(self.axes.as_flattened_mut())
    }

    fn follow_keys(&mut self) {
        let down = self.down;
        self.switches().for_each(|switch| switch.follow(&down));
    }
}

impl Controls {
    pub(crate) fn new() -> Self {
        let state = State {
            actions: Vec::new(),
            axes: Vec::new(),
            down: [false; 256],
            pointer: None,
        };
        Self {
            state: Rc::new(RefCell::new(state)),
        }
    }

    /// Holds `action` while any of `keys` is down, in place of the keys that it had.
    ///
    /// One key may serve several actions and axes.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        self.change(|state| entry(&mut state.actions, action.0).keys = keys.to_vec());
    }

    /// Makes `axis` -1 while any of `negative` is down, 1 for `positive`, and 0 for both or
    /// neither, in place of the keys that it had.
    pub fn bind_axis(&mut self, axis: Axis, negative: &[Key], positive: &[Key]) {
        self.change(|state| {
            let [low, high] = entry(&mut state.axes, axis.0);
            (low.keys, high.keys) = (negative.to_vec(), positive.to_vec());
        });
    }

    pub(crate) fn next_tick(&mut self) {
        let mut state = self.state.borrow_mut();
        state.switches().for_each(Switch::next_tick);
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.change(|state| state.down[key as usize] = down);
    }

    fn set_pointer(&mut self, pointer: [f32; 2]) {
        self.state.borrow_mut().pointer = Some(pointer);
    }

    fn release_all(&mut self) {
        self.change(|state| state.down.fill(false));
    }

    /// Changes the keys or the bindings, and lets the switches follow.
    fn change(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.borrow_mut();
        change(&mut state);
        state.follow_keys();
    }

    fn action_is(&self, action: Action, read: impl FnOnce(&Switch) -> bool) -> bool {
        let state = self.state.borrow();
        state.actions.get(usize::from(action.0)).is_some_and(read)
    }
}

impl Input for Controls {
    fn held(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.held)
    }

    fn pressed(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.pressed)
    }

    fn released(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.released)
    }

    fn axis(&self, axis: Axis) -> f32 {
        let pull = |switch: &Switch| f32::from(switch.held || switch.pressed);
        let state = self.state.borrow();
        let sides = state.axes.get(usize::from(axis.0));
        sides.map_or(0.0, |[low, high]| pull(high) - pull(low))
    }

    fn pointer(&self) -> Option<[f32; 2]> {
        self.state.borrow().pointer
    }
}
