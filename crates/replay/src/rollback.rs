//! A simulation under ggrs.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

use ggrs::{Config, GgrsRequest, InputStatus, PredictRepeatLast};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::ring::Ring;
use crate::simulation::{Pass, Simulation};

/// The ggrs [`Config`] of a game in which each player sends an `I` a tick, from an address `A`. It needs
/// the feature `ggrs`.
///
/// ggrs guesses that a player's input stays as it was. So send which buttons are held, and work out in
/// the tick which were pressed.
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

/// Does what a ggrs session asks of a game. It needs the feature `ggrs`.
///
/// ```
/// # use kumiki_replay::{Error, Peers, Rollback, Simulation, ggrs};
/// fn tick<S: Simulation<Input = [u8; 2]>>(
///     session: &mut ggrs::P2PSession<Peers<u8>>,
///     rollback: &mut Rollback<S>,
///     game: &mut S,
///     (player, buttons): (usize, u8),
/// ) -> Result<(), Box<dyn std::error::Error>> {
///     session.add_local_input(player, buttons)?;
///     rollback.run(game, session.advance_frame()?, |inputs| [inputs[0].0, inputs[1].0])?;
///     Ok(())
/// }
/// ```
pub struct Rollback<S: Simulation> {
    ring: Ring<S>,
    /// The game's tick at ggrs's frame 0.
    start: u64,
    /// The latest tick that has been run.
    newest: u64,
}

impl<S: Simulation> Rollback<S> {
    /// For a session that starts from the game's present state, and whose `max_prediction` is this.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn new(game: &S, max_prediction: usize) -> Result<Self, Error> {
        Ok(Self {
            ring: Ring::new(game, max_prediction + 2)?,
            start: game.ticks(),
            newest: game.ticks(),
        })
    }

    /// Carries out the requests of one `advance_frame`. `join` makes the game's input from the players'.
    ///
    /// A tick is [live](Pass::Live) the first time that it runs, and catches up every other time.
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
                    game.restore(self.ring.get(self.start + frame as u64)?)?;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let is_new = game.ticks() >= self.newest;
                    game.step(
                        &join(&inputs),
                        if is_new { Pass::Live } else { Pass::CatchUp },
                    );
                    self.newest = self.newest.max(game.ticks());
                }
            }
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
