//! `play`, which is also what a game does with no command.

use clap::Args;
use kumiki_app::Definition;
use kumiki_replay::GameError;

use super::arguments::{Output, Start, Window};
use super::files::{self, PNG, RECORDING};
use super::network::Network;

/// The flags of `play`.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Play {
    /// How it starts.
    #[command(flatten)]
    pub start: Start,
    /// Its window.
    #[command(flatten)]
    pub window: Window,
    /// With whom it plays.
    #[command(flatten)]
    pub network: Network,
    /// What it prints.
    #[command(flatten)]
    pub output: Output,
}

impl Play {
    /// Opens the game that `define` defines.
    ///
    /// # Errors
    /// If a file is bad, there is no display, or the game fails.
    pub fn run<D: Definition>(self, define: impl Fn() -> D + 'static) -> Result<(), GameError> {
        let Self {
            start,
            window,
            network,
            output,
        } = self;
        if network.is_wanted() && window.screenshot.is_some() {
            return Err("--screenshot waits for nobody, so it cannot play over a network".into());
        }
        files::check_writable([(RECORDING, &start.record), (PNG, &window.screenshot)])?;
        let loader = start.data.load(define)?;
        let mut session = start.session(&loader)?;
        let how = (start.seed, output, "the command `sim`");
        // An older recording is not replaced unless the window opens.
        let recorded = move || start.begin_recording(&mut session).map(|()| session);
        window.open(loader, recorded, network, how)
    }
}
