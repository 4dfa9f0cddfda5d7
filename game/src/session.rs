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

#[cfg(test)]
mod tests {
    use kumiki_collide::BruteForce;
    use kumiki_rules::{FIELD, Outcome};
    use kumiki_services::{NullAudio, RecordingAudio, RecordingCanvas};

    use super::*;
    use crate::cli::DataPaths;
    use crate::data::Data;

    #[test]
    fn the_choice_of_services_never_changes_the_game() {
        let content = Data::load(&DataPaths::default()).unwrap().content;
        let others = Devices {
            audio: Box::new(RecordingAudio::new()),
            collision: Box::new(BruteForce::new()),
        };
        let mut session = Session::new(
            Game::new(&content, 5, devices(NullAudio::new())),
            Player::Bot,
        );
        let mut twin = Game::new(&content, 5, others);
        let (mut frame, mut canvas) = (Frame::new(), RecordingCanvas::new(FIELD));
        while session.game.outcome() == Outcome::Playing {
            let controls = bot::play(&twin, &frame);
            twin.tick(controls, &frame);
            session
                .tick(Controls::default(), &frame, |_, _| {})
                .unwrap();
            if twin.ticks().is_multiple_of(60) {
                twin.draw(&mut canvas, &frame, 0.5);
                canvas.clear();
                assert_eq!(
                    twin.state_hash(),
                    session.game.state_hash(),
                    "tick {}",
                    twin.ticks()
                );
            }
            frame.reset();
        }
        assert_eq!(twin.state_hash(), session.game.state_hash());
        assert_eq!(twin.outcome(), Outcome::Won);
    }

    #[test]
    fn an_allocation_in_a_tick_is_counted() {
        let content = Data::load(&DataPaths::default()).unwrap().content;
        // This Audio keeps a list of what it has played, which has to grow.
        let game = Game::new(&content, 0, devices(RecordingAudio::new()));
        let mut session = Session::new(game, Player::Bot);
        session.run_until(|session| session.ticks() == 600).unwrap();
        assert!(session.allocations > 0);
    }
}
