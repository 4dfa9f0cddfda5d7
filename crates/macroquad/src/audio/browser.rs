//! The browser's Web Audio, through `js/kumiki.js`.
//!
//! macroquad's own audio cannot serve: it has no pan, and stops a sound's voices only all together.

use kumiki_services::{Bus, Playback, SoundId};

use super::output::{Output, SoundStatus};
use super::sound::{Samples, Sound};
use crate::error::Cause;
use crate::web;

pub(super) struct Browser;

impl Output for Browser {
    fn load(&mut self, id: SoundId, sound: Sound, bus: Bus) -> Result<(), Cause> {
        self.unload(id);
        match sound.samples {
            Samples::Clip(clip) => {
                web::kumiki_audio_load(id.0, clip.frames.as_ptr(), clip.frames.len(), clip.rate)
            }
            Samples::Compressed(files) => {
                let parts = Vec::from_iter(
                    files
                        .iter()
                        .map(|file| [file.as_ptr().expose_provenance(), file.len()]),
                );
                web::kumiki_audio_decode(id.0, parts.as_ptr(), parts.len(), bus == Bus::Music);
            }
        }
        web::kumiki_audio_set_repeat(id.0, sound.repeat.start, sound.repeat.end);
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
