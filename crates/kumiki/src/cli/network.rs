//! The flags that play with another process.

use std::time::Duration;

use clap::Args;
use kumiki_app::net::{Conditions, Link, Netplay};
use kumiki_app::{Fields, Loader, Playable, Runner, Session};
use kumiki_replay::GameError;

use crate::logging::tell;

const HEADING: &str = "Over a network";

/// With whom to play a game for two.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Network {
    /// Wait for the second player on UDP, at NAME:PORT, or at a PORT of every address
    #[arg(long, help_heading = HEADING, value_name = "ADDR", group = "peer")]
    pub host: Option<String>,
    /// Be the second player of the host at NAME:PORT
    #[arg(long, help_heading = HEADING, value_name = "ADDR", group = "peer", requires = "code", conflicts_with = "load")]
    pub join: Option<String>,
    /// Only who has this can join [default: the host makes one up]
    #[arg(long, help_heading = HEADING, value_name = "WORD", requires = "peer")]
    pub code: Option<String>,
    /// Hold back each packet that arrives
    #[arg(long, help_heading = HEADING, value_name = "MS", requires = "peer", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub delay: Option<u16>,
    /// Hold each back by up to this much more
    #[arg(long, help_heading = HEADING, value_name = "MS", requires = "peer", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub jitter: Option<u16>,
    /// Lose this share of them
    #[arg(long, help_heading = HEADING, value_name = "PERCENT", requires = "peer", value_parser = clap::value_parser!(u8).range(..=100))]
    pub loss: Option<u8>,
}

impl Network {
    pub(super) fn is_wanted(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }

    fn open<G: Playable>(
        &self,
        loader: &Loader<G>,
        session: &Session<G>,
    ) -> Result<Netplay<G>, GameError> {
        let code = self.code.as_deref();
        let link = match (&self.host, &self.join) {
            (Some(address), _) => Link::host(address, code)?,
            (None, address) => Link::join(address.as_deref().unwrap_or(""), code.unwrap_or(""))?,
        };
        let milliseconds = |flag: Option<u16>| Duration::from_millis(flag.unwrap_or(0).into());
        let mut conditions = Conditions::default();
        conditions.delay = milliseconds(self.delay);
        conditions.jitter = milliseconds(self.jitter);
        conditions.loss = f32::from(self.loss.unwrap_or(0)) / 100.0;

        let netplay = Netplay::new(link.under(conditions), loader, session)?;
        if self.host.is_some() {
            let (address, code) = (netplay.link().address(), netplay.link().code());
            tell(format_args!("hosting on {address} with the code {code}"));
        }
        Ok(netplay)
    }

    /// Plays until `is_done`, and gives the session's report. `stop` is called first, however play has ended.
    pub(super) fn simulate<G: Playable>(
        &self,
        loader: &Loader<G>,
        session: &mut Session<G>,
        is_done: impl Fn(&G) -> bool,
        stop: impl FnOnce(&mut Session<G>) -> Result<(), GameError>,
    ) -> Result<Fields, GameError> {
        let mut netplay = self.open(loader, session)?;
        let played = netplay.run(loader, session, |session| is_done(&session.game));
        let (figures, has_started) = (netplay.figures(), netplay.has_started());
        drop(netplay);
        let stopped = if has_started { stop(session) } else { Ok(()) };
        played?;
        stopped?;
        let mut report = session.report()?;
        report.add("network", figures);
        Ok(report)
    }

    /// Makes a window's runner wait for the other player, if a flag asks for that.
    pub(super) fn connect<G: Playable>(&self, runner: &mut Runner<G>) -> Result<(), GameError> {
        match self.is_wanted() {
            true => runner.play_online(self.open(runner.loader(), runner.session())?),
            false => Ok(()),
        }
    }

    pub(super) fn report<G: Playable>(runner: &Runner<G>, report: &mut Fields) {
        if let Some(figures) = runner.network_figures() {
            report.add("network", figures);
        }
    }
}
