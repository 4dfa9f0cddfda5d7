//! One game with another process, from the greeting to the parting.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use kumiki_replay::{Error, GameError};
use kumiki_services::{Input, MemoryInput};
use serde::Serialize;

use super::desync::{self, Tape};
use super::link::Link;
use super::message::{self, Hello, Message};
use super::pad::Layout;
use super::parting::{PATIENCE, Parting};
use super::timeline::Timeline;
use crate::game::{Playable, Sounds};
use crate::run::{Loader, PlayedBy, Session};

/// How long a side that is leaving waits for a sign that its last messages have arrived.
const LINGER: Duration = Duration::from_secs(2);

/// One game with another process. The host is the first player, and its session is where both start.
///
/// The session only ever runs confirmed ticks, so it can be saved or recorded at any time.
pub struct Netplay<G: Playable> {
    link: Link,
    layout: Layout,
    phase: Phase,
    timeline: Option<Timeline<G>>,
    /// The session's recording, unless it had one already.
    tape: Option<Tape>,
    desync_folder: PathBuf,
}

#[derive(Debug)]
enum Phase {
    Greeting,
    /// A guest waits for the save.
    Greeted {
        is_peer_a_bot: bool,
    },
    Playing,
    /// The states at this tick differ, and the other side's is on its way.
    Comparing(u64),
    /// It will end so, once the other side has all that was sent.
    Leaving(Result<(), Parting>),
}

/// What one [step](Netplay::step) is given.
pub(crate) struct Turn<'a, G: Playable> {
    /// All of them work our player.
    pub(crate) controls: &'a [&'a dyn Input],
    /// Whether a step is one tick of a clock. If not, it runs as many ticks as it can.
    pub(crate) is_timed: bool,
    pub(crate) is_done: &'a dyn Fn(&Session<G>) -> bool,
    pub(crate) hear: &'a mut dyn FnMut(&Sounds),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// The shown game ran.
    Moved,
    /// It waits for the other side.
    Waiting,
    /// Both sides have reached the last tick, in the same state.
    Done,
}

/// How a game over a network has gone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// How many times a guess was wrong.
    pub rollbacks: u64,
    /// The ticks between reading an input and running it.
    pub input_delay: usize,
    /// How long an input takes to arrive and be acknowledged.
    pub round_trip_ms: u64,
}

impl<G: Playable> Netplay<G> {
    /// A game that starts when the other player has come, and has the same rules and data.
    ///
    /// # Errors
    /// If the game is not for two, or its bot plays and cannot [work one player](Playable::work_controls).
    pub fn new(
        mut link: Link,
        loader: &Loader<G>,
        session: &Session<G>,
    ) -> Result<Self, GameError> {
        let layout = Layout::of(loader.controls())?;
        let is_bot = session.player == PlayedBy::Bot;
        let works = |input| G::work_controls(&input, 0, &mut MemoryInput::new());
        if is_bot && !session.game.autoplay().is_some_and(works) {
            return Err("over a network, --autoplay needs `Playable::work_controls`".into());
        }
        let origin = session.game.origin();
        Hello { origin, is_bot }.send(&mut link)?;
        Ok(Self {
            link,
            layout,
            phase: Phase::Greeting,
            timeline: None,
            tape: None,
            desync_folder: std::env::temp_dir(),
        })
    }

