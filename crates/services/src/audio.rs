//! Sound effects and music.

mod doubles;

use std::error::Error;
use std::fmt;

pub use doubles::{NullAudio, Played, RecordingAudio};

/// Names a sound. The game chooses the numbers, and [loads](Audio::load) a file under each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub u32);

/// One playing of a sound.
///
/// Once the sound has ended or been stopped, its voice is stale: using it does nothing, and it never comes to mean a
/// later sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Voice(u64);

impl Voice {
    /// Makes a voice. For implementers of [`Audio`], who choose what the bits mean.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The bits given to [`Voice::from_bits`].
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// A group of sounds with a volume of its own. A sound is [loaded](Audio::load) onto one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// Everything that is not music.
    Effects,
    /// Music.
    Music,
}

/// How to play a sound.
///
/// ```
/// use kumiki_services::Playback;
///
/// const ENGINE: Playback = Playback::new().volume(0.4).pan(-0.5).looping();
/// assert!(ENGINE.looping);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// From 0 (silent) to 1 (as recorded).
    pub volume: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// Whether the sound repeats until it is stopped.
    pub looping: bool,
    /// The speed, from 0.125 to 8. At 2 the sound is an octave higher and half as long.
    pub pitch: f32,
    /// The seconds in which it rises from silence to its volume.
    pub fade_in: f32,
}

impl Playback {
    /// Once, at full volume, from the middle.
    pub const fn new() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            looping: false,
            pitch: 1.0,
            fade_in: 0.0,
        }
    }

    /// Sets the volume, clamped to `0..=1`. NaN counts as 0.
    #[must_use]
    pub const fn volume(mut self, volume: f32) -> Self {
        self.volume = clamp(volume, 0.0, 1.0);
        self
    }

    /// Sets the pan, clamped to `-1..=1`. NaN counts as 0.
    #[must_use]
    pub const fn pan(mut self, pan: f32) -> Self {
        self.pan = clamp(pan, -1.0, 1.0);
        self
    }

    /// Repeats the sound until it is stopped.
    #[must_use]
    pub const fn looping(mut self) -> Self {
        self.looping = true;
        self
    }

    /// Sets the pitch, clamped to `0.125..=8`. NaN counts as 1.
    #[must_use]
    pub const fn pitch(mut self, pitch: f32) -> Self {
        self.pitch = if pitch.is_nan() {
            1.0
        } else {
            pitch.clamp(0.125, 8.0)
        };
        self
    }

    /// Rises from silence over so many seconds, clamped to `0..=3600`. NaN counts as 0.
    #[must_use]
    pub const fn fade_in(mut self, seconds: f32) -> Self {
        self.fade_in = clamp(seconds, 0.0, 3600.0);
        self
    }

    /// Brings every field into its range. For implementers of [`Audio`], since a caller may set the fields directly.
    #[must_use]
    pub const fn clamped(self) -> Self {
        self.volume(self.volume)
            .pan(self.pan)
            .pitch(self.pitch)
            .fade_in(self.fade_in)
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self::new()
    }
}

/// Like [`f32::clamp`], but NaN becomes 0 and so spreads no further.
const fn clamp(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(low, high)
    }
}

/// Why a sound could not be [loaded](Audio::load).
#[derive(Debug)]
pub struct AudioError {
    /// The id that it was to have.
    pub id: SoundId,
    /// What is wrong with it, which is also part of this error's message.
    pub cause: Box<dyn Error + Send + Sync>,
}

impl fmt::Display for AudioError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load sound {}: {}", self.id.0, self.cause)
    }
}

impl Error for AudioError {}

/// Plays sounds.
///
/// Volumes, pans, pitches and the lengths of fades are clamped as in [`Playback`].
///
/// What comes back depends on the sound device and the wall clock. Rules that must replay exactly may keep a [`Voice`]
/// to stop it later, but must decide nothing else by it.
pub trait Audio {
    /// Makes the bytes of a file the sound called `id`, in place of any that was. This allocates.
    ///
    /// Loops and music that were playing the old sound start again with the new, on the same voices.
    ///
    /// # Errors
    /// If the file is damaged or of an unknown kind. The sound that had the id then stays.
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError>;

    /// Cuts off the voices of a sound and frees it, if there is one called `id`.
    fn unload(&mut self, id: SoundId);

