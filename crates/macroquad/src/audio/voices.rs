//! Which voice plays what, and how loud. An [`Output`] makes the noise.

use std::collections::BTreeMap;

use kumiki_services::{Audio, AudioError, Bus, NullAudio, Playback, SoundId, Voice};

use super::output::{Output, SoundStatus};
use super::sound::Sound;
use crate::error::Cause;

/// How busy a [`Speaker`](crate::Speaker) is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpeakerStats {
    /// The voices that are playing.
    pub live: usize,
    /// The voice limit, or 0 with no device.
    pub capacity: usize,
    /// Sounds that were cut off to make room for another.
    pub stolen: u64,
    /// Sounds that did not start, because they were not loaded or there was no voice for them.
    pub refused: u64,
}

pub(super) struct Voices {
    output: Box<dyn Output>,
    sounds: BTreeMap<SoundId, Bus>,
    /// What was last started in each slot. It may have ended since.
    slots: Vec<Option<Playing>>,
    /// Keeps the master volume, those of the buses, and the pause.
    settings: NullAudio,
    /// Whether the loop has paused the sound, whatever the game says.
    held: bool,
    started: u64,
    stolen: u64,
    refused: u64,
}

#[derive(Clone, Copy)]
struct Playing {
    voice: Voice,
    sound: SoundId,
    bus: Bus,
    /// With the latest volume, pan and pitch.
    playback: Playback,
    /// The voice is stale, though its sound may still be fading.
    stopped: bool,
}

impl Playing {
    /// A sound that would be missed for long if it were cut off or never started.
    fn lasts(self) -> bool {
        self.playback.looping || self.bus == Bus::Music
    }

    /// Panning turns the far side down and leaves the near one, so the middle is as recorded.
    fn gains(self, settings: &NullAudio) -> [f32; 2] {
        let (pan, volume) = (
            self.playback.pan,
            settings.master_volume() * settings.bus_volume(self.bus),
        );
        [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume)
    }
}

impl Voices {
    pub(super) fn new(output: impl Output + 'static, voices: usize) -> Self {
        Self {
            output: Box::new(output),
            sounds: BTreeMap::new(),
            slots: vec![None; voices],
            settings: NullAudio::new(),
            held: false,
            started: 0,
            stolen: 0,
            refused: 0,
        }
    }

    fn replace(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), Cause> {
        let sound = Sound::from_file(file)?;
        tracing::debug!("sound {} is {sound}", id.0);
        let goes_on = |playing: Playing| playing.sound == id && playing.lasts();
        let slots = (0..self.slots.len()).filter(|&slot| self.is_live(slot));
        let lasting: Vec<_> = slots
            .filter(|&slot| self.slots[slot].is_some_and(goes_on))
            .collect();
        self.output.load(id, sound, bus)?;
        self.sounds.insert(id, bus);
        for slot in lasting {
            if let Some(playing) = &mut self.slots[slot] {
                playing.bus = bus;
                let (playback, gains) =
                    (playing.playback.fade_in(0.0), playing.gains(&self.settings));
                self.output.start(slot, id, playback, gains);
            }
        }
        Ok(())
    }

    pub(super) fn hold(&mut self, held: bool) {
        if std::mem::replace(&mut self.held, held) != held {
            self.output.set_paused(held || self.is_paused());
        }
    }

    pub(super) fn status(&self, id: SoundId) -> SoundStatus {
        self.sounds
            .get(&id)
            .map_or(SoundStatus::Missing, |_| self.output.status(id))
    }

    pub(super) fn stats(&self) -> SpeakerStats {
        let slots = 0..self.slots.len();
        SpeakerStats {
            capacity: if self.output.is_connected() {
                slots.len()
            } else {
                0
            },
            live: slots.filter(|&slot| self.is_live(slot)).count(),
            stolen: self.stolen,
            refused: self.refused,
        }
    }

    fn is_live(&self, slot: usize) -> bool {
        self.slots[slot].is_some_and(|playing| !playing.stopped) && self.output.is_sounding(slot)
    }

    fn slot_of(&self, voice: Voice) -> Option<usize> {
        let is_it = |slot: &Option<Playing>| {
            slot.is_some_and(|playing| playing.voice == voice && !playing.stopped)
        };
        self.slots.iter().position(is_it)
    }

