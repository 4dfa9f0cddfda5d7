//! An Audio that wraps another.

use kumiki_services::{Audio, AudioError, Bus, Playback, SoundId, Voice};

use crate::media::Sound;

/// Starts each sound at most once a tick: copies that start together add up, and clip.
pub(crate) struct OnceATick {
    inner: Box<dyn Audio>,
    started: [bool; Sound::ALL.len()],
}

impl OnceATick {
    pub(crate) fn new(inner: Box<dyn Audio>) -> Self {
        Self {
            inner,
            started: [false; Sound::ALL.len()],
        }
    }

    pub(crate) fn next_tick(&mut self, silent: bool) {
        self.started.fill(silent);
    }
}

impl Audio for OnceATick {
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError> {
        self.inner.load(id, file, bus)
    }

    fn unload(&mut self, id: SoundId) {
        self.inner.unload(id);
    }

    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let started = self.started.get_mut(sound.0 as usize)?;
        if std::mem::replace(started, true) {
            return None;
        }
        self.inner.play_with(sound, playback)
    }

    fn stop(&mut self, voice: Voice) {
        self.inner.stop(voice);
    }

    fn stop_all(&mut self) {
        self.inner.stop_all();
    }

    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.inner.set_volume(voice, volume);
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.inner.set_pan(voice, pan);
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.inner.is_playing(voice)
    }

    fn master_volume(&self) -> f32 {
        self.inner.master_volume()
    }

    fn set_master_volume(&mut self, volume: f32) {
        self.inner.set_master_volume(volume);
    }

    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.inner.set_pitch(voice, pitch);
    }

    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.inner.fade(voice, volume, seconds);
    }

    fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.inner.fade_out(voice, seconds);
    }

    fn bus_volume(&self, bus: Bus) -> f32 {
        self.inner.bus_volume(bus)
    }

    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.inner.set_bus_volume(bus, volume);
    }

    fn is_paused(&self) -> bool {
        self.inner.is_paused()
    }

    fn set_paused(&mut self, paused: bool) {
        self.inner.set_paused(paused);
    }
}
