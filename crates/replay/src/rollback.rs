//! A simulation under ggrs.

use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

use ggrs::{
    Config, GgrsRequest, InputStatus, P2PSession, PlayerHandle, PredictRepeatLast, SessionState,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, GameError};
use crate::ring::Ring;
use crate::simulation::{Pass, Simulation};

/// The ggrs [`Config`] of a game in which each player sends an `I` a tick, from an address `A`. It needs
/// the feature `ggrs`.
///
/// ggrs guesses that a player's input stays as it was. So send which buttons are held, and work out in
/// the tick which were pressed.
///
/// Every input must have the same length in bincode, so `I` must hold no `Option` or list.
#[derive(Debug)]
pub struct Peers<I, A = SocketAddr>(PhantomData<fn() -> (I, A)>);

impl<I, A> Config for Peers<I, A>
where
    I: Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = I;
    type InputPredictor = PredictRepeatLast;
    /// The snapshots stay in [`Rollback`]'s ring. ggrs keeps only their hashes.
    type State = ();
    type Address = A;
}

/// Whoever is ahead runs this many ticks between two waits.
const BETWEEN_WAITS: u32 = 3;
/// A player who is being disconnected is overtaken within this many ticks, or else in the next call.
const MOST_TO_OVERTAKE: usize = 32;

/// Runs a game under a ggrs session. It needs the feature `ggrs`.
///
/// A tick is [live](Pass::Live) exactly once, when every player's input is known. So both players' sounds are
/// heard once, as late as the link is slow, and nothing is stored on a guess.
///
/// ```
/// # use kumiki_replay::{Error, Peers, Rollback, Simulation, ggrs};
/// fn tick<S: Simulation<Input = [u8; 2]>>(
///     session: &mut ggrs::P2PSession<Peers<u8>>,
///     rollback: &mut Rollback<S>,
///     game: &mut S,
///     (player, buttons): (usize, u8),
/// ) -> Result<bool, Error> {
///     rollback.advance(game, session, &[(player, buttons)], |inputs| [inputs[0].0, inputs[1].0])
/// }
/// ```
pub struct Rollback<S: Simulation> {
    ring: Ring<S>,
    max_prediction: u64,
    /// The game's tick at ggrs's frame 0.
    start: u64,
    /// The ticks before this one have been live.
    live: u64,
    /// The input of each tick from there to the game's.
    inputs: VecDeque<S::Input>,
    /// The players to disconnect, as soon as ggrs can bear it.
    leaving: Vec<PlayerHandle>,
    since_wait: u32,
}

