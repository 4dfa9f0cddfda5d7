//! A game with whoever plays it, its recording and its figures. With or without a window, every
//! tick goes through here.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use hdrhistogram::Histogram;
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_macroquad::now;
use kumiki_rules::{Controls, Devices, Game, Phase};
use kumiki_services::Audio;

use crate::recording::{Header, Playhead, Recorder};
use crate::{bot, logging};

/// The services that the game runs on.
pub(crate) fn devices(audio: impl Audio + 'static) -> Devices {
    Devices {
        audio: Box::new(audio),
        collision: Box::new(Grid::new()),
    }
}

/// Where the input comes from.
#[derive(Debug)]
pub(crate) enum Player {
    Keys,
    Bot,
    Recording(Playhead),
}

impl Player {
    pub(crate) fn new(autoplay: bool) -> Self {
        if autoplay { Self::Bot } else { Self::Keys }
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) game: Game,
    pub(crate) player: Player,
    recorder: Option<Recorder>,
    /// How long each tick took, in nanoseconds. Its size does not depend on their number.
    pub(crate) tick_times: Histogram<u64>,
    /// Made in ticks, the bot's included.
    pub(crate) allocations: u64,
}

impl Session {
    pub(crate) fn new(game: Game, player: Player) -> Self {
        let longest = Duration::from_secs(600).as_nanos() as u64;
        Self {
            game,
            player,
            recorder: None,
            tick_times: Histogram::new_with_max(longest, 3).expect("the bounds are in order"),
            allocations: 0,
        }
    }

    pub(crate) fn record(&mut self, path: Option<&Path>, header: &Header) -> Result<()> {
        self.recorder = path
            .map(|path| Recorder::create(path, header))
            .transpose()?;
        Ok(())
    }

    /// Ends the recording, and says whether there was one.
    pub(crate) fn stop_recording(&mut self) -> Result<bool> {
        let finished = self.recorder.take().map(Recorder::finish).transpose()?;
        Ok(finished.is_some())
    }

    /// Unlike the game's own count, this goes on across a reload.
    pub(crate) fn ticks(&self) -> u64 {
        self.tick_times.len()
    }

    /// Whether a recording has played to its end, after which [`Self::tick`] does nothing.
    pub(crate) fn has_run_out(&self) -> bool {
        matches!(&self.player, Player::Recording(playhead) if playhead.controls().is_none())
    }

    /// Runs one tick, and tells `timed` how long each phase took.
    pub(crate) fn tick(
        &mut self,
        keys: Controls,
        frame: &Frame,
        mut timed: impl FnMut(Phase, Duration),
    ) -> Result<()> {
        let allocations_before = allocations();
        let controls = match &self.player {
            Player::Keys => keys,
            Player::Bot => Controls {
                restart: keys.restart,
                ..bot::play(&self.game, frame)
            },
            Player::Recording(playhead) => match playhead.controls() {
                Some(controls) => controls,
                None => return Ok(()),
            },
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_tick(controls);
        }

        let start = now();
        let mut latest = start;
        self.game.tick_with(controls, frame, |phase| {
            let before = std::mem::replace(&mut latest, now());
            timed(phase, latest - before);
        });
        self.tick_times
            .saturating_record((latest - start).as_nanos() as u64);
        self.allocations += allocations() - allocations_before;

        if let Some(recorder) = &mut self.recorder {
            recorder.end_tick(self.game.state_hash())?;
        }
        if let Player::Recording(playhead) = &mut self.player {
            playhead.advance(self.game.state_hash())?;
        }
        Ok(())
    }

    /// Runs with no window and no keys, as fast as it goes, until `done` or the end of a recording.
    pub(crate) fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> Result<()> {
        let mut frame = Frame::with_capacity(self.game.frame_bytes());
        while !done(self) && !self.has_run_out() {
            self.tick(Controls::default(), &frame, |_, _| {})?;
            frame.reset();
        }
        self.stop_recording().map(drop)
    }
}

fn allocations() -> u64 {
    kumiki_heap::thread_counts().allocations - kumiki_heap::scope_counts(logging::SCOPE).allocations
}
