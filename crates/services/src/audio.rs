//! Sound effects and music.

mod doubles;

pub use doubles::{NullAudio, Played, RecordingAudio};

/// Names a sound. The game chooses the numbers, and whoever sets up the [`Audio`] says what each one sounds like.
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
}

impl Playback {
    /// Once, at full volume, from the middle.
    pub const fn new() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            looping: false,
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

/// Plays sounds.
///
/// Volumes are clamped to `0..=1` and pans to `-1..=1`; NaN counts as 0.
///
/// What comes back depends on the sound device and the wall clock. Rules that must replay exactly may keep a [`Voice`]
/// to stop it later, but must decide nothing else by it.
pub trait Audio {
    /// Plays a sound once, at full volume. See [`Audio::play_with`].
    fn play(&mut self, sound: SoundId) -> Option<Voice> {
        self.play_with(sound, Playback::new())
    }

    /// Starts a sound. Gives `None` if nothing started: the sound is unknown, every voice is busy, or there is no device.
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
}
