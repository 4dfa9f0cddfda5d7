//! The music, and the mute switch.

use kumiki_macroquad::Speaker;
use kumiki_rules::Sound;
use kumiki_services::{Audio, Playback, Voice};

/// The music's volume while play has stopped, so that a fanfare is heard over it.
const HUSHED: f32 = 0.3;

#[derive(Debug)]
pub(super) struct Jukebox {
    pub(super) speaker: Speaker,
    music: Option<Voice>,
    hushed: bool,
}

impl Jukebox {
    pub(super) fn new(speaker: Speaker, muted: bool) -> Self {
        let mut jukebox = Self {
            speaker,
            music: None,
            hushed: false,
        };
        if muted {
            jukebox.toggle_mute();
        }
        jukebox.music = jukebox
            .speaker
            .play_with(Sound::Music.id(), Playback::new().looping());
        jukebox
    }

    pub(super) fn is_muted(&self) -> bool {
        self.speaker.master_volume() == 0.0
    }

    pub(super) fn toggle_mute(&mut self) {
        self.speaker
            .set_master_volume(if self.is_muted() { 1.0 } else { 0.0 });
    }

    pub(super) fn hush(&mut self, hushed: bool) {
        if let Some(music) = self.music
            && std::mem::replace(&mut self.hushed, hushed) != hushed
        {
            self.speaker
                .set_volume(music, if hushed { HUSHED } else { 1.0 });
        }
    }

    pub(super) fn click(&mut self) {
        self.speaker.play(Sound::Select.id());
    }
}
