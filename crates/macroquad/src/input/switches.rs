//! One player's actions and axes: what works each, and what this tick is told.

use kumiki_services::{Action, Axis, Bindings, Key, Target};

use super::devices::Devices;
use super::overlay::Overlay;
use super::pad::is_down;
use super::touch::{Stick, TouchArea};

#[derive(Debug)]
pub(super) struct Switches {
    /// Whose pad they hear. With `None`, every pad.
    pub(super) player: Option<usize>,
    pub(super) dead_zone: f32,
    pub(super) actions: Vec<Switch>,
    /// The negative side and the positive.
    pub(super) axes: Vec<[Switch; 2]>,
    pub(super) sticks: Vec<Stick>,
}

/// On while any of its keys is down, or any of its areas is touched.
#[derive(Debug, Default)]
pub(super) struct Switch {
    pub(super) keys: Vec<Key>,
    /// Tells one that the player has left with no keys from a gap in the game's numbers.
    pub(super) was_bound: bool,
    pub(super) areas: Vec<TouchArea>,
    /// As of the latest event.
    on: bool,
    level: f32,
    /// The times that it has flipped, which no tick has been told yet.
    flips: u32,
    /// As of this tick.
    pub(super) held: bool,
    pub(super) pressed: bool,
    pub(super) released: bool,
    pull: f32,
}

impl Switch {
    pub(super) fn bind(&mut self, keys: &[Key]) {
        keys.clone_into(&mut self.keys);
        self.was_bound = true;
    }

    fn set_level(&mut self, level: f32) {
        self.level = level;
        let on = is_down(self.level, self.on);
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
        // A tick that is being told of an earlier tap gets that tap, and not the present level.
        let shown = self.held || self.pressed;
        self.pull = if shown == self.on {
            self.level
        } else {
            f32::from(shown)
        };
    }
}

fn each<'a>(
    actions: &'a mut [Switch],
    axes: &'a mut [[Switch; 2]],
) -> impl Iterator<Item = (Target, &'a mut Switch)> {
    let actions = (0..=u8::MAX).map(Action).map(Target::Action).zip(actions);
    let sides = (0..=u8::MAX)
        .map(Axis)
        .flat_map(|axis| [Target::Negative(axis), Target::Positive(axis)]);
    actions.chain(sides.zip(axes.as_flattened_mut()))
}

pub(super) fn entry<T: Default>(table: &mut Vec<T>, index: u8) -> &mut T {
    let index = usize::from(index);
    table.resize_with(table.len().max(index + 1), T::default);
    &mut table[index]
}

impl Switches {
    pub(super) fn new(player: Option<usize>) -> Self {
        Self {
            player,
            dead_zone: 0.2,
            actions: Vec::new(),
            axes: Vec::new(),
            sticks: Vec::new(),
        }
    }

    pub(super) fn switch(&mut self, target: Target) -> &mut Switch {
        match target {
            Target::Action(action) => entry(&mut self.actions, action.0),
            Target::Negative(axis) => &mut entry(&mut self.axes, axis.0)[0],
            Target::Positive(axis) => &mut entry(&mut self.axes, axis.0)[1],
        }
    }

    /// The keys of all that has been bound.
    pub(super) fn bound_keys(&mut self) -> Bindings {
        let mut bindings = Bindings::new();
        for (target, switch) in each(&mut self.actions, &mut self.axes) {
            if switch.was_bound {
                bindings.bind(target, &switch.keys);
            }
        }
        bindings
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn has_any(&self, keys: &[Key]) -> bool {
        let switches = self.actions.iter().chain(self.axes.as_flattened());
        switches
            .flat_map(|switch| &switch.keys)
            .any(|key| keys.contains(key))
    }

    pub(super) fn follow(&mut self, devices: &Devices, overlay: Option<&Overlay>) {
        // A thumb that began on a stick only steers, wherever it slides.
        let steers = |finger| {
            self.sticks
                .iter()
                .any(|stick| stick.held.is_some_and(|held| held.0 == finger))
        };
        let is_touched = |area: &TouchArea| {
            let mut fingers = devices.fingers.iter();
            fingers.any(|&(finger, place)| area.contains(place) && !steers(finger))
        };
        for (target, switch) in each(&mut self.actions, &mut self.axes) {
            let touched = f32::from(switch.areas.iter().any(is_touched));
            let overlaid = overlay.map_or(0.0, |overlay| overlay.level(target, self.dead_zone));
            let keys = switch.keys.iter();
            let levels = keys.map(|&key| devices.level(key, self.player, self.dead_zone));
            switch.set_level(levels.fold(touched.max(overlaid), f32::max));
        }
    }

    pub(super) fn next_tick(&mut self) {
        each(&mut self.actions, &mut self.axes).for_each(|(_, switch)| switch.next_tick());
    }

    pub(super) fn axis(&self, axis: Axis) -> f32 {
        let sides = self.axes.get(usize::from(axis.0));
        let keys = sides.map_or(0.0, |[low, high]| high.pull - low.pull);
        let pushes = self
            .sticks
            .iter()
            .flat_map(|stick| stick.axes.into_iter().zip(stick.push(self.dead_zone)));
        let pushes = pushes.filter(|push| push.0 == axis);
        pushes.fold(keys, |sum, push| sum + push.1).clamp(-1.0, 1.0)
    }
}
