//! The audio check catches wrong implementations.

use kumiki_services::{
    Audio, AudioError, Bus, Playback, RecordingAudio, SoundId, Voice, conformance,
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    ReusesVoices,
    StopsEverything,
    CannotStopAll,
    KeepsMasterVolume,
    StartsQuiet,
    NeverStarts,
    NamesVoicesBySound,
    StopsWhenSilent,
    StopsWhenFaded,
    SharesOneBus,
    HasNoBuses,
    PausesByStopping,
    CannotPause,
    LingersInFadeOut,
}

struct Faulty(RecordingAudio, Option<Fault>);

impl Audio for Faulty {
    fn load(&mut self, id: SoundId, file: &[u8], bus: Bus) -> Result<(), AudioError> {
        self.0.load(id, file, bus)
    }

    fn unload(&mut self, id: SoundId) {
        self.0.unload(id);
    }

    fn play_with(&mut self, sound: SoundId, playback: Playback) -> Option<Voice> {
        let voice = self.0.play_with(sound, playback);
        match self.1 {
            Some(Fault::NeverStarts) => None,
            Some(Fault::NamesVoicesBySound) => Some(Voice::from_bits(sound.0.into())),
            _ => voice,
        }
    }
    fn stop(&mut self, voice: Voice) {
        match self.1 {
            Some(Fault::StopsEverything) => self.0.stop_all(),
            // As if a voice were the index of one of eight channels.
            Some(Fault::ReusesVoices) => (voice.to_bits()..400)
                .step_by(8)
                .for_each(|bits| self.0.stop(Voice::from_bits(bits))),
            _ => self.0.stop(voice),
        }
    }
    fn stop_all(&mut self) {
        if self.1 != Some(Fault::CannotStopAll) {
            self.0.stop_all();
        }
    }
    fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.0.set_volume(voice, volume);
        if self.1 == Some(Fault::StopsWhenSilent) && volume <= 0.0 {
            self.0.stop(voice);
        }
    }
    fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.0.set_pan(voice, pan);
    }
    fn is_playing(&self, voice: Voice) -> bool {
        self.0.is_playing(voice)
    }
    fn master_volume(&self) -> f32 {
        if self.1 == Some(Fault::StartsQuiet) {
            return self.0.master_volume() / 2.0;
        }
        self.0.master_volume()
    }
    fn set_master_volume(&mut self, volume: f32) {
        if self.1 != Some(Fault::KeepsMasterVolume) {
            self.0.set_master_volume(volume);
        }
    }
    fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.0.set_pitch(voice, pitch);
    }
    fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.0.fade(voice, volume, seconds);
        if self.1 == Some(Fault::StopsWhenFaded) {
            self.0.stop(voice);
        }
    }
    fn fade_out(&mut self, voice: Voice, seconds: f32) {
        if self.1 != Some(Fault::LingersInFadeOut) {
            self.0.fade_out(voice, seconds);
        }
    }
    fn bus_volume(&self, bus: Bus) -> f32 {
        let shared = self.1 == Some(Fault::SharesOneBus);
        self.0.bus_volume(if shared { Bus::Music } else { bus })
    }
    fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        if self.1 != Some(Fault::HasNoBuses) {
            self.0.set_bus_volume(bus, volume);
        }
    }
    fn is_paused(&self) -> bool {
        self.0.is_paused() && self.1 != Some(Fault::CannotPause)
    }
    fn set_paused(&mut self, paused: bool) {
        self.0.set_paused(paused);
        if self.1 == Some(Fault::PausesByStopping) {
            self.0.stop_all();
        }
    }
}

#[test]
fn each_fault_is_named_even_through_a_box() {
    crate::assert_catches(
        |fault| {
            conformance::audio(
                &mut Box::new(Faulty(RecordingAudio::new(), fault)),
                SoundId(0),
            )
        },
        &[
            (Fault::ReusesVoices, "stale voice"),
            (Fault::StopsEverything, "no other"),
            (Fault::CannotStopAll, "stop_all"),
            (Fault::KeepsMasterVolume, "master volume is kept"),
            (Fault::StartsQuiet, "starts at 1"),
            (Fault::NeverStarts, "known sound starts"),
            (Fault::NamesVoicesBySound, "voice of its own"),
            (Fault::StopsWhenSilent, "ends a voice"),
            (Fault::SharesOneBus, "moves no other"),
            (Fault::HasNoBuses, "volume is kept"),
            (Fault::StopsWhenFaded, "fade ends a voice"),
            (Fault::CannotPause, "pause is kept"),
            (Fault::PausesByStopping, "pause ends no voice"),
            (Fault::LingersInFadeOut, "stale at once"),
        ],
    );
}
