//! Turns a game's sound events and its choice of music into what is heard.

use std::collections::BTreeMap;

use kumiki_services::{Audio, Bus, Playback, SoundId, Voice};

use crate::assets::{Assets, File, Kind};
use crate::game::Sounds;

/// The seconds in which one tune gives way to the next.
const CROSS_FADE: f32 = 1.0;
/// The music's volume while play has stopped, so that a fanfare is heard over it.
const HUSHED: f32 = 0.3;
/// How many of the latest sounds a tick can cut short.
const REMEMBERED: usize = 64;

#[derive(Debug)]
pub(super) struct Jukebox {
    /// The file that each number was loaded from, as it was then.
    loaded: BTreeMap<u32, File>,
    /// The tune, and its voice if it could start.
    music: Option<(SoundId, Option<Voice>)>,
    /// The tune before, which may still be fading out.
    old_music: Option<SoundId>,
    is_hushed: bool,
    loops: Vec<(SoundId, Playback, Voice)>,
    /// The latest voice of each sound.
    voices: Vec<(SoundId, Voice)>,
}

impl Jukebox {
    pub(super) fn new() -> Self {
        Self {
            loaded: BTreeMap::new(),
            music: None,
            old_music: None,
            is_hushed: false,
            loops: Vec::with_capacity(REMEMBERED),
            voices: Vec::with_capacity(REMEMBERED),
        }
    }

    /// Loads each sound effect that is new, or has been saved since.
    pub(super) fn load_effects(&mut self, assets: &Assets, audio: &mut dyn Audio) {
        for file in assets.all(Kind::Sound) {
            self.load(assets, audio, file, Bus::Effects);
        }
    }

    fn load(&mut self, assets: &Assets, audio: &mut dyn Audio, file: &File, bus: Bus) {
        if self.loaded.get(&file.id) == Some(file) {
            return;
        }
        self.loaded.insert(file.id, file.clone());
        if let Some(bytes) = assets.read(file)
            && let Err(error) = audio.load(SoundId(file.id), &bytes, bus)
        {
            assets.complain(format_args!("{}: {error}", file.path));
        }
    }

    /// Plays the events of a tick that has just run live.
    pub(super) fn play(&mut self, sounds: &Sounds, audio: &mut dyn Audio) {
        for sound in sounds.stopped() {
            if let Some(voice) = self.take_voice(sound) {
                audio.stop(voice);
            }
        }
        for (sound, playback) in sounds.started() {
            self.take_voice(sound);
            if self.voices.len() == REMEMBERED {
                self.voices.remove(0);
            }
            let voice = audio.play_with(sound, playback);
            self.voices.extend(voice.map(|voice| (sound, voice)));
        }
    }

    fn take_voice(&mut self, sound: SoundId) -> Option<Voice> {
        let place = self.voices.iter().position(|(other, _)| *other == sound)?;
        Some(self.voices.remove(place).1)
    }

    /// Makes the loops that are heard those of `sounds`, however the game came to be as it is.
    pub(super) fn follow_loops(&mut self, sounds: Option<&Sounds>, audio: &mut dyn Audio) {
        let wanted = || sounds.into_iter().flat_map(Sounds::loops);
        self.loops.retain_mut(|(sound, heard, voice)| {
            let Some((_, playback)) = wanted().find(|(other, _)| other == sound) else {
                audio.stop(*voice);
                return false;
            };
            if *heard != playback {
                audio.set_volume(*voice, playback.volume);
                audio.set_pan(*voice, playback.pan);
                audio.set_pitch(*voice, playback.pitch);
                *heard = playback;
            }
            true
        });
        for (sound, playback) in wanted() {
            if self.loops.iter().all(|(other, ..)| *other != sound) {
                let voice = audio.play_with(sound, playback);
                self.loops
                    .extend(voice.map(|voice| (sound, playback, voice)));
            }
        }
    }

    pub(super) fn follow_music(
        &mut self,
        name: Option<&str>,
        assets: &Assets,
        audio: &mut dyn Audio,
    ) {
        let file = name.and_then(|name| assets.music(name));
        if let Some(file) = file {
            self.load(assets, audio, file, Bus::Music);
        }
        let (new, old) = (
            file.map(|file| SoundId(file.id)),
            self.music.map(|music| music.0),
        );
        if new == old {
            return;
        }
        if let Some((_, Some(voice))) = self.music {
            audio.fade_out(voice, CROSS_FADE);
        }
        let oldest = std::mem::replace(&mut self.old_music, old).filter(|&it| Some(it) != new);
        // After a reload its number may be an effect's.
        let is_music = |id: &SoundId| {
            self.loaded
                .get(&id.0)
                .is_some_and(|it| it.kind == Kind::Music)
        };
        if let Some(oldest) = oldest.filter(is_music) {
            self.loaded.remove(&oldest.0);
            audio.unload(oldest);
        }
        let fade_in = if old.is_some() { CROSS_FADE } else { 0.0 };
        let playback = Playback::new().looping().fade_in(fade_in);
        self.music = new.map(|tune| (tune, audio.play_with(tune, playback.volume(self.volume()))));
    }

    pub(super) fn hush(&mut self, hushed: bool, audio: &mut dyn Audio) {
        if std::mem::replace(&mut self.is_hushed, hushed) != hushed
            && let Some((_, Some(voice))) = self.music
        {
            audio.fade(voice, self.volume(), 0.2);
        }
    }

    fn volume(&self) -> f32 {
        if self.is_hushed { HUSHED } else { 1.0 }
    }
}
