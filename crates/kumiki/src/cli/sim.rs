//! `sim` and `synctest`, which run a game with no window.

use std::path::PathBuf;

use clap::Args;
use kumiki_app::{Definition, Loader, Outcome, Playable, Session, allocations};
use kumiki_replay::{GameError, Simulation, SyncTest};

use super::arguments::{Output, Start};
use super::files::{self, RECORDING, SAVE};
use super::network::Network;

/// Half an hour of play.
const LONGEST: u64 = 108_000;

/// The flags of `sim`.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Sim {
    /// How it starts.
    #[command(flatten)]
    pub start: Start,
    /// Run until this tick, whatever the outcome [default: to the outcome, 108000 at most]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Save the game when it stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// With whom it plays.
    #[command(flatten)]
    pub network: Network,
    /// What it prints.
    #[command(flatten)]
    pub output: Output,
}

impl Sim {
    /// Runs the game that `define` defines, with its history on, as a window would have it.
    ///
    /// # Errors
    /// If a file is bad, or the game fails or makes a mistake.
    pub fn run<D: Definition>(self, define: impl Fn() -> D + 'static) -> Result<(), GameError> {
        let (loader, mut session) = self.begin(define)?;
        let is_done = |game: &D::Game| self.is_done(game);
        let stop = |session: &mut Session<D::Game>| {
            session.history.stop_recording()?;
            self.end(&loader, &session.game)
        };
        let report = if self.network.is_wanted() {
            self.network
                .simulate(&loader, &mut session, is_done, stop)?
        } else {
            while !is_done(&session.game) {
                session.step(&[])?;
            }
            stop(&mut session)?;
            session.report()?
        };
        Ok(self.output.print(&report)?)
    }

    #[expect(clippy::type_complexity)]
    fn begin<D: Definition>(
        &self,
        define: impl Fn() -> D + 'static,
    ) -> Result<(Loader<D::Game>, Session<D::Game>), GameError> {
        files::check_writable([(SAVE, &self.save), (RECORDING, &self.start.record)])?;
        let loader = self.start.data.load(define)?;
        let mut session = self.start.session(&loader)?;
        self.start.begin_recording(&mut session)?;
        Ok((loader, session))
    }

    fn is_done(&self, game: &impl Playable) -> bool {
        match self.ticks {
            Some(ticks) => game.ticks() >= ticks,
            None => game.outcome() != Outcome::Playing || game.ticks() >= LONGEST,
        }
    }

    fn end<G: Playable>(&self, loader: &Loader<G>, game: &G) -> Result<(), GameError> {
        if let Some(path) = &self.save {
            files::write_save(path, &kumiki_replay::save(game)?)?;
        }
        loader.check_mistakes()
    }
}

/// The flags of `synctest`.
#[derive(Debug, Clone, Args)]
#[non_exhaustive]
pub struct Synctest {
    /// How many ticks to go back each time
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=600))]
    pub depth: u16,
    /// Those of `sim`.
    #[command(flatten)]
    pub sim: Sim,
}

impl Synctest {
    /// Runs the game that `define` defines, and checks that each tick ends the same when run again.
    ///
    /// # Errors
    /// As for [`Sim::run`], or the first tick that does not.
    pub fn run<D: Definition>(self, define: impl Fn() -> D + 'static) -> Result<(), GameError> {
        let sim = self.sim;
        if sim.start.record.is_some() {
            return Err("synctest writes no recording; `sim --record` does".into());
        }
        if sim.network.is_wanted() {
            return Err("synctest plays alone; `sim` plays over a network".into());
        }
        let (loader, mut session) = sim.begin(define)?;
        let mut test = SyncTest::new(&session.game, self.depth.into())?;
        let before = allocations();
        while !sim.is_done(&session.game) {
            let input = session.next_input(&[]);
            test.step(&mut session.game, input)?;
        }
        let allocated = allocations()
            .zip(before)
            .map(|(after, before)| after - before);
        sim.end(&loader, &session.game)?;

        let mut report = session.report()?;
        report.add("ticks", session.game.ticks());
        report.add("heap_allocations", allocated);
        report.add("rollbacks", test.rollbacks());
        Ok(sim.output.print(&report)?)
    }
}
