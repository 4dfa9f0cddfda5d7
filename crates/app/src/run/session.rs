//! A game with whoever plays it, and its history. With or without a window, every new tick goes
//! through here.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use kumiki_replay::{CrashLog, Error, GameError, History, Recording};
use kumiki_services::{Input, NullInput};

use super::loader::{Loader, NewHistory};
use super::recordings::check_data;
use crate::game::{Fields, MOST_PLAYERS, Playable};

/// The `kumiki_heap` scope whose allocations are not a tick's. A logger should run in it.
pub const LOG_SCOPE: &str = "logging";

/// How many allocations this thread has made outside [`LOG_SCOPE`]. `None` if the program's allocator
/// does not count them.
pub fn allocations() -> Option<u64> {
    kumiki_heap::is_installed().then(counted)
}

fn counted() -> u64 {
    kumiki_heap::thread_counts().allocations - kumiki_heap::scope_counts(LOG_SCOPE).allocations
}

/// Where a game's input comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayedBy {
    /// Keys, pads and fingers.
    People,
    /// The game's [bot or route](Playable::autoplay).
    Bot,
    /// The future of the history.
    Recording,
}

/// One run of a game: the game, its history, and whoever plays it.
pub struct Session<G: Playable> {
    /// The game. Change it only through the history.
    pub game: G,
    /// Its past.
    pub history: History<G>,
    pub(crate) player: PlayedBy,
    /// Whether this is the player's own game, which is saved and counts for the profile.
    pub(crate) is_own: bool,
    players: usize,
    history_bytes: usize,
    new_history: NewHistory<G>,
    crash_log: Option<Rc<RefCell<CrashLog<G>>>>,
    /// The history's revision and tick from which the crash log can go on.
    logged: Option<(u64, u64)>,
    /// Whether the history starts where a reload left the game.
    is_carried_over: bool,
    /// The ticks before that reload which the game does not count itself.
    earlier_ticks: u64,
    allocations: u64,
}

impl<G: Playable> Session<G> {
    /// A run that starts with `game` as it is.
    ///
    /// # Errors
    /// If the game cannot take a snapshot, or a bot is asked for and it has none.
    pub fn new(loader: &Loader<G>, mut game: G, player: PlayedBy) -> Result<Self, GameError> {
        if player == PlayedBy::Bot && game.autoplay().is_none() {
            return Err("this game has no bot or route for --autoplay to follow".into());
        }
        if player != PlayedBy::People || loader.settings.is_designers {
            game.mark_assisted();
        }
        let history = (loader.new_history)(&game, loader.settings.history_bytes)?;
        Ok(Self::with(loader, game, history, player))
    }

    /// A run that plays a recording, and checks each tick against it.
    ///
    /// # Errors
    /// If another game, other rules or other data made it.
    pub fn replay(loader: &Loader<G>, recording: &Recording) -> Result<Self, GameError> {
        let mut game = loader.new_game(recording.origin.seed)?;
        check_data(&recording.origin, &game.origin())?;
        let history = History::play(&mut game, recording, loader.settings.history_bytes)?;
        Ok(Self::with(loader, game, history, PlayedBy::Recording))
    }

    fn with(loader: &Loader<G>, game: G, history: History<G>, player: PlayedBy) -> Self {
        Self {
            game,
            history,
            player,
            is_own: player == PlayedBy::People && !loader.settings.is_designers,
            players: loader.controls().players(),
            history_bytes: loader.settings.history_bytes,
            new_history: loader.new_history,
            crash_log: None,
            logged: None,
            is_carried_over: false,
            earlier_ticks: 0,
            allocations: 0,
        }
    }

    /// The tick that the run is at. It counts on across loads and reloads.
    pub fn ticks(&self) -> u64 {
        self.earlier_ticks + self.history.tick()
    }

    /// Whether the history holds later ticks than the one that the game is at.
    pub fn is_in_the_past(&self) -> bool {
        self.history.tick() < *self.history.ticks().end()
    }

    /// Whether a recording has played to its end, after which a step does nothing.
    pub fn has_run_out(&self) -> bool {
        self.player == PlayedBy::Recording && !self.is_in_the_past()
    }

    /// The next tick's input: the bot's, or else that of the `players`. Any who are missing press nothing.
    pub fn next_input(&mut self, players: &[&dyn Input]) -> G::Input {
        if self.player == PlayedBy::Bot
            && let Some(input) = self.game.autoplay()
        {
            return input;
        }
        let all: [&dyn Input; MOST_PLAYERS] =
            std::array::from_fn(|player| players.get(player).copied().unwrap_or(&NullInput));
        self.game.input(&all[..self.players])
    }

    /// Runs one tick, of the recording or with the [next input](Self::next_input).
    ///
    /// # Errors
    /// As for [`History::step`] and [`History::forward`].
    pub fn step(&mut self, players: &[&dyn Input]) -> Result<(), Error> {
        self.counting(|session| {
            if session.player != PlayedBy::Recording {
                let input = session.next_input(players);
                return session.step_with(input);
            }
            let stepped = session.history.forward(&mut session.game);
            session.note_assistance();
            stepped.map(drop)
        })
    }

