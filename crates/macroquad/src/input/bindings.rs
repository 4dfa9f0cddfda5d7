//! One player's actions and axes: what works each, and what this tick is told.

use kumiki_services::Axis;

use super::devices::Devices;
use super::key::Key;
use super::pad::is_down;
use super::touch::{Stick, TouchArea};

#[derive(Debug)]
pub(super) struct Bindings {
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

    fn follow(&mut self, devices: &Devices, player: Option<usize>, dead_zone: f32) {
        let is_touched =
            |area: &TouchArea| devices.fingers.iter().any(|finger| area.contains(finger.1));
        let touched = f32::from(self.areas.iter().any(is_touched));
        self.level = self
            .keys
            .iter()
            .map(|&key| devices.level(key, player, dead_zone))
            .fold(touched, f32::max);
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

pub(super) fn entry<T: Default>(table: &mut Vec<T>, index: u8) -> &mut T {
    let index = usize::from(index);
    table.resize_with(table.len().max(index + 1), T::default);
    &mut table[index]
}

impl Bindings {
    pub(super) fn new(player: Option<usize>) -> Self {
        Self {
            player,
            dead_zone: 0.2,
            actions: Vec::new(),
            axes: Vec::new(),
            sticks: Vec::new(),
        }
    }

    fn switches(&mut self) -> impl Iterator<Item = &mut Switch> {
        self.actions.iter_mut().chain(self.axes.as_flattened_mut())
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn has_any(&self, keys: &[Key]) -> bool {
        let switches = self.actions.iter().chain(self.axes.as_flattened());
        switches
            .flat_map(|switch| &switch.keys)
            .any(|key| keys.contains(key))
    }

    pub(super) fn follow(&mut self, devices: &Devices) {
        let (player, dead_zone) = (self.player, self.dead_zone);
        self.switches()
            .for_each(|switch| switch.follow(devices, player, dead_zone));
    }

    pub(super) fn next_tick(&mut self) {
        self.switches().for_each(Switch::next_tick);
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
