//! Stand-ins for a sound device.

use super::{Audio, AudioError, Bus, Playback, SoundId, Voice};

/// An [`Audio`] on which nothing ever starts. It allocates nothing.
#[derive(Debug, Clone)]
pub struct NullAudio {
    master_volume: f32,
    bus_volumes: [f32; 2],
    paused: bool,
}

impl NullAudio {
    /// Silence.
    pub const fn new() -> Self {
        Self {
            master_volume: 1.0,
            bus_volumes: [1.0; 2],
            paused: false,
        }
    }
}

impl Default for NullAudio {
    fn default() -> Self {
        Self::new()
    }
}

impl Audio for NullAudio {
    fn load(&mut self, _: SoundId, _: &[u8], _: Bus) -> Result<(), AudioError> {
        Ok(())
    }
    fn unload(&mut self, _: SoundId) {}
    fn play_with(&mut self, _: SoundId, _: Playback) -> Option<Voice> {
        None
    }
    fn stop(&mut self, _: Voice) {}
    fn stop_all(&mut self) {}
    fn set_volume(&mut self, _: Voice, _: f32) {}
    fn set_pan(&mut self, _: Voice, _: f32) {}
    fn set_pitch(&mut self, _: Voice, _: f32) {}
    fn fade(&mut self, _: Voice, _: f32, _: f32) {}
    fn fade_out(&mut self, _: Voice, _: f32) {}
    fn is_playing(&self, _: Voice) -> bool {
        false
    }
    fn master_volume(&self) -> f32 {
        self.master_volume
    }
    fn set_master_volume(&mut self, volume: f32) {
        self.master_volume = Playback::new().volume(volume).volume;
    }
    fn bus_volume(&self, bus: Bus) -> f32 {
        self.bus_volumes[bus as usize]
    }
    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.bus_volumes[bus as usize] = Playback::new().volume(volume).volume;
    }
    fn is_paused(&self) -> bool {
        self.paused
    }
    fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }
}

/// A sound that a [`RecordingAudio`] was asked to play.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// Which sound.
    pub sound: SoundId,
    /// The voice that it was given.
    pub voice: Voice,
    /// Its settings, with any later changes of volume, pan and pitch.
    pub playback: Playback,
    /// Whether it has been stopped.
    pub stopped: bool,
}

/// An [`Audio`] that keeps a list of what was played. It has no clock, so a voice plays until it is stopped,
/// and a fade is over at once.
///
/// ```
/// use kumiki_services::{Audio, RecordingAudio, SoundId};
///
/// const SHOT: SoundId = SoundId(0);
/// let mut audio = RecordingAudio::new();
/// audio.play(SHOT);
/// assert_eq!(audio.count(SHOT), 1);
/// ```
#[derive(Debug, Clone, Default)]
pub struct RecordingAudio {
    played: Vec<Played>,
    /// How many sounds have been cleared away. Voices count on from here, so that none is used twice.
    forgotten: u64,
    mixer: NullAudio,
}

impl RecordingAudio {
    /// An empty record.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every sound so far, oldest first.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// How many times this sound was started.
    #[inline]
    pub fn count(&self, sound: SoundId) -> usize {
        self.played
            .iter()
            .filter(|played| played.sound == sound)
            .count()
    }

    /// Ends every sound and forgets it.
    #[inline]
    pub fn clear(&mut self) {
        self.forgotten += self.played.len() as u64;
        self.played.clear();
    }

    /// Where the voice is in the record, while it plays.
    #[inline]
    fn find(&self, voice: Voice) -> Option<usize> {
        let index = usize::try_from(voice.to_bits().checked_sub(self.forgotten)?).ok()?;
        (!self.played.get(index)?.stopped).then_some(index)
    }

    fn change(&mut self, voice: Voice, change: impl FnOnce(&mut Played)) {
        if let Some(index) = self.find(voice) {
            change(&mut self.played[index]);
        }
    }
}

impl Audio for RecordingAudio {
    /// Accepts every file, and keeps none.
    fn load(&mut self, _: SoundId, _: &[u8], _: Bus) -> Result<(), AudioError> {
        Ok(())
    }

    #[inline]
    fn unload(&mut self, id: SoundId) {
        for played in &mut self.played {
            played.stopped |= played.sound == id;
        }
    }

    #[inline]
    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let voice = Voice::from_bits(self.forgotten + self.played.len() as u64);
        let playback = playback.clamped();
        self.played.push(Played {
            sound,
            voice,
            playback,
            stopped: false,
        });
        Some(voice)
    }

    fn stop(&mut self, voice: Voice) {
        self.change(voice, |played| played.stopped = true);
    }

    #[inline]
    fn stop_all(&mut self) {
        for played in &mut self.played {
            played.stopped = true;
        }
    }

    #[inline]
    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.change(voice, |played| {
            played.playback = played.playback.volume(volume)
        });
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.change(voice, |played| played.playback = played.playback.pan(pan));
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.find(voice).is_some()
    }

    fn master_volume(&self) -> f32 {
        self.mixer.master_volume()
    }

    fn set_master_volume(&mut self, volume: f32) {
        self.mixer.set_master_volume(volume);
    }

    #[inline]
    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, |played| {
            played.playback = played.playback.pitch(pitch)
        });
    }

    fn fade(&mut self, voice: Voice, volume: f32, _: f32) {
        self.set_volume(voice, volume);
    }

    fn fade_out(&mut self, voice: Voice, _: f32) {
        self.stop(voice);
    }

    fn bus_volume(&self, bus: Bus) -> f32 {
        self.mixer.bus_volume(bus)
    }

    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.mixer.set_bus_volume(bus, volume);
    }

    fn is_paused(&self) -> bool {
        self.mixer.is_paused()
    }

    fn set_paused(&mut self, paused: bool) {
        self.mixer.set_paused(paused);
    }
}
