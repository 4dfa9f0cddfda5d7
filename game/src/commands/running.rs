//! The commands that run a game.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kumiki_replay::SyncTest;
use kumiki_rules::{Controls, Outcome, StressLoad};
use kumiki_services::NullAudio;

use crate::cli::{Play, Replay, Sim, Stress, Synctest};
use crate::data::{Data, Files};
use crate::logging::tell;
use crate::report::Report;
use crate::session::{Player, Session, allocations};
use crate::simulation::Lantern;
use crate::window::{self, Show};
use crate::{overwrite, recording};

/// Half an hour of play.
const LONGEST_SIM: u64 = 108_000;
const STRESS_TICKS: u64 = 600;

pub(crate) fn play(
    Play {
        run,
        window,
        output,
    }: Play,
) -> Result<()> {
    let files = Box::new(Files::live(run.data.clone())?);
    let data = Data::new(files.get());
    window::open(data, Show::Play { run, files }, window, output)
}

impl Sim {
    fn start(&self) -> Result<Session> {
        if let Some(path) = &self.save {
            overwrite::allow_only("save", b"KUMIKISV", path)?;
        }
        Session::start(&Data::load(&self.run.data)?, &self.run, NullAudio::new(), 0)
    }

    fn is_done(&self, session: &Session) -> bool {
        let game = &session.lantern.game;
        match self.ticks {
            Some(ticks) => game.ticks() >= ticks,
            None => game.outcome() != Outcome::Playing || game.ticks() >= LONGEST_SIM,
        }
    }

    fn finish(&self, session: &Session) -> Result<Report> {
        if let Some(path) = &self.save {
            save(&session.lantern, path)
                .with_context(|| format!("cannot write the save {}", path.display()))?;
        }
        Ok(Report::new(session, self.output))
    }
}

/// Writes beside the file and then renames, so that a failure leaves the old save whole.
fn save(lantern: &Lantern, path: &Path) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(&kumiki_replay::save(lantern)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

pub(super) fn sim(sim: &Sim) -> Result<()> {
    let mut session = sim.start()?;
    session.run_until(|session| sim.is_done(session))?;
    Ok(sim.finish(&session)?.print()?)
}

pub(super) fn synctest(Synctest { depth, sim }: &Synctest) -> Result<()> {
    ensure!(
        sim.run.record.is_none(),
        "synctest writes no recording; `sim --record` does"
    );
    let mut session = sim.start()?;
    let mut test = SyncTest::new(&session.lantern, usize::from(*depth))?;
    let before = allocations();
    while !sim.is_done(&session) {
        let controls = session.controls(Controls::default());
        test.step(&mut session.lantern, controls.to_bits())?;
    }
    session.allocations = allocations() - before;
    let mut report = sim.finish(&session)?;
    (report.ticks, report.rollbacks) = (session.lantern.game.ticks(), Some(test.rollbacks()));
    Ok(report.print()?)
}

pub(super) fn replay(options: Replay) -> Result<()> {
    let recording = recording::open(&options.file)?;
    let data = Data::load(&options.data)?;
    let (first, last) = recording.ticks().into_inner();
    let seek = options.seek.unwrap_or(first);
    ensure!(
        (first..=last).contains(&seek),
        "there is no tick {seek}: the recording runs from tick {first} to tick {last}"
    );
    // Before any window opens, so that the wrong data is named at once.
    let mut session = Session::replay(&data, &recording, NullAudio::new(), 0)?;
    if let Some(caveat) = recording::caveat(&recording) {
        tell(format_args!("note: {caveat}"));
    }
    if !options.headless {
        return window::open(
            data,
            Show::Replay { recording, seek },
            options.window,
            options.output,
        );
    }
    session.history.seek(&mut session.lantern, seek)?;
    let stop = options.window.ticks.or(options.seek).unwrap_or(last);
    session.run_until(|session| session.ticks() >= stop)?;
    tell(format_args!(
        "all {} ticks agree with the recording",
        session.ticks() - first
    ));
    Ok(Report::new(&session, options.output).print()?)
}

pub(super) fn stress(options: Stress) -> Result<()> {
    let Stress {
        actors,
        bullets,
        seed,
        ..
    } = options;
    let load = StressLoad { actors, bullets };
    let data = Data::load_prefabs(options.prefabs)?;
    if !options.headless {
        return window::open(
            data,
            Show::Stress { load, seed },
            options.window,
            options.output,
        );
    }
    let mut session = Session::new(
        Lantern::stress(&data, load, seed, NullAudio::new())?,
        Player::Keys,
        0,
    )?;
    let ticks = options.window.ticks.unwrap_or(STRESS_TICKS);
    session.run_until(|session| session.ticks() == ticks)?;
    Ok(Report::new(&session, options.output).print()?)
}
