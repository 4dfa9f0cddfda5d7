//! Adds up the playing sounds into the samples that a device asks for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kumiki_services::{Bus, Playback, SoundId};

use super::reader::{Reader, Source};
use super::stream::Stream;
use super::track::{RATE, Track};
use crate::audio::clip::Clip;
use crate::audio::output::Output;
use crate::audio::repeat::Repeat;
use crate::audio::sound::{Samples, Sound};
use crate::error::Cause;

/// How fast the limiter lets go, a frame: from silence to full in half a second.
const RECOVERY: f32 = 2.0 / RATE as f32;
/// The frames over which a pause falls silent, and comes back.
const PAUSE_FRAMES: usize = 256;
/// Opening a stream allocates, so each piece of music has enough open to fade into itself.
const STREAMS_EACH: usize = 2;

/// The game's thread and the device's each hold one. In play, neither allocates or waits under
/// the lock.
#[derive(Clone)]
pub(crate) struct Mixer(Arc<Mutex<State>>);

struct State {
    sounds: BTreeMap<SoundId, (Loaded, Repeat)>,
    tracks: Vec<Option<Track>>,
    /// Below 1 while the mix is being turned down to keep it from clipping.
    limiter: f32,
    paused: bool,
    /// From 0 when a pause is complete, to [`PAUSE_FRAMES`] in play.
    awake: usize,
    connected: bool,
}

enum Loaded {
    Clip(Arc<Clip>),
    /// Those that no track is using.
    Streams([Option<Box<Stream>>; STREAMS_EACH]),
}

impl Loaded {
    fn open(files: Vec<Vec<u8>>, bus: Bus) -> Result<Self, Cause> {
        let files = Vec::from_iter(files.into_iter().map(Arc::from));
        if bus == Bus::Music {
            let mut streams = [const { None }; STREAMS_EACH];
            for place in &mut streams {
                *place = Some(Box::new(Stream::open(&files)?));
            }
            return Ok(Self::Streams(streams));
        }
        let stream = Stream::open(&files)?;
        let rate = stream.rate;
        Ok(Self::Clip(Arc::new(Clip::new(stream.collect(), rate)?)))
    }
}

impl State {
    /// Empties a slot, and keeps its stream for the next playing.
    fn clear(&mut self, slot: usize) {
        if let Some(Track { id, reader, .. }) = self.tracks[slot].take()
            && let Source::Stream(stream) = reader.source
            && let Some((Loaded::Streams(idle), _)) = self.sounds.get_mut(&id)
            && let Some(place) = idle.iter_mut().find(|place| place.is_none())
        {
            *place = Some(stream);
        }
    }

    fn idle_source(&mut self, id: SoundId) -> Option<Source> {
        match &mut self.sounds.get_mut(&id)?.0 {
            Loaded::Clip(clip) => Some(Source::Clip(Arc::clone(clip))),
            Loaded::Streams(idle) => idle.iter_mut().find_map(Option::take).map(Source::Stream),
        }
    }

    /// With every stream of `id` in use, the track that is nearest to fading out gives its own up.
    fn source(&mut self, id: SoundId) -> Option<Source> {
        self.idle_source(id).or_else(|| {
            let tracks = self.tracks.iter().enumerate();
            let left = tracks.filter_map(|(slot, track)| {
                let track = track.as_ref().filter(|track| track.id == id)?;
                Some((track.dying().unwrap_or(u32::MAX), slot))
            });
            self.clear(left.min()?.1);
            self.idle_source(id)
        })
    }
}

impl Mixer {
    pub(crate) fn new(voices: usize) -> Self {
        let mixer = Self(Arc::new(Mutex::new(State {
            sounds: BTreeMap::new(),
            tracks: (0..voices).map(|_| None).collect(),
            limiter: 1.0,
            paused: false,
            awake: PAUSE_FRAMES,
            connected: true,
        })));
        // On some platforms a mutex allocates when it is first locked.
        drop(mixer.lock());
        mixer
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, slot: usize, change: impl FnOnce(&mut Track)) {
        if let Some(track) = &mut self.lock().tracks[slot] {
            change(track);
        }
    }

    pub(crate) fn set_connected(&self, connected: bool) {
        self.lock().connected = connected;
    }

    pub(crate) fn mix(&self, mix: &mut [[f32; 2]]) {
        mix.fill([0.0; 2]);
        let state = &mut *self.lock();
        let frames = if state.paused {
            state.awake.min(mix.len())
        } else {
            mix.len()
        };
        let mix = &mut mix[..frames];
        for slot in 0..state.tracks.len() {
            if state.tracks[slot]
                .as_mut()
                .is_some_and(|track| !track.add_to(mix))
            {
                state.clear(slot);
            }
        }
        for frame in mix {
            state.awake = if state.paused {
                state.awake - 1
            } else {
                PAUSE_FRAMES.min(state.awake + 1)
            };
            let peak = frame[0].abs().max(frame[1].abs()).max(1.0);
            state.limiter = (state.limiter + RECOVERY).min(1.0 / peak);
            let gain = state.limiter * state.awake as f32 / PAUSE_FRAMES as f32;
            *frame = frame.map(|sample| sample * gain);
        }
    }
}

impl Output for Mixer {
    fn load(&mut self, id: SoundId, sound: Sound, bus: Bus) -> Result<(), Cause> {
        let loaded = match sound.samples {
            Samples::Clip(clip) => Loaded::Clip(Arc::new(clip)),
            Samples::Compressed(files) => Loaded::open(files, bus)?,
        };
        self.unload(id);
        self.lock().sounds.insert(id, (loaded, sound.repeat));
        Ok(())
    }

    fn unload(&mut self, id: SoundId) {
        let mut state = self.lock();
        for track in &mut state.tracks {
            track.take_if(|track| track.id == id);
        }
        state.sounds.remove(&id);
    }

    fn start(&mut self, slot: usize, id: SoundId, playback: Playback, gains: [f32; 2]) {
        let mut state = self.lock();
        state.clear(slot);
        let repeat = state
            .sounds
            .get(&id)
            .map(|sound| sound.1)
            .filter(|_| playback.looping);
        let reader = state.source(id).map(|source| Reader::new(source, repeat));
        state.tracks[slot] = reader.map(|reader| Track::new(id, reader, playback, gains));
    }

    fn set_gains(&mut self, slot: usize, gains: [f32; 2]) {
        self.change(slot, |track| track.set_gains(gains));
    }

    fn set_pitch(&mut self, slot: usize, pitch: f32) {
        self.change(slot, |track| track.set_pitch(pitch));
    }

    fn fade(&mut self, slot: usize, volume: f32, seconds: f32) {
        self.change(slot, |track| track.fade(volume, seconds));
    }

    fn stop(&mut self, slot: usize, seconds: f32) {
        let mut state = self.lock();
        let silent = state.paused && state.awake == 0;
        match &mut state.tracks[slot] {
            // Its last moment would otherwise be heard when the pause ends.
            Some(_) if silent && seconds == 0.0 => state.clear(slot),
            Some(track) => track.stop(seconds),
            None => {}
        }
    }

    fn set_paused(&mut self, paused: bool) {
        self.lock().paused = paused;
    }

    fn is_sounding(&self, slot: usize) -> bool {
        self.lock().tracks[slot].is_some()
    }

    fn is_connected(&self) -> bool {
        self.lock().connected
    }
}
