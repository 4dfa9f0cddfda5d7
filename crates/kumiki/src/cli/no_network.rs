//! Stands in for `network.rs` on the web, and without the feature `net`.

use clap::Args;
use kumiki_app::{Fields, Loader, Playable, Runner, Session};
use kumiki_replay::GameError;

/// It has no flags, since this build has no network.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Network {}

impl Network {
    pub(super) fn is_wanted(&self) -> bool {
        false
    }

    pub(super) fn simulate<G: Playable>(
        &self,
        _: &Loader<G>,
        _: &mut Session<G>,
        _: impl Fn(&G) -> bool,
        _: impl FnOnce(&mut Session<G>) -> Result<(), GameError>,
    ) -> Result<Fields, GameError> {
        Err("this build has no network".into())
    }

    pub(super) fn connect<G: Playable>(&self, _: &mut Runner<G>) -> Result<(), GameError> {
        Ok(())
    }

    pub(super) fn report<G: Playable>(_: &Runner<G>, _: &mut Fields) {}
}
