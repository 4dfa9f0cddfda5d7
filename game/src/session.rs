//! A game with whoever plays it, and its history. With or without a window, every new tick goes
//! through here.

use std::path::Path;

use anyhow::{Context, Result};
use kumiki_replay::{History, Recording, Saveable};
use kumiki_rules::Controls;
use kumiki_services::Audio;

use crate::cli::Run;
use crate::data::Data;
use crate::simulation::Lantern;
use crate::{bot, logging, recording};

/// The memory for the past of a game in a window. With it, a seek in ten minutes of play takes under a frame.
pub(crate) const HISTORY_BYTES: usize = 60_000_000;

/// Where the input comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Player {
    Keys,
    Bot,
    Recording,
}

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) lantern: Lantern,
    pub(crate) history: History<Lantern>,
    pub(crate) player: Player,
    /// The ticks that ran before the latest reload that carried on in place.
    pub(crate) earlier_ticks: u64,
    /// Made in ticks, the bot's and the history's included.
    pub(crate) allocations: u64,
}

impl Session {
    /// `budget` is the memory for its history.
    pub(crate) fn new(lantern: Lantern, player: Player, budget: usize) -> Result<Self> {
        let history = History::new(&lantern, budget)?;
        Ok(Self {
            lantern,
            history,
            player,
            earlier_ticks: 0,
            allocations: 0,
        })
    }

    /// The game that the command line asks for, from a save and into a recording if it says so.
    pub(crate) fn start(
        data: &Data,
        run: &Run,
        audio: impl Audio + 'static,
        budget: usize,
    ) -> Result<Self> {
        let mut lantern = Lantern::new(data, run.seed, audio);
        lantern.is_fair = true;
        if let Some(path) = &run.load {
            load(&mut lantern, path)
                .with_context(|| format!("cannot load the save {}", path.display()))?;
        }
        lantern.is_fair &= !run.autoplay && data.is_embedded();
        let player = if run.autoplay {
            Player::Bot
        } else {
            Player::Keys
        };
        let mut session = Self::new(lantern, player, budget)?;
        if let Some(path) = &run.record {
            session
                .history
                .record(&session.lantern, recording::create(path)?)?;
        }
        Ok(session)
    }

    pub(crate) fn replay(
        data: &Data,
        recording: &Recording,
        audio: impl Audio + 'static,
        budget: usize,
    ) -> Result<Self> {
        let mut lantern = Lantern::new(data, recording.origin.seed, audio);
        recording::check_data(&recording.origin, &lantern.origin())?;
        let history = History::play(&mut lantern, recording, budget)?;
        Ok(Self {
            lantern,
            history,
            player: Player::Recording,
            earlier_ticks: 0,
            allocations: 0,
        })
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.earlier_ticks + self.history.tick()
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.history.tick() < *self.history.ticks().end()
    }

    /// Whether a recording has played to its end, after which [`Self::tick`] does nothing.
    pub(crate) fn has_run_out(&self) -> bool {
        self.player == Player::Recording && !self.is_in_the_past()
    }

    /// The next tick's input.
    pub(crate) fn controls(&self, keys: Controls) -> Controls {
        match self.player {
            Player::Bot => Controls {
                restart: keys.restart,
                ..bot::play(&self.lantern.game, &self.lantern.frame)
            },
            _ => keys,
        }
    }

    pub(crate) fn tick(&mut self, keys: Controls) -> Result<()> {
        let before = allocations();
        if self.player == Player::Recording {
            self.history.forward(&mut self.lantern)?;
        } else {
            let controls = self.controls(keys).to_bits();
            self.history.step(&mut self.lantern, controls)?;
        }
        self.allocations += allocations() - before;
        Ok(())
    }

    /// Runs with no window and no keys, as fast as it goes, until `done` or the end of a recording.
    pub(crate) fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> Result<()> {
        while !done(self) && !self.has_run_out() {
            self.tick(Controls::default())?;
        }
        Ok(self.history.stop_recording()?)
    }
}

fn load(lantern: &mut Lantern, path: &Path) -> Result<()> {
    if let Some(warning) = kumiki_replay::load(lantern, &std::fs::read(path)?)? {
        logging::tell(format_args!("warning: the save loads, but {warning}"));
    }
    Ok(())
}

pub(crate) fn allocations() -> u64 {
    kumiki_heap::thread_counts().allocations - kumiki_heap::scope_counts(logging::SCOPE).allocations
}

#[cfg(test)]
mod tests;