    /// Sets where a desync leaves its recording. By default, that is the system's temporary folder.
    #[must_use]
    pub fn desync_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.desync_folder = folder.into();
        self
    }

    /// Plays as fast as the link allows, until both sides agree on a state of which `is_done` is true.
    ///
    /// # Errors
    /// If it cannot start, or ends before that.
    pub fn run(
        &mut self,
        loader: &Loader<G>,
        session: &mut Session<G>,
        is_done: impl Fn(&Session<G>) -> bool,
    ) -> Result<(), Parting> {
        loop {
            let turn = Turn {
                controls: &[],
                is_timed: false,
                is_done: &is_done,
                hear: &mut |_| {},
            };
            let status = self.step(loader, session, turn)?;
            self.take_recording_failure().map_or(Ok(()), Err)?;
            match status {
                Status::Moved => {}
                Status::Waiting => self.link.socket().wait(),
                Status::Done => return Ok(()),
            }
        }
    }

    /// Whether the other player has come, and the session holds the host's game.
    pub fn has_started(&self) -> bool {
        self.timeline.is_some()
    }

    /// How it has gone so far.
    pub fn figures(&self) -> Figures {
        let timeline = self.timeline.as_ref();
        Figures {
            rollbacks: timeline.map_or(0, |timeline| timeline.rollbacks),
            input_delay: timeline.map_or(0, Timeline::delay),
            round_trip_ms: self.link.round_trip().as_millis() as u64,
        }
    }

    /// The way to the other player.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The game to draw, once play has started. It is ahead of the session's, on a guess.
    pub(crate) fn shown(&self) -> Option<&G> {
        Some(&self.timeline.as_ref()?.shown)
    }

    pub(crate) fn shown_mut(&mut self) -> Option<&mut G> {
        Some(&mut self.timeline.as_mut()?.shown)
    }

    pub(crate) fn take_recording_failure(&mut self) -> Option<Error> {
        self.timeline.as_mut()?.recording_failure.take()
    }

    /// Ends the recording that was kept in case of a desync.
    pub(crate) fn drop_tape(&mut self, session: &mut Session<G>) {
        if self.tape.take().is_some() {
            let _ = session.history.stop_recording();
        }
    }

    /// Takes in what has come, plays, and sends. It never blocks.
    pub(crate) fn step(
        &mut self,
        loader: &Loader<G>,
        session: &mut Session<G>,
        mut turn: Turn<'_, G>,
    ) -> Result<Status, Parting> {
        self.link.poll();
        let read = self.read_messages(loader, session);
        let play = |session: &mut _| self.play(session, &mut turn);
        let played = read.and_then(|()| session.counting(play));
        let has_moved = played.unwrap_or_else(|parting| {
            self.phase = Phase::Leaving(Err(parting));
            false
        });
        self.link.flush();
        match self.ending(session) {
            Some(ending) => ending.map(|()| Status::Done),
            None if has_moved => Ok(Status::Moved),
            None => Ok(Status::Waiting),
        }
    }

    fn read_messages(
        &mut self,
        loader: &Loader<G>,
        session: &mut Session<G>,
    ) -> Result<(), Parting> {
        let mut incoming = std::mem::take(&mut self.link.incoming);
        let mut rest = &incoming[..];
        while !matches!(self.phase, Phase::Leaving(_))
            && let Some(message) = message::next(&mut rest)?
        {
            self.obey(message, loader, session)?;
        }
        let unread = match self.phase {
            Phase::Leaving(_) => 0,
            _ => rest.len(),
        };
        incoming.drain(..incoming.len() - unread);
        self.link.incoming = incoming;
        Ok(())
    }

    fn obey(
        &mut self,
        message: Message<'_>,
        loader: &Loader<G>,
        session: &mut Session<G>,
    ) -> Result<(), Parting> {
        match (message, &self.phase, &mut self.timeline) {
            (Message::Hello(protocol, bytes), Phase::Greeting, _) => {
                let is_peer_a_bot = Hello::accept(protocol, bytes, &session.game.origin())?.is_bot;
                self.phase = Phase::Greeted { is_peer_a_bot };
                if self.link.is_host() {
                    let save = kumiki_replay::save(&session.game)?;
                    Message::Start(&save).send(&mut self.link)?;
                    self.start(&save, is_peer_a_bot, loader, session)?;
                }
            }
            (Message::Start(save), &Phase::Greeted { is_peer_a_bot }, _) => {
                let game = hosts_game(loader, save).map_err(|error| {
                    Parting::refused(&format!("a save that does not load here: {error}"))
                })?;
                session.restart(game)?;
                self.start(save, is_peer_a_bot, loader, session)?;
            }
            (Message::Input(..) | Message::Hash(_), Phase::Comparing(_), _) => {}
            (Message::Input(pad, lead), _, Some(timeline)) => {
                timeline.add_their_input(pad, lead)?
            }
            (Message::Hash(hash), _, Some(timeline)) => timeline.add_their_hash(hash)?,
            (Message::State(save), _, Some(_)) => return Err(self.compare(save, session)?),
            _ => return Err(Parting::Garbled),
        }
        Ok(())
    }

    fn start(
        &mut self,
        save: &[u8],
        is_peer_a_bot: bool,
        loader: &Loader<G>,
        session: &mut Session<G>,
    ) -> Result<(), GameError> {
        if !session.history.is_recording() {
            let tape = self.tape.insert(Tape::new());
            session.history.record(&session.game, tape.clone())?;
        }
        // Both sides load it, so they lack the same unsaved fields, and each recording starts with it.
        session.load(save)?;
        let seed = kumiki_replay::save_origin(save)?.seed;
        let new_game = || loader.new_game(seed);
        let timeline = Timeline::new(
            new_game,
            self.layout,
            session,
            &mut self.link,
            is_peer_a_bot,
        );
        self.timeline = Some(timeline?);
        self.phase = Phase::Playing;
        tracing::info!("network: playing from tick {}", session.ticks());
        Ok(())
    }

    /// Says whether the shown game moved.
    fn play(&mut self, session: &mut Session<G>, turn: &mut Turn<'_, G>) -> Result<bool, Parting> {
        let (Phase::Playing, Some(timeline)) = (&self.phase, &mut self.timeline) else {
            return Ok(false);
        };
        let link = &mut self.link;
        timeline.read(turn.controls);
        timeline.pace.suit(link.round_trip());
        timeline.confirm(session, link, turn.is_done, turn.hear)?;
        let mut has_moved = false;
        if turn.is_timed {
            let waits = timeline.pace.should_wait(timeline.lead());
            has_moved = !waits && timeline.advance(link, turn.hear)?;
        } else {
            while timeline.advance(link, turn.hear)? {
                has_moved = true;
            }
        }
        timeline.confirm(session, link, turn.is_done, turn.hear)?;

        self.look_for_desync()?;
        if self.timeline.as_ref().is_some_and(Timeline::is_all_checked) && (turn.is_done)(session) {
            self.phase = Phase::Leaving(Ok(()));
        }
        Ok(has_moved)
    }

    /// On finding one, it sends the other side our state.
    fn look_for_desync(&mut self) -> Result<(), GameError> {
        if let (Phase::Playing, Some(timeline)) = (&self.phase, &mut self.timeline)
            && let Some(tick) = timeline.find_desync()
        {
            self.phase = Phase::Comparing(tick);
            Message::State(&desync::our_state(timeline, tick)?).send(&mut self.link)?;
        }
        Ok(())
    }

    fn compare(&mut self, save: &[u8], session: &mut Session<G>) -> Result<Parting, GameError> {
        // The other side had our hash, and has sent its own before this.
        self.look_for_desync()?;
        let (&Phase::Comparing(tick), Some(timeline)) = (&self.phase, &mut self.timeline) else {
            return Ok(Parting::Garbled);
        };
        let difference = desync::difference(timeline, tick, save);
        Ok(self.report_desync(tick, difference, session))
    }

    fn report_desync(
        &mut self,
        tick: u64,
        difference: String,
        session: &mut Session<G>,
    ) -> Parting {
        let recording = match (session.history.stop_recording(), self.tape.take()) {
            (Err(error), _) => format!("There is no whole recording: {error}"),
            (Ok(()), Some(tape)) => tape.leave_in(&self.desync_folder, self.link.is_host()),
            (Ok(()), None) => "The recording that was being written ends here".to_owned(),
        };
        Parting::Desync {
            tick,
            difference,
            recording,
        }
    }

    /// How it has ended, if it has.
    fn ending(&mut self, session: &mut Session<G>) -> Option<Result<(), Parting>> {
        let (silence, link) = (self.link.silence(), &self.link);
        let ending = match &mut self.phase {
            Phase::Leaving(ending) => {
                let is_over = link.is_all_delivered() || link.has_peer_left() || silence > LINGER;
                is_over.then(|| std::mem::replace(ending, Err(Parting::Left)))?
            }
            _ if silence <= PATIENCE && !link.has_peer_left() => return None,
            _ if !link.has_peer() && link.is_host() => return None,
            _ if !link.has_peer() => Err(Parting::NoAnswer),
            &mut Phase::Comparing(tick) => {
                let difference = "the state is not known, since it never arrived".to_owned();
                Err(self.report_desync(tick, difference, session))
            }
            _ if link.has_peer_left() => Err(Parting::Left),
            _ => Err(Parting::Silent),
        };
        self.drop_tape(session);
        Some(ending)
    }
}

fn hosts_game<G: Playable>(loader: &Loader<G>, save: &[u8]) -> Result<G, GameError> {
    let mut game = loader.new_game(kumiki_replay::save_origin(save)?.seed)?;
    kumiki_replay::load(&mut game, save)?;
    Ok(game)
}

impl<G: Playable> fmt::Debug for Netplay<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Netplay")
            .field("link", &self.link)
            .field("phase", &self.phase)
            .finish_non_exhaustive()
    }
}