    /// A silent slot; else one that is fading out; else the oldest effect that does not loop.
    fn spare_slot(&self) -> Option<usize> {
        let mut slots = 0..self.slots.len();
        let rank = |slot: usize| match self.slots[slot]? {
            playing if playing.stopped => Some((0, slot)),
            playing if playing.lasts() => None,
            playing => Some((playing.voice.to_bits(), slot)),
        };
        let least_missed = slots.clone().filter_map(rank).min();
        let silent = slots.find(|&slot| !self.output.is_sounding(slot));
        silent.or(least_missed.map(|(_, slot)| slot))
    }

    fn start(&mut self, id: SoundId, playback: Playback) -> Option<Voice> {
        let voice = Voice::from_bits(self.started + 1);
        let playing = Playing {
            voice,
            sound: id,
            bus: *self.sounds.get(&id)?,
            playback,
            stopped: false,
        };
        let may_be_heard = self.output.is_connected() || playing.lasts();
        if !may_be_heard || self.output.status(id) == SoundStatus::Failed {
            return None;
        }
        let slot = self.spare_slot()?;
        self.stolen += u64::from(self.is_live(slot));
        self.started += 1;
        self.slots[slot] = Some(playing);
        self.output
            .start(slot, id, playback, playing.gains(&self.settings));
        Some(voice)
    }

    /// Changes how a voice is played, and gives its slot and the result.
    fn change(
        &mut self,
        voice: Voice,
        change: impl FnOnce(Playback) -> Playback,
    ) -> Option<(usize, Playback)> {
        let slot = self.slot_of(voice)?;
        let playing = self.slots[slot].as_mut()?;
        playing.playback = change(playing.playback);
        Some((slot, playing.playback))
    }

    fn stop_slot(&mut self, slot: usize, seconds: f32) {
        if let Some(playing) = &mut self.slots[slot] {
            playing.stopped = true;
            self.output.stop(slot, seconds);
        }
    }

    fn update_gains(&mut self, slots: std::ops::Range<usize>) {
        for slot in slots {
            if let Some(playing) = self.slots[slot] {
                self.output.set_gains(slot, playing.gains(&self.settings));
            }
        }
    }
}

impl Audio for Voices {
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError> {
        self.replace(id, file, bus)
            .map_err(|cause| AudioError { id, cause })
    }

    fn unload(&mut self, id: SoundId) {
        if self.sounds.remove(&id).is_some() {
            self.output.unload(id);
        }
    }

    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let voice = self.start(sound, playback.clamped());
        self.refused += u64::from(voice.is_none());
        voice
    }

    fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    fn fade_out(&mut self, voice: Voice, seconds: f32) {
        if let Some(slot) = self.slot_of(voice) {
            self.stop_slot(slot, Playback::new().fade_in(seconds).fade_in);
        }
    }

    fn stop_all(&mut self) {
        (0..self.slots.len()).for_each(|slot| self.stop_slot(slot, 0.0));
    }

    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.fade(voice, volume, 0.0);
    }

    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        if let Some((slot, to)) = self.change(voice, |old| old.volume(volume).fade_in(seconds)) {
            self.output.fade(slot, to.volume, to.fade_in);
        }
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        if let Some((slot, _)) = self.change(voice, |old| old.pan(pan)) {
            self.update_gains(slot..slot + 1);
        }
    }

    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        if let Some((slot, to)) = self.change(voice, |old| old.pitch(pitch)) {
            self.output.set_pitch(slot, to.pitch);
        }
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.slot_of(voice)
            .is_some_and(|slot| self.output.is_sounding(slot))
    }

    fn master_volume(&self) -> f32 {
        self.settings.master_volume()
    }

    fn set_master_volume(&mut self, volume: f32) {
        self.settings.set_master_volume(volume);
        self.update_gains(0..self.slots.len());
    }

    fn bus_volume(&self, bus: Bus) -> f32 {
        self.settings.bus_volume(bus)
    }

    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.settings.set_bus_volume(bus, volume);
        self.update_gains(0..self.slots.len());
    }

    fn is_paused(&self) -> bool {
        self.settings.is_paused()
    }

    fn set_paused(&mut self, paused: bool) {
        if paused != self.is_paused() {
            self.settings.set_paused(paused);
            self.output.set_paused(paused || self.held);
        }
    }
}