    /// Plays a sound once, at full volume. See [`Audio::play_with`].
    fn play(&mut self, sound: SoundId) -> Option<Voice> {
        self.play_with(sound, Playback::new())
    }

    /// Starts a sound. Gives `None` if nothing started: the sound is unknown, every voice is busy, or it could
    /// never be heard.
    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice>;

    /// Stops one voice.
    fn stop(&mut self, voice: Voice);

    /// Stops every voice.
    fn stop_all(&mut self);

    /// Changes the volume of one voice.
    fn set_volume(&mut self, voice: Voice, volume: f32);

    /// Changes the pan of one voice.
    fn set_pan(&mut self, voice: Voice, pan: f32);

    /// Whether the voice has neither ended nor been stopped.
    fn is_playing(&self, voice: Voice) -> bool;

    /// The factor on every voice's volume. It starts at 1.
    fn master_volume(&self) -> f32;

    /// Changes the factor on every voice's volume, playing or yet to play.
    fn set_master_volume(&mut self, volume: f32);

    /// Changes the [pitch](Playback::pitch) of one voice.
    fn set_pitch(&mut self, voice: Voice, pitch: f32);

    /// Moves the volume of one voice evenly from where it is to `volume`.
    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32);

    /// Stops one voice, and lets its sound die away. The voice is stale at once.
    ///
    /// ```
    /// use kumiki_services::{Audio, Playback, SoundId, Voice};
    ///
    /// fn cross_fade(audio: &mut dyn Audio, old: Voice, new: SoundId) -> Option<Voice> {
    ///     audio.fade_out(old, 2.0);
    ///     audio.play_with(new, Playback::new().looping().fade_in(2.0))
    /// }
    /// ```
    fn fade_out(&mut self, voice: Voice, seconds: f32);

    /// The factor on the volume of the voices of one bus. It starts at 1.
    fn bus_volume(&self, bus: Bus) -> f32;

    /// Changes the factor on the volume of one bus's voices, playing or yet to play.
    fn set_bus_volume(&mut self, bus: Bus, volume: f32);

    /// Whether all sound is [paused](Audio::set_paused).
    fn is_paused(&self) -> bool;

    /// Holds every voice where it is, in silence, or lets them go on. A voice that starts meanwhile waits too.
    fn set_paused(&mut self, paused: bool);
}

/// A mediator that lends an [`Audio`].
#[diagnostic::on_unimplemented(
    note = "to play sounds, add `HasAudio` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasAudio {
    /// The audio service.
    fn audio(&mut self) -> &mut dyn Audio;
}

impl<T: Audio + ?Sized> Audio for Box<T> {
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError> {
        (**self).load(id, file, bus)
    }
    fn unload(&mut self, id: SoundId) {
        (**self).unload(id);
    }
    fn play(&mut self, sound: SoundId) -> Option<Voice> {
        (**self).play(sound)
    }
    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        (**self).play_with(sound, playback)
    }
    fn stop(&mut self, voice: Voice) {
        (**self).stop(voice);
    }
    fn stop_all(&mut self) {
        (**self).stop_all();
    }
    fn set_volume(&mut self, voice: Voice, volume: f32) {
        (**self).set_volume(voice, volume);
    }
    fn set_pan(&mut self, voice: Voice, pan: f32) {
        (**self).set_pan(voice, pan);
    }
    fn is_playing(&self, voice: Voice) -> bool {
        (**self).is_playing(voice)
    }
    fn master_volume(&self) -> f32 {
        (**self).master_volume()
    }
    fn set_master_volume(&mut self, volume: f32) {
        (**self).set_master_volume(volume);
    }
    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        (**self).set_pitch(voice, pitch);
    }
    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        (**self).fade(voice, volume, seconds);
    }
    fn fade_out(&mut self, voice: Voice, seconds: f32) {
        (**self).fade_out(voice, seconds);
    }
    fn bus_volume(&self, bus: Bus) -> f32 {
        (**self).bus_volume(bus)
    }
    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        (**self).set_bus_volume(bus, volume);
    }
    fn is_paused(&self) -> bool {
        (**self).is_paused()
    }
    fn set_paused(&mut self, paused: bool) {
        (**self).set_paused(paused);
    }
}
