//! One playing sound: where it has got to, how fast it goes, and how loud it is.

use kumiki_services::{Playback, SoundId};

use super::reader::Reader;

/// Frames a second of the mix.
pub(crate) const RATE: u32 = 44_100;

/// The fewest frames that a change of loudness takes: a sudden one is heard as a click.
const SMOOTHING: f32 = 256.0;
/// One frame of the sound, in the units of [`Track::phase`]. At a pitch of 1 every rate makes a
/// whole number of them, so a loop never drifts.
const FRAME: u64 = RATE as u64 * PITCH_STEPS;
const PITCH_STEPS: u64 = 1 << 16;

/// A level on its way to another, in even steps.
struct Ramp {
    target: f32,
    step: f32,
    frames_left: u32,
}

impl Ramp {
    fn at(level: f32) -> Self {
        Self {
            target: level,
            step: 0.0,
            frames_left: 0,
        }
    }

    /// Counted back from the target, since the steps of a long fade are too small to add up.
    fn level(&self) -> f32 {
        self.target - self.step * self.frames_left as f32
    }

    fn go_to(&mut self, target: f32, seconds: f32) {
        let frames = (seconds * RATE as f32).max(SMOOTHING) as u32;
        *self = Self {
            target,
            step: (target - self.level()) / frames as f32,
            frames_left: frames,
        };
    }

    fn advance(&mut self) -> f32 {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.level()
    }
}

pub(super) struct Track {
    pub(super) id: SoundId,
    pub(super) reader: Reader,
    /// The frames of the sound on either side of the place that it has got to.
    here: [i16; 2],
    next: Option<[i16; 2]>,
    /// How far it is from `here` to `next`, out of [`FRAME`].
    phase: u64,
    /// What a frame of the mix adds to `phase`.
    speed: u64,
    stopping: bool,
    volume: Ramp,
    gains: [Ramp; 2],
}

impl Track {
    pub(super) fn new(
        id: SoundId,
        mut reader: Reader,
        playback: Playback,
        gains: [f32; 2],
    ) -> Self {
        let mut track = Self {
            id,
            here: reader.next().unwrap_or_default(),
            next: reader.next(),
            reader,
            phase: 0,
            speed: 0,
            stopping: false,
            volume: Ramp::at(playback.volume),
            gains: gains.map(Ramp::at),
        };
        track.set_pitch(playback.pitch);
        if playback.fade_in > 0.0 {
            track.volume = Ramp::at(0.0);
            track.fade(playback.volume, playback.fade_in);
        }
        track
    }

    pub(super) fn set_pitch(&mut self, pitch: f32) {
        self.speed = u64::from(self.reader.rate) * (pitch * PITCH_STEPS as f32).round() as u64;
    }

    pub(super) fn set_gains(&mut self, gains: [f32; 2]) {
        for side in [0, 1] {
            self.gains[side].go_to(gains[side], 0.0);
        }
    }

    pub(super) fn fade(&mut self, volume: f32, seconds: f32) {
        self.volume.go_to(volume, seconds);
    }

    pub(super) fn stop(&mut self, seconds: f32) {
        self.fade(0.0, seconds);
        self.stopping = true;
    }

    /// How many frames it has left, if it has been stopped.
    pub(super) fn dying(&self) -> Option<u32> {
        self.stopping.then_some(self.volume.frames_left)
    }

    /// Adds itself to `mix`, and says whether it has more to play.
    pub(super) fn add_to(&mut self, mix: &mut [[f32; 2]]) -> bool {
        for out in mix {
            let (part, next) = (
                self.phase as f32 / FRAME as f32,
                self.next.unwrap_or_default(),
            );
            let volume = self.volume.advance() / 32_768.0;
            for side in [0, 1] {
                let (here, next) = (f32::from(self.here[side]), f32::from(next[side]));
                out[side] += (here + (next - here) * part) * volume * self.gains[side].advance();
            }
            self.phase += self.speed;
            while self.phase >= FRAME {
                let Some(next) = self.next else { return false };
                self.phase -= FRAME;
                (self.here, self.next) = (next, self.reader.next());
            }
        }
        self.dying() != Some(0)
    }
}
