//! Which voice plays what, and how loud. An [`Output`] makes the noise.

use std::sync::Arc;

use kumiki_services::{Audio, Playback, SoundId, Voice};

use super::{Clip, Output, SpeakerStats};
use crate::error::Cause;
use crate::library::Library;

pub(super) struct Voices {
    output: Box<dyn Output>,
    clips: Library<Arc<Clip>>,
    /// What was last started in each slot, unless it was stopped. It may have ended since.
    slots: Vec<Option<Playing>>,
    started: u64,
    master: f32,
    stolen: u64,
    refused: u64,
}

#[derive(Clone, Copy)]
struct Playing {
    voice: Voice,
    playback: Playback,
}

/// Panning turns the far side down and leaves the near one, so the middle is as recorded.
fn gains(playback: Playback, master: f32) -> [f32; 2] {
    [1.0 - playback.pan, 1.0 + playback.pan].map(|side| side.min(1.0) * playback.volume * master)
}

impl Voices {
    pub(super) fn new(output: impl Output + 'static, voices: usize) -> Self {
        Self {
            output: Box::new(output),
            clips: Library::default(),
            slots: vec![None; voices],
            started: 0,
            master: 1.0,
            stolen: 0,
            refused: 0,
        }
    }

    pub(super) fn load(&mut self, sound: SoundId, wav: &[u8]) -> Result<(), Cause> {
        let clip = self.clips.insert(sound.0, Arc::new(Clip::from_wav(wav)?))?;
        self.output.load(sound, &clip.frames, clip.rate);
        Ok(())
    }

    pub(super) fn stats(&self) -> SpeakerStats {
        let slots = 0..self.slots.len();
        SpeakerStats {
            capacity: slots.len(),
            live: slots.filter_map(|slot| self.playing(slot)).count(),
            stolen: self.stolen,
            refused: self.refused,
        }
    }

    fn playing(&self, slot: usize) -> Option<Playing> {
        self.slots[slot].filter(|_| self.output.is_sounding(slot))
    }

    fn slot_of(&self, voice: Voice) -> Option<usize> {
        let is_it = |slot: &Option<Playing>| slot.is_some_and(|playing| playing.voice == voice);
        self.slots.iter().position(is_it)
    }

    /// A silent slot; else one that is fading out; else the oldest that does not loop.
    fn spare_slot(&self) -> Option<usize> {
        let mut slots = 0..self.slots.len();
        let rank = |slot: usize| match self.slots[slot] {
            None => Some((0, slot)),
            Some(playing) if playing.playback.looping => None,
            Some(playing) => Some((playing.voice.to_bits(), slot)),
        };
        let least_missed = slots.clone().filter_map(rank).min();
        let silent = slots.find(|&slot| !self.output.is_sounding(slot));
        silent.or(least_missed.map(|(_, slot)| slot))
    }

    fn adjust(&mut self, slot: usize, change: impl FnOnce(Playback) -> Playback) {
        if let Some(playing) = &mut self.slots[slot] {
            playing.playback = change(playing.playback);
            self.output
                .set_gains(slot, gains(playing.playback, self.master));
        }
    }
}

impl Audio for Voices {
    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let (Some(clip), Some(slot)) = (self.clips.get(sound.0), self.spare_slot()) else {
            self.refused += 1;
            return None;
        };
        // The fields are public, so they may not have been through the methods that clamp them.
        let playback = playback.volume(playback.volume).pan(playback.pan);
        self.stolen += u64::from(self.playing(slot).is_some());
        self.started += 1;
        let voice = Voice::from_bits(self.started);
        self.slots[slot] = Some(Playing { voice, playback });
        let gains = gains(playback, self.master);
        self.output
            .start(slot, sound, clip, gains, playback.looping);
        Some(voice)
    }

    fn stop(&mut self, voice: Voice) {
        if let Some(slot) = self.slot_of(voice) {
            self.slots[slot] = None;
            self.output.stop(slot);
        }
    }

    fn stop_all(&mut self) {
        for (slot, playing) in self.slots.iter_mut().enumerate() {
            if playing.take().is_some() {
                self.output.stop(slot);
            }
        }
    }

    fn set_volume(&mut self, voice: Voice, volume: f32) {
        if let Some(slot) = self.slot_of(voice) {
            self.adjust(slot, |playback| playback.volume(volume));
        }
    }

    fn set_pan(&mut self, voice: Voice, pan: f32) {
        if let Some(slot) = self.slot_of(voice) {
            self.adjust(slot, |playback| playback.pan(pan));
        }
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.slot_of(voice)
            .is_some_and(|slot| self.output.is_sounding(slot))
    }

    fn master_volume(&self) -> f32 {
        self.master
    }

    fn set_master_volume(&mut self, volume: f32) {
        self.master = Playback::new().volume(volume).volume;
        for slot in 0..self.slots.len() {
            self.adjust(slot, |playback| playback);
        }
    }
}
