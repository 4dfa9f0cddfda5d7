//! The [`Audio`]: a shared handle to the voices, and the output that they sound through.

#[cfg(all(feature = "sound", target_arch = "wasm32"))]
mod browser;
mod clip;
#[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
mod desktop;
mod ogg;
mod output;
mod repeat;
mod sound;
#[cfg(all(test, feature = "sound"))]
mod tests;
mod voices;
mod wav;

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use kumiki_services::{Audio, AudioError, Bus, Playback, SoundId, Voice};

use self::output::Output;
pub use self::output::SoundStatus;
pub use self::voices::SpeakerStats;
use self::voices::Voices;
use crate::Error;

/// The [`Audio`] of the sound device.
///
/// At the [voice limit](crate::Config::voices) a new sound cuts off the oldest effect that does not
/// loop, so music is never stolen. If there is none, the new sound is refused.
///
/// With no device, or when the device goes, it logs one warning through `tracing` and looks for
/// another every second. Meanwhile effects are refused, while music and loops play on unheard.
/// Without the feature `sound`, or in a browser with no Web Audio, it has no voices.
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

impl Speaker {
    fn new(output: impl Output + 'static, voices: usize) -> Self {
        Self {
            voices: Rc::new(RefCell::new(Voices::new(output, voices))),
            _device: None,
        }
    }

    #[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
    pub(crate) fn open(voices: usize) -> Self {
        let mixer = desktop::Mixer::new(voices);
        Self {
            _device: (voices > 0).then(|| Rc::new(desktop::Device::open(mixer.clone())) as _),
            ..Self::new(mixer, voices)
        }
    }

    #[cfg(not(all(feature = "sound", not(target_arch = "wasm32"))))]
    pub(crate) fn open(_voices: usize) -> Self {
        #[cfg(feature = "sound")]
        if _voices > 0 && crate::web::kumiki_audio_open() != 0 {
            return Self::new(browser::Browser, _voices);
        }
        Self::new(output::Silence, 0)
    }

    /// Makes the bytes of a file the effect called `id`, on [`Bus::Effects`]. It is decoded whole.
    ///
    /// The file is WAV, MP3, FLAC or, with the feature `vorbis`, Ogg Vorbis. A sound may be loaded
    /// or [replaced](Audio::load) at any time, though loading allocates.
    ///
    /// # Errors
    /// [`Error::Sound`] if the file is damaged or of another kind. The file is
    /// checked even when there is no device to play it. A browser decodes all but WAV later, and
    /// [`status`](Self::status) tells how that went.
    pub fn load_sound(&mut self, id: SoundId, file: &[u8]) -> Result<(), Error> {
        Ok(self.load(id, file, Bus::Effects)?)
    }

    /// Makes the bytes of a file the music called `id`, on [`Bus::Music`].
    ///
    /// A compressed file stays compressed, and is decoded as it plays. It plays on two voices at
    /// most, which is enough to fade into itself; a third cuts one of them off. A browser can loop
    /// without a gap only what is decoded whole, so there the latest two pieces are kept decoded.
    ///
    /// ```
    /// use kumiki_macroquad::{Error, Speaker};
    /// use kumiki_services::{Audio, AudioError, Bus, Playback, SoundId};
    ///
    /// const THEME: SoundId = SoundId(0);
    ///
    /// fn start_music(audio: &mut Speaker, ogg: &[u8]) -> Result<(), Error> {
    ///     audio.load_music(THEME, ogg)?;
    ///     audio.set_bus_volume(Bus::Music, 0.6);
    ///     audio.play_with(THEME, Playback::new().looping().fade_in(1.5));
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// As for [`load_sound`](Self::load_sound).
    pub fn load_music(&mut self, id: SoundId, file: &[u8]) -> Result<(), Error> {
        Ok(self.load(id, file, Bus::Music)?)
    }

    /// Pauses apart from the game's own pause, which is left as it is.
    pub(crate) fn hold(&mut self, held: bool) {
        self.voices.borrow_mut().hold(held);
    }

    /// Cuts off the voices of a sound, and frees its memory and its id.
    pub fn unload(&mut self, id: SoundId) {
        self.voices.borrow_mut().unload(id);
    }

    /// Whether a sound can be played. On the desktop, one that has loaded is ready at once.
    pub fn status(&self, id: SoundId) -> SoundStatus {
        self.voices.borrow().status(id)
    }

    /// How busy the speaker is.
    pub fn stats(&self) -> SpeakerStats {
        self.voices.borrow().stats()
    }
}

impl Audio for Speaker {
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError> {
        self.voices.borrow_mut().load(id, file, bus)
    }

    fn unload(&mut self, id: SoundId) {
        Self::unload(self, id);
    }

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

    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.voices.borrow_mut().set_pitch(voice, pitch);
    }

    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.voices.borrow_mut().fade(voice, volume, seconds);
    }

    fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.voices.borrow_mut().fade_out(voice, seconds);
    }

    fn bus_volume(&self, bus: Bus) -> f32 {
        self.voices.borrow().bus_volume(bus)
    }

    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.voices.borrow_mut().set_bus_volume(bus, volume);
    }

    fn is_paused(&self) -> bool {
        self.voices.borrow().is_paused()
    }

    fn set_paused(&mut self, paused: bool) {
        self.voices.borrow_mut().set_paused(paused);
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
