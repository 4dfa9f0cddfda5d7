//! Lets each sound be heard once, however often its tick is run.

use kumiki_services::{Audio, SoundId};

use super::pace::MOST_GUESSED;
use crate::game::Sounds;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Event {
    Start(SoundId),
    Stop(SoundId),
}

#[derive(Debug)]
struct Played {
    event: Event,
    tick: u64,
    /// Whether its tick has been undone. It then stands for the same event in a corrected tick, which may
    /// be a little earlier or later.
    is_spare: bool,
}

/// What has been played in the latest ticks.
#[derive(Debug)]
pub(super) struct Heard(Vec<Played>);

impl Heard {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(512))
    }

    /// Notes that the ticks from this one on will be run again.
    pub(super) fn undo_from(&mut self, tick: u64) {
        for played in &mut self.0 {
            played.is_spare |= played.tick >= tick;
        }
    }

    /// Gives those of a tick's `sounds` that have not been heard yet.
    pub(super) fn sift(&mut self, tick: u64, sounds: &Sounds) -> Sounds {
        (self.0).retain(|played| played.tick + MOST_GUESSED as u64 >= tick);
        let mut new = Sounds::new();
        for sound in sounds.stopped() {
            if self.is_new(tick, Event::Stop(sound)) {
                new.stop(Sounds::voice(sound));
            }
        }
        for (sound, playback) in sounds.started() {
            if self.is_new(tick, Event::Start(sound)) {
                new.play_with(sound, playback);
            }
        }
        new
    }

    fn is_new(&mut self, tick: u64, event: Event) -> bool {
        let played = Played {
            event,
            tick,
            is_spare: false,
        };
        let spares = self.0.iter_mut();
        let spares = spares.filter(|old| old.is_spare && old.event == event);
        match spares.min_by_key(|old| old.tick.abs_diff(tick)) {
            Some(spare) => {
                *spare = played;
                false
            }
            None => {
                self.0.push(played);
                true
            }
        }
    }
}
