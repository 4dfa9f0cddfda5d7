//! One function a subcommand.

mod examine;
mod running;

use anyhow::Result;

pub(crate) use self::running::play;
use crate::cli::Command;

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(options) => play(options),
        Command::Sim(options) => running::sim(&options),
        Command::Synctest(options) => running::synctest(&options),
        Command::Replay(options) => running::replay(options),
        Command::Stress(options) => running::stress(options),
        Command::Check(paths) => examine::check(&paths),
        Command::Level { file } => examine::level(&file),
        Command::Wiring { mermaid } => examine::wiring(mermaid),
    }
}
