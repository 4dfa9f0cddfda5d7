//! What makes the noise: the desktop's mixer, or the browser.

use kumiki_services::{Bus, Playback, SoundId};

use super::sound::Sound;
use crate::error::Cause;

/// Whether a sound can be played. See [`Speaker::status`](crate::Speaker::status).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundStatus {
    /// Nothing is loaded under that id.
    Missing,
    /// The browser is still decoding it. If it is played now, it starts when it is ready.
    Loading,
    /// It can be played.
    Ready,
    /// The browser could not decode it, and its console says why.
    Failed,
}

/// Plays one sound in each of a fixed number of slots.
///
/// A slot's loudness is its volume, which fades, times a gain for each side. The default methods
/// make an output that is never asked to play.
#[allow(unused_variables)]
pub(super) trait Output {
    /// If it succeeds, it first unloads any sound that had the id.
    fn load(&mut self, id: SoundId, sound: Sound, bus: Bus) -> Result<(), Cause> {
        Ok(())
    }
    /// Cuts off the slots that play it.
    fn unload(&mut self, id: SoundId) {}
    /// Asked only of a sound that was loaded.
    fn status(&self, id: SoundId) -> SoundStatus {
        SoundStatus::Ready
    }
    /// Takes the slot over from whatever is in it. The pan is already in `gains`.
    fn start(&mut self, slot: usize, id: SoundId, playback: Playback, gains: [f32; 2]) {}
    fn set_gains(&mut self, slot: usize, gains: [f32; 2]) {}
    fn set_pitch(&mut self, slot: usize, pitch: f32) {}
    fn fade(&mut self, slot: usize, volume: f32, seconds: f32) {}
    /// Fades to silence, and then frees the slot.
    fn stop(&mut self, slot: usize, seconds: f32) {}
    fn set_paused(&mut self, paused: bool) {}
    /// Stays true after `stop`, while the sound fades.
    fn is_sounding(&self, slot: usize) -> bool {
        false
    }
    /// Whether there is a device to be heard through.
    fn is_connected(&self) -> bool {
        true
    }
}

/// The output of a speaker with no voices, where nothing decodes compressed sound.
#[cfg(not(all(feature = "sound", not(target_arch = "wasm32"))))]
pub(super) struct Silence;

#[cfg(not(all(feature = "sound", not(target_arch = "wasm32"))))]
impl Output for Silence {}
