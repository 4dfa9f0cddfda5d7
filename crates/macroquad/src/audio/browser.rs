//! The browser's Web Audio, through `js/kumiki.js`.
//!
//! macroquad's own audio cannot serve: it has no pan, and stops a sound's voices only all together.

use std::sync::Arc;

use kumiki_services::SoundId;

use super::{Clip, Output};
use crate::web;

pub(super) struct Browser;

impl Output for Browser {
    fn load(&mut self, sound: SoundId, frames: &[[i16; 2]], rate: u32) {
        web::kumiki_audio_load(sound.0, frames.as_ptr(), frames.len(), rate);
    }

    fn start(&mut self, slot: usize, id: SoundId, _: &Arc<Clip>, gains: [f32; 2], looping: bool) {
        web::kumiki_audio_start(slot, id.0, gains[0], gains[1], looping);
    }

    fn set_gains(&mut self, slot: usize, gains: [f32; 2]) {
        web::kumiki_audio_set_gains(slot, gains[0], gains[1]);
    }

    fn stop(&mut self, slot: usize) {
        web::kumiki_audio_stop(slot);
    }

    fn is_sounding(&self, slot: usize) -> bool {
        web::kumiki_audio_is_sounding(slot) != 0
    }
}
