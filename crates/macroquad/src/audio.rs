//! The [`Audio`]: a shared handle to the voices, and the output that they sound through.

#[cfg(all(feature = "sound", target_arch = "wasm32"))]
mod browser;
mod clip;
#[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
mod device;
#[cfg(any(test, all(feature = "sound", not(target_arch = "wasm32"))))]
mod mixer;
#[cfg(test)]
mod tests;
mod voices;

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use kumiki_services::{Audio, Playback, SoundId, Voice};

use self::clip::Clip;
use self::voices::Voices;
use crate::error::Cause;

/// Plays one clip in each of a fixed number of slots, with a gain for each side.
trait Output {
    fn load(&mut self, _sound: SoundId, _frames: &[[i16; 2]], _rate: u32) {}
    /// Takes the slot over from whatever is in it.
    fn start(&mut self, slot: usize, id: SoundId, clip: &Arc<Clip>, gains: [f32; 2], looping: bool);
    fn set_gains(&mut self, slot: usize, gains: [f32; 2]);
    fn stop(&mut self, slot: usize);
    /// May stay true for a moment after `stop`, while the sound fades.
    fn is_sounding(&self, slot: usize) -> bool;
}

/// The output of a speaker with no voices, which is never asked to play.
struct Silence;

impl Output for Silence {
    fn start(&mut self, _: usize, _: SoundId, _: &Arc<Clip>, _: [f32; 2], _: bool) {}
    fn set_gains(&mut self, _: usize, _: [f32; 2]) {}
    fn stop(&mut self, _: usize) {}
    fn is_sounding(&self, _: usize) -> bool {
        false
    }
}

/// The [`Audio`] of the sound device.
///
/// At the [voice limit](crate::Config::voices) a new sound cuts off the oldest one that does not
/// loop, so music is never stolen. If every voice loops, the new sound is refused.
///
/// With no device, it logs one warning through `tracing` and has no voices. Without the feature
/// `sound` it has none either.
///
/// A clone is another handle to the same speaker, with the same sounds, voices and master volume,
/// and costs no allocation. So a game's mediator can own one while the loop lends its own:
///
/// ```
/// use kumiki_macroquad::Setup;
/// use kumiki_services::Audio;
///
/// fn audio_for_the_mediator(setup: &Setup<'_>) -> Box<dyn Audio> {
///     Box::new(setup.audio.clone())
/// }
/// ```
#[derive(Clone)]
pub struct Speaker {
    /// Borrowed only inside a method, and no method calls the game, so borrows never overlap.
    voices: Rc<RefCell<Voices>>,
    /// Kept only to be dropped with the last handle, which closes it.
    _device: Option<Rc<dyn Any>>,
}

/// How busy a [`Speaker`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpeakerStats {
    /// The voices that are playing.
    pub live: usize,
    /// The voice limit, or 0 with no device.
    pub capacity: usize,
    /// Sounds that were cut off to make room for another.
    pub stolen: u64,
    /// Sounds that did not start, because they were never loaded or there was no voice for them.
    pub refused: u64,
}

impl Speaker {
    fn new(output: impl Output + 'static, voices: usize) -> Self {
        Self {
            voices: Rc::new(RefCell::new(Voices::new(output, voices))),
            _device: None,
        }
    }

    pub(crate) fn open(voices: usize) -> Self {
        if voices > 0 {
            #[cfg(all(feature = "sound", target_arch = "wasm32"))]
            return Self::new(browser::Browser, voices);
            #[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
            {
                let mixer = mixer::Mixer::new(voices);
                match device::open(mixer.clone()) {
                    Ok(device) => {
                        return Self {
                            _device: Some(Rc::new(device)),
                            ..Self::new(mixer, voices)
                        };
                    }
                    Err(error) => tracing::warn!("no sound device, so playing in silence: {error}"),
                }
            }
        }
        Self::new(Silence, 0)
    }

    pub(crate) fn load(&mut self, sound: SoundId, wav: &[u8]) -> Result<(), Cause> {
        self.voices.borrow_mut().load(sound, wav)
    }

    /// How busy the speaker is.
    pub fn stats(&self) -> SpeakerStats {
        self.voices.borrow().stats()
    }
}

impl Audio for Speaker {
    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        self.voices.borrow_mut().play_with(sound, playback)
    }

    fn stop(&mut self, voice: Voice) {
        self.voices.borrow_mut().stop(voice);
    }

    fn stop_all(&mut self) {
        self.voices.borrow_mut().stop_all();
    }

    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.voices.borrow_mut().set_volume(voice, volume);
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.voices.borrow_mut().set_pan(voice, pan);
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.voices.borrow().is_playing(voice)
    }

    fn master_volume(&self) -> f32 {
        self.voices.borrow().master_volume()
    }

    fn set_master_volume(&mut self, volume: f32) {
        self.voices.borrow_mut().set_master_volume(volume);
    }
}

impl fmt::Debug for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Speaker")
            .field("master_volume", &self.master_volume())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