    pub(crate) fn step_with(&mut self, input: G::Input) -> Result<(), Error> {
        self.log_for_crash(&input);
        let stepped = self.history.step(&mut self.game, input);
        self.note_assistance();
        stepped
    }

    /// Does `work`, and counts what that allocates as the ticks'.
    pub(crate) fn counting<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let before = counted();
        let result = work(self);
        self.allocations += counted() - before;
        result
    }

    /// What a command prints when the run ends.
    ///
    /// # Errors
    /// If the game cannot hash its state.
    pub fn report(&self) -> Result<Fields, GameError> {
        let mut fields = Fields::default();
        fields.add("ticks", self.ticks());
        fields.add("outcome", self.game.outcome());
        fields.add("state_hash", format!("{:016x}", self.game.hash()?));
        fields.add("heap_allocations", allocations().map(|_| self.allocations));
        self.game.report(&mut fields);
        Ok(fields)
    }

    /// What to add to a tick of the history, to have the run's number for it.
    pub(crate) fn earlier_ticks(&self) -> u64 {
        self.earlier_ticks
    }

    /// Goes on with another game, whose history numbers its ticks as the run does.
    pub(crate) fn replace(&mut self, game: G, history: History<G>) {
        self.game = game;
        self.history = history;
        self.is_carried_over = false;
        self.earlier_ticks = 0;
    }

    /// Makes the history reach back through `earlier`, which numbers its ticks as the run does.
    pub(crate) fn prepend(&mut self, earlier: History<G>) -> Result<(), Error> {
        self.history.prepend(&mut self.game, earlier)?;
        self.is_carried_over = false;
        self.earlier_ticks = 0;
        Ok(())
    }

    pub(crate) fn keep_crash_log(&mut self) -> Rc<RefCell<CrashLog<G>>> {
        let log = self.crash_log.get_or_insert_default();
        log.borrow_mut().restart(&self.game);
        self.logged = Some((self.history.revision(), self.history.tick()));
        log.clone()
    }

    fn log_for_crash(&mut self, input: &G::Input) {
        if let Some(log) = &self.crash_log {
            let (revision, tick) = (self.history.revision(), self.history.tick());
            if self.logged.replace((revision, tick + 1)) != Some((revision, tick)) {
                log.borrow_mut().restart(&self.game);
            }
            log.borrow_mut().note(&self.game, input);
        }
    }

    /// Tells the game if its run has had help. A seek may have made it forget.
    pub(crate) fn note_assistance(&mut self) {
        if !self.is_own || self.history.is_altered() {
            self.game.mark_assisted();
        }
    }

    /// Goes on from a save, and gives the warning if there is one.
    pub(crate) fn load(&mut self, save: &[u8]) -> Result<Option<String>, Error> {
        let warning = self.history.load(&mut self.game, save)?;
        // The save says for itself whether it had help.
        self.history.reset_altered();
        Ok(warning)
    }

    /// Puts a new game in place of this one. A recording that is being written goes on.
    pub(crate) fn restart(&mut self, new: G) -> Result<(), Error> {
        if !self.history.is_recording() {
            self.history = (self.new_history)(&new, self.history_bytes)?;
            self.logged = None;
            self.game = new;
            self.is_carried_over = false;
            self.earlier_ticks = 0;
        } else if self.history.ticks() != (0..=0) || self.game.hash()? != new.hash()? {
            self.load(&kumiki_replay::save(&new)?)?;
        }
        Ok(())
    }

    /// Goes on in `new`, a game of other data, with the progress so far. The history starts again.
    pub(crate) fn carry_over_to(&mut self, mut new: G) -> Result<(), Error> {
        new.carry_over(&self.game)?;
        new.mark_assisted();
        let history = (self.new_history)(&new, self.history_bytes)?;
        self.logged = None;
        self.earlier_ticks = self.ticks().saturating_sub(history.tick());
        self.is_carried_over = true;
        self.history = history;
        self.game = new;
        Ok(())
    }

    /// Runs the same input again in `new`, a game of other data.
    pub(crate) fn run_again_in(&mut self, mut new: G) -> Result<(), Error> {
        if self.is_carried_over {
            let now = self.history.tick();
            self.history.seek(&mut self.game, 0)?;
            let carried = new.carry_over(&self.game);
            self.history.seek(&mut self.game, now)?;
            carried?;
        }
        self.history.rerun(&mut self.game, new)
    }

    /// Looks at the game as it is at its latest tick, whichever tick it is at.
    pub(crate) fn at_latest_tick<R>(&mut self, look: impl FnOnce(&G) -> R) -> Result<R, Error> {
        let (now, is_in_the_past) = (self.history.tick(), self.is_in_the_past());
        if is_in_the_past {
            self.history.seek(&mut self.game, u64::MAX)?;
        }
        self.note_assistance();
        let seen = look(&self.game);
        if is_in_the_past {
            self.history.seek(&mut self.game, now)?;
        }
        Ok(seen)
    }
}

impl<G: Playable> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("player", &self.player)
            .field("history", &self.history)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn with_no_counting_allocator_there_is_no_count() {
        assert_eq!(super::allocations(), None);
    }
}
