//! What is down, pushed and touched at this moment.

use kumiki_services::Key;

use super::key;
use super::pad::Pad;
#[cfg(feature = "gamepads")]
use super::pad::PadChange;

const PADS: usize = 8;
pub(super) const FINGERS: usize = 10;

#[derive(Debug)]
pub(super) struct Devices {
    /// By the number of the [`Key`].
    pub(super) down: [bool; 256],
    /// By player.
    pub(super) pads: [Option<Pad>; PADS],
    /// Oldest first.
    pub(super) fingers: Vec<(u64, [f32; 2])>,
    pub(super) pointer: Option<[f32; 2]>,
    pub(super) has_focus: bool,
}

impl Devices {
    pub(super) fn new() -> Self {
        Self {
            down: [false; 256],
            pads: [None; PADS],
            fingers: Vec::with_capacity(FINGERS),
            pointer: None,
            has_focus: true,
        }
    }

    /// A pad goes on reporting while the player is in another window. macOS is left out, since
    /// there miniquad takes moving the window for a loss of focus, and never reports its return.
    pub(super) fn hears_pads(&self) -> bool {
        self.has_focus || cfg!(target_os = "macos")
    }

    /// The pad of one player, or with `None` every pad.
    pub(super) fn pads_of(&self, player: Option<usize>) -> impl Iterator<Item = &Pad> {
        let pads = self.pads.iter().enumerate();
        pads.filter_map(move |(index, pad)| {
            pad.as_ref()
                .filter(|_| player.is_none_or(|player| player == index))
        })
    }

    /// How far a key is pushed, from 0 to 1.
    pub(super) fn level(&self, key: Key, player: Option<usize>, dead_zone: f32) -> f32 {
        match key::on_pad(key) {
            Some(_) if !self.hears_pads() => 0.0,
            Some(key) => self
                .pads_of(player)
                .map(|pad| pad.level(key, dead_zone))
                .fold(0.0, f32::max),
            None => f32::from(
                self.down[key as usize] || (key == Key::MouseLeft && !self.fingers.is_empty()),
            ),
        }
    }

    /// Gives the key that this pushes down, if any, and whose pad it is on.
    #[cfg(feature = "gamepads")]
    pub(super) fn change_pad(&mut self, id: u32, change: PadChange) -> Option<(Key, usize)> {
        let known = self
            .pads
            .iter()
            .position(|pad| pad.is_some_and(|pad| pad.id == id));
        let player = known.or_else(|| self.pads.iter().position(Option::is_none))?;
        let pad = self.pads[player].get_or_insert(Pad::new(id));
        match change {
            PadChange::Moved { control, to } => return Some((pad.set(control, to)?, player)),
            PadChange::Disconnected => self.pads[player] = None,
            PadChange::Connected => {}
        }
        None
    }

    pub(super) fn has_finger(&self, id: u64) -> bool {
        self.fingers.iter().any(|finger| finger.0 == id)
    }

    /// Says whether the finger has just landed.
    pub(super) fn move_finger(&mut self, id: u64, place: Option<[f32; 2]>) -> bool {
        let known = self.fingers.iter().position(|finger| finger.0 == id);
        let lands = known.is_none() && place.is_some() && self.fingers.len() < FINGERS;
        match (known, place) {
            (Some(index), Some(place)) => self.fingers[index].1 = place,
            (Some(index), None) => _ = self.fingers.remove(index),
            (None, Some(place)) if lands => self.fingers.push((id, place)),
            (None, _) => {}
        }
        self.pointer = self.fingers.first().map(|finger| finger.1).or(self.pointer);
        lands
    }
}