impl<S: Simulation> Rollback<S> {
    /// For a session that starts from the game's present state, and whose `max_prediction` is this.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn new(game: &S, max_prediction: usize) -> Result<Self, Error> {
        Ok(Self {
            ring: Ring::new(game, max_prediction + 2)?,
            max_prediction: max_prediction as u64,
            start: game.ticks(),
            live: game.ticks(),
            inputs: VecDeque::with_capacity(max_prediction + 2),
            leaving: Vec::new(),
            since_wait: 0,
        })
    }

    /// Does one tick's work: call it 60 times a second. `local` has each local player's input, and `join` makes
    /// the game's input from all the players'.
    ///
    /// It gives false if it did not take the input, because the session has not started or waits for a peer.
    ///
    /// # Errors
    /// If the game fails, or `local` does not match the session's local players.
    pub fn advance<C: Config>(
        &mut self,
        game: &mut S,
        session: &mut P2PSession<C>,
        local: &[(PlayerHandle, C::Input)],
        mut join: impl FnMut(&[(C::Input, InputStatus)]) -> S::Input,
    ) -> Result<bool, Error> {
        session.poll_remote_clients();
        // `frames_ahead` changes only when a frame is advanced, so waiting for it to fall would never end.
        self.since_wait = self.since_wait.saturating_add(1);
        if session.frames_ahead() > 2 && self.since_wait > BETWEEN_WAITS {
            self.since_wait = 0;
            return Ok(false);
        }
        if session.current_state() != SessionState::Running {
            return Ok(false);
        }

        let before = game.ticks();
        for _ in 0..MOST_TO_OVERTAKE {
            for &(player, input) in local {
                (session.add_local_input(player, input)).map_err(GameError::from)?;
            }
            let requests = session.advance_frame().map_err(GameError::from)?;
            self.disconnect_overtaken(session, &requests);
            self.run(game, requests, &mut join)?;
            if self.leaving.is_empty() {
                break;
            }
        }
        let confirmed = u64::try_from(session.confirmed_frame() + 1).unwrap_or(0);
        self.make_live(game, self.start + confirmed)?;
        Ok(game.ticks() > before)
    }

    /// Goes on without a remote player, from the next [`advance`](Self::advance). Use it in place of the
    /// session's `disconnect_player`, which panics if that player's input is just up to date.
    pub fn disconnect(&mut self, player: PlayerHandle) {
        self.leaving.push(player);
    }

    /// Disconnects each of those who are leaving, if the session is past their last input.
    fn disconnect_overtaken<C: Config>(
        &mut self,
        session: &mut P2PSession<C>,
        requests: &[GgrsRequest<C>],
    ) {
        let is_past = |player: PlayerHandle| match requests.last() {
            Some(GgrsRequest::AdvanceFrame { inputs }) if self.max_prediction > 0 => {
                let is_known = |(_, status): &(_, _)| *status == InputStatus::Confirmed;
                session.local_player_handles().contains(&player)
                    || !inputs.get(player).is_some_and(is_known)
            }
            // It has stalled, or never guesses.
            _ => self.max_prediction == 0 || session.remote_player_handles() == [player],
        };
        let (past, others) = self.leaving.iter().partition(|&&player| is_past(player));
        self.leaving = others;
        for player in Vec::into_iter(past) {
            if let Err(error) = session.disconnect_player(player) {
                tracing::warn!("player {player} is not disconnected: {error}");
            }
        }
    }

    /// Carries out the requests of one `advance_frame`, for a sync test or a spectator. For players,
    /// [`advance`](Self::advance) also keeps pace, and learns sooner that a guess was right.
    ///
    /// # Errors
    /// If the game fails, or the session goes back further than `max_prediction`.
    pub fn run<C: Config>(
        &mut self,
        game: &mut S,
        requests: Vec<GgrsRequest<C>>,
        mut join: impl FnMut(&[(C::Input, InputStatus)]) -> S::Input,
    ) -> Result<(), Error> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    self.ring.keep(game)?;
                    cell.save(frame, None, Some(game.hash()?.into()));
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    let tick = self.start + frame as u64;
                    game.restore(self.ring.get(tick)?)?;
                    self.inputs
                        .truncate(tick.saturating_sub(self.live) as usize);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let is_guess = inputs.iter().any(|it| it.1 == InputStatus::Predicted);
                    self.step(game, join(&inputs), is_guess)?;
                }
            }
        }
        // ggrs guesses no further back than this.
        self.make_live(game, game.ticks().saturating_sub(self.max_prediction))
    }

    fn step(&mut self, game: &mut S, input: S::Input, is_guess: bool) -> Result<(), Error> {
        if game.ticks() < self.live {
            game.step(&input, Pass::CatchUp);
        } else if is_guess {
            // `make_live` comes back here, and with sparse saving ggrs does not ask for it.
            if self.inputs.is_empty() {
                self.ring.keep(game)?;
            }
            game.step(&input, Pass::CatchUp);
            self.inputs.push_back(input);
        } else {
            self.make_live(game, game.ticks())?;
            game.step(&input, Pass::Live);
            self.live = game.ticks();
        }
        Ok(())
    }

    /// Runs the ticks before `confirmed` live, if they have not been, and comes back to the present.
    fn make_live(&mut self, game: &mut S, confirmed: u64) -> Result<(), Error> {
        let newly = confirmed.min(game.ticks()).saturating_sub(self.live);
        if newly == 0 {
            return Ok(());
        }
        game.restore(self.ring.get(self.live)?)?;
        for input in self.inputs.drain(..newly as usize) {
            game.step(&input, Pass::Live);
        }
        self.live = game.ticks();
        self.ring.keep(game)?;
        for input in &self.inputs {
            game.step(input, Pass::CatchUp);
        }
        Ok(())
    }
}

impl<S: Simulation> Debug for Rollback<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rollback")
            .field("ring", &self.ring)
            .finish_non_exhaustive()
    }
}
