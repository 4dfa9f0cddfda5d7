//! The browser's Web Audio, through `js/kumiki.js`.
//!
//! macroquad's own audio cannot serve: it has no pan, and stops a sound's voices only all together.

use kumiki_services::{Bus, Playback, SoundId};

use super::output::{Output, SoundStatus};
use super::sound::Sound;
use crate::error::Cause;
use crate::web;

pub(super) struct Browser;

impl Output for Browser {
    fn load(&mut self, id: SoundId, sound: Sound<'_>, bus: Bus) -> Result<(), Cause> {
        self.unload(id);
        match sound {
            Sound::Clip(clip) => {
                web::kumiki_audio_load(id.0, clip.frames.as_ptr(), clip.frames.len(), clip.rate)
            }
            Sound::Compressed(file) => {
                web::kumiki_audio_decode(id.0, file.as_ptr(), file.len(), bus == Bus::Music)
            }
        }
        Ok(())
    }

    fn unload(&mut self, id: SoundId) {
        web::kumiki_audio_unload(id.0);
    }

    fn status(&self, id: SoundId) -> SoundStatus {
        match web::kumiki_audio_status(id.0) {
            0 => SoundStatus::Loading,
            1 => SoundStatus::Ready,
            _ => SoundStatus::Failed,
        }
    }

    fn start(&mut self, slot: usize, id: SoundId, playback: Playback, [left, right]: [f32; 2]) {
        let Playback {
            volume,
            fade_in,
            pitch,
            looping,
            ..
        } = playback;
        web::kumiki_audio_start(slot, id.0, left, right, volume, fade_in, pitch, looping);
    }

    fn set_gains(&mut self, slot: usize, gains: [f32; 2]) {
        web::kumiki_audio_set_gains(slot, gains[0], gains[1]);
    }

    fn set_pitch(&mut self, slot: usize, pitch: f32) {
        web::kumiki_audio_set_pitch(slot, pitch);
    }

    fn fade(&mut self, slot: usize, volume: f32, seconds: f32) {
        web::kumiki_audio_fade(slot, volume, seconds);
    }

    fn stop(&mut self, slot: usize, seconds: f32) {
        web::kumiki_audio_stop(slot, seconds);
    }

    fn set_paused(&mut self, paused: bool) {
        web::kumiki_audio_set_paused(paused);
    }

    fn is_sounding(&self, slot: usize) -> bool {
        web::kumiki_audio_is_sounding(slot) != 0
    }
}
