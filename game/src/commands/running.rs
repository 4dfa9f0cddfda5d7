//! The commands that run a game.

use anyhow::Result;
use kumiki_rules::{Game, Outcome, StressLoad};
use kumiki_services::NullAudio;

use crate::cli::{Play, Replay, Sim, Stress};
use crate::data::{Data, Files};
use crate::logging::tell;
use crate::recording::{Playhead, Recording};
use crate::report::Report;
use crate::session::{Player, Session, devices};
use crate::window::{self, Show};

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

pub(super) fn sim(Sim { run, ticks, output }: &Sim) -> Result<()> {
    let data = Data::load(&run.data)?;
    let game = Game::new(&data.content, run.seed, devices(NullAudio::new()));
    let mut session = Session::new(game, Player::new(run.autoplay));
    session.record(run.record.as_deref(), &data.header(run.seed))?;
    session.run_until(|session| match *ticks {
        Some(ticks) => session.ticks() == ticks,
        None => session.game.outcome() != Outcome::Playing || session.ticks() == LONGEST_SIM,
    })?;
    Ok(Report::new(&session, *output).print()?)
}

pub(super) fn replay(options: Replay) -> Result<()> {
    let recording = Recording::open(&options.file)?;
    let data = Data::load(&options.data)?;
    let (seed, caveat) = (recording.header.seed, recording.caveat());
    let playhead = Playhead::new(recording, &data.header(seed))?;
    if let Some(caveat) = &caveat {
        tell(format_args!("note: {caveat}"));
    }
    if !options.headless {
        return window::open(
            data,
            Show::Replay { playhead, seed },
            options.window,
            options.output,
        );
    }
    let game = Game::new(&data.content, seed, devices(NullAudio::new()));
    let mut session = Session::new(game, Player::Recording(playhead));
    session.run_until(|session| Some(session.ticks()) == options.window.ticks)?;
    tell(format_args!(
        "all {} ticks agree with the recording",
        session.ticks()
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
    let game = Game::stress(&data.content, load, seed, devices(NullAudio::new()))?;
    let mut session = Session::new(game, Player::Keys);
    let ticks = options.window.ticks.unwrap_or(STRESS_TICKS);
    session.run_until(|session| session.ticks() == ticks)?;
    Ok(Report::new(&session, options.output).print()?)
}
