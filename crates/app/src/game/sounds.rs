//! Sounds as events, which leave a tick for the runner to play.

use kumiki_services::{Audio, AudioError, Bus, Playback, SoundId, Voice};

/// More sounds than this, all starting at once, cannot be told apart.
const MOST_EVENTS: usize = 32;
const MOST_LOOPS: usize = 8;

/// What a tick asks to be heard. It is the [`Audio`] of a game's mediator, and never allocates.
///
/// A sound starts at most once in a tick, since copies that start together add up and clip. A
/// [`Voice`] stands for its sound, so it is the same each time that the tick is run.
///
/// The loops are state: the runner plays exactly those that are listed here. So copy this into the
/// game's snapshot, and when a save is loaded, call [`stop_all`](Audio::stop_all) and start those that
/// it needs. A tick may start 32 sounds, and 8 loops can run.
///
/// ```
/// use kumiki_app::Sounds;
/// use kumiki_services::{Audio, AudioError, SoundId};
///
/// let mut sounds = Sounds::new();
/// sounds.play(SoundId(3));
/// sounds.play(SoundId(3));
/// assert_eq!(sounds.started().count(), 1);
///
/// sounds.next_tick();
/// assert_eq!(sounds.started().count(), 0);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sounds {
    started: List<MOST_EVENTS>,
    loops: List<MOST_LOOPS>,
    /// The sounds that this tick cut short.
    stopped: List<MOST_LOOPS>,
}

impl Sounds {
    /// Silence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the last tick's events. Call it at the start of every tick.
    pub fn next_tick(&mut self) {
        self.started.len = 0;
        self.stopped.len = 0;
    }

    /// The sounds that the latest tick started, apart from loops.
    pub fn started(&self) -> impl Iterator<Item = (SoundId, Playback)> {
        self.started.as_slice().iter().copied()
    }

    /// The loops that are running.
    pub fn loops(&self) -> impl Iterator<Item = (SoundId, Playback)> {
        self.loops.as_slice().iter().copied()
    }

    /// The voice that playing `sound` gives, by which a later tick can stop or change it.
    pub fn voice(sound: SoundId) -> Voice {
        Voice::from_bits(sound.0.into())
    }

    pub(crate) fn stopped(&self) -> impl Iterator<Item = SoundId> {
        self.stopped.as_slice().iter().map(|(sound, _)| *sound)
    }

    fn change(&mut self, voice: Voice, change: impl FnOnce(Playback) -> Playback) {
        let sound = sound_of(voice);
        if let Some(playback) = self.loops.get_mut(sound).or(self.started.get_mut(sound)) {
            *playback = change(*playback);
        }
    }
}

fn sound_of(voice: Voice) -> SoundId {
    SoundId(voice.to_bits() as u32)
}

impl Audio for Sounds {
    /// Always refuses: the runner loads sounds, by their names.
    fn load(&mut self, id: SoundId, _: &[u8], _: Bus) -> Result<(), AudioError> {
        let cause = "a tick cannot load a sound; put the file among the game's assets".into();
        Err(AudioError { id, cause })
    }

    /// Only stops it.
    fn unload(&mut self, id: SoundId) {
        self.stop(Self::voice(id));
    }

    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let playback = playback.clamped();
        let listed = match playback.looping {
            true => self.loops.add(sound, playback),
            false => self.started.add(sound, playback),
        };
        listed.then_some(Self::voice(sound))
    }

    fn stop(&mut self, voice: Voice) {
        let sound = sound_of(voice);
        self.started.remove(sound);
        if !self.loops.remove(sound) {
            self.stopped.add(sound, Playback::new());
        }
    }

    fn stop_all(&mut self) {
        *self = Self::new();
    }

    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.change(voice, |playback| playback.volume(volume));
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.change(voice, |playback| playback.pan(pan));
    }

    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, |playback| playback.pitch(pitch));
    }

    /// Goes to the volume at once. To fade, change it a little in each tick.
    fn fade(&mut self, voice: Voice, volume: f32, _: f32) {
        self.set_volume(voice, volume);
    }

    fn fade_out(&mut self, voice: Voice, _: f32) {
        self.stop(voice);
    }

    /// Whether it is a loop, or started in this tick. A tick cannot know how long a sound lasts.
    fn is_playing(&self, voice: Voice) -> bool {
        let mut playing = self.loops().chain(self.started());
        playing.any(|(sound, _)| sound == sound_of(voice))
    }

    fn master_volume(&self) -> f32 {
        1.0
    }

    /// Does nothing: the player sets the volume, in the options.
    fn set_master_volume(&mut self, _: f32) {}

    fn bus_volume(&self, _: Bus) -> f32 {
        1.0
    }

    /// Does nothing: the player sets the volume, in the options.
    fn set_bus_volume(&mut self, _: Bus, _: f32) {}

    fn is_paused(&self) -> bool {
        false
    }

    /// Does nothing: the runner pauses the sound with the game.
    fn set_paused(&mut self, _: bool) {}
}

/// Up to `N` different sounds.
#[derive(Debug, Clone)]
struct List<const N: usize> {
    items: [(SoundId, Playback); N],
    len: usize,
}

impl<const N: usize> List<N> {
    fn as_slice(&self) -> &[(SoundId, Playback)] {
        &self.items[..self.len]
    }

    fn position(&self, sound: SoundId) -> Option<usize> {
        self.as_slice().iter().position(|item| item.0 == sound)
    }

    fn get_mut(&mut self, sound: SoundId) -> Option<&mut Playback> {
        Some(&mut self.items[self.position(sound)?].1)
    }

    /// Whether the sound is in the list now.
    fn add(&mut self, sound: SoundId, playback: Playback) -> bool {
        if self.len < N && self.position(sound).is_none() {
            self.items[self.len] = (sound, playback);
            self.len += 1;
        }
        self.position(sound).is_some()
    }

    /// Whether the sound was in the list.
    fn remove(&mut self, sound: SoundId) -> bool {
        let Some(position) = self.position(sound) else {
            return false;
        };
        self.items.copy_within(position + 1..self.len, position);
        self.len -= 1;
        true
    }
}

impl<const N: usize> Default for List<N> {
    fn default() -> Self {
        Self {
            items: [(SoundId(0), Playback::new()); N],
            len: 0,
        }
    }
}

impl<const N: usize> PartialEq for List<N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}
