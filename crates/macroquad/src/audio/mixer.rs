//! Adds up the playing sounds into the samples that a device asks for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kumiki_services::SoundId;

use super::{Clip, Output};

/// Frames a second of the mix.
pub(super) const RATE: u32 = 44_100;

/// The most that a gain changes from one frame to the next: a sudden change is heard as a click.
const GAIN_STEP: f32 = 1.0 / 256.0;
/// How fast the limiter lets go, a frame: from silence to full in half a second.
const RECOVERY: f32 = 2.0 / RATE as f32;

/// The game's thread and the device's each hold one. Neither allocates or waits under the lock.
#[derive(Clone)]
pub(super) struct Mixer(Arc<Mutex<State>>);

struct State {
    tracks: Vec<Option<Track>>,
    /// Below 1 while the mix is being turned down to keep it from clipping.
    limiter: f32,
}

struct Track {
    clip: Arc<Clip>,
    /// In frames of the clip, times [`RATE`]: whole numbers, so that a loop never drifts.
    position: u64,
    looping: bool,
    stopping: bool,
    gains: [f32; 2],
    target: [f32; 2],
}

impl Track {
    /// Adds itself to `mix`, and says whether it has more to play.
    fn add_to(&mut self, mix: &mut [[f32; 2]]) -> bool {
        let (frames, rate) = (&self.clip.frames, u64::from(RATE));
        let end = frames.len() as u64 * rate;
        let after_last = if self.looping { frames[0] } else { [0; 2] };
        for out in mix {
            let index = (self.position / rate) as usize;
            let part = (self.position % rate) as f32 / RATE as f32;
            let (here, next) = (frames[index], *frames.get(index + 1).unwrap_or(&after_last));
            for side in [0, 1] {
                let gain = &mut self.gains[side];
                *gain = self.target[side].clamp(*gain - GAIN_STEP, *gain + GAIN_STEP);
                let (here, next) = (f32::from(here[side]), f32::from(next[side]));
                out[side] += (here + (next - here) * part) / 32_768.0 * *gain;
            }
            self.position += u64::from(self.clip.rate);
            if self.position >= end {
                if !self.looping {
                    return false;
                }
                self.position %= end;
            }
        }
        !self.stopping || self.gains != [0.0; 2]
    }
}

impl Mixer {
    pub(super) fn new(voices: usize) -> Self {
        let mixer = Self(Arc::new(Mutex::new(State {
            tracks: (0..voices).map(|_| None).collect(),
            limiter: 1.0,
        })));
        // On some platforms a mutex allocates when it is first locked.
        drop(mixer.lock());
        mixer
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn mix(&self, mix: &mut [[f32; 2]]) {
        mix.fill([0.0; 2]);
        let state = &mut *self.lock();
        for track in &mut state.tracks {
            track.take_if(|track| !track.add_to(mix));
        }
        for frame in mix {
            let peak = frame[0].abs().max(frame[1].abs()).max(1.0);
            state.limiter = (state.limiter + RECOVERY).min(1.0 / peak);
            *frame = frame.map(|sample| sample * state.limiter);
        }
    }
}

impl Output for Mixer {
    fn start(&mut self, slot: usize, _: SoundId, clip: &Arc<Clip>, gains: [f32; 2], looping: bool) {
        self.lock().tracks[slot] = Some(Track {
            clip: Arc::clone(clip),
            position: 0,
            looping,
            stopping: false,
            gains,
            target: gains,
        });
    }

    fn set_gains(&mut self, slot: usize, gains: [f32; 2]) {
        if let Some(track) = &mut self.lock().tracks[slot] {
            track.target = gains;
        }
    }

    fn stop(&mut self, slot: usize) {
        if let Some(track) = &mut self.lock().tracks[slot] {
            (track.stopping, track.target) = (true, [0.0; 2]);
        }
    }

    fn is_sounding(&self, slot: usize) -> bool {
        self.lock().tracks[slot].is_some()
    }
}
