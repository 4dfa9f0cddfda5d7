//! When the runner saves and loads. [`crate::progress`] has the rules of what may be written where.

use std::cell::RefCell;

use kumiki_replay::{Error, GameError};

use super::notices::{Lasting, Notice};
use super::request::Question;
use super::state::Runner;
use crate::game::{Outcome, Playable, Screen};
use crate::progress::{Listed, Slot, Summary, Written};
use crate::run::Loader;

/// The ticks of play between saves, when nothing else has caused one.
const INTERVAL: u32 = 30 * 60;
/// The ticks between tries, while the storage fails or an option is being changed.
const RETRY: u64 = 60;

/// Whether a write may wait for the disk. If not, a later tick finishes it.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    Yes,
    No,
}

/// Tells what a save holds by loading it into a spare game.
fn describer<G: Playable>(loader: &Loader<G>) -> impl Fn(&[u8]) -> Result<Summary, String> {
    let spare = RefCell::new(None);
    let describe = move |save: &[u8]| -> Result<Summary, GameError> {
        let mut spare = spare.borrow_mut();
        let game = match &mut *spare {
            Some(game) => game,
            None => spare.insert(loader.new_game(0)?),
        };
        kumiki_replay::load(game, save)?;
        Ok(Summary {
            room: game.room().to_owned(),
            ticks: game.ticks(),
        })
    };
    move |save| describe(save).map_err(|error| error.to_string())
}

impl<G: Playable> Runner<G> {
    /// Saves on entering a room and at intervals, and tries again after a failure. It is called in
    /// every tick.
    pub(super) fn keep_progress(&mut self) {
        let room = self.session.game.room();
        if self.room != room {
            room.clone_into(&mut self.room);
            self.stale.room |= !self.online.is_linked();
            // In the next tick, since this frame has the room's art to load.
            self.clocks.since_save = self.clocks.since_save.max(INTERVAL - 1);
        }
        let is_due = self.clocks.since_save >= INTERVAL;
        let is_behind = self.not_saved().is_some() || self.options.have_changed();
        let is_retry = is_behind && self.clocks.since_start.is_multiple_of(RETRY);
        if is_due && !self.session.is_in_the_past() {
            self.save_latest(Wait::No);
        } else if is_retry || self.shelf.is_ready() {
            self.store(Wait::No);
        }
        if !self.shelf.complaints.is_empty() {
            let complaints = std::mem::take(&mut self.shelf.complaints);
            self.warn(|words| &words.cannot_read, complaints.join("\n"));
        }
    }

    /// Saves the player's own game as it is at its latest tick, with the profile and the options.
    pub(super) fn save_progress(&mut self) {
        self.save_latest(Wait::Yes);
    }

    fn save_latest(&mut self, wait: Wait) {
        self.clocks.since_save = 0;
        let point = Some(self.latest_point());
        if self.session.is_own && self.saved_at != point {
            let save = |game: &G| {
                let is_worth_saving = game.outcome() == Outcome::Playing && game.ticks() > 0;
                is_worth_saving.then(|| Ok((kumiki_replay::save(game)?, game.ticks())))
            };
            match self
                .session
                .at_latest_tick(save)
                .and_then(Option::transpose)
            {
                Ok(Some((save, ticks))) => self.slots.put(Slot::Continue, save, ticks),
                Ok(None) => {}
                Err(error) => {
                    self.store(wait);
                    return self.show_not_saved(error.into());
                }
            }
            self.saved_at = point;
        }
        self.store(wait);
    }

    /// Why something has not been saved, for as long as it has not.
    pub(super) fn not_saved(&self) -> Option<&str> {
        (self.notices.text_of(Lasting::NotSaved)).or(self.notices.text_of(Lasting::Unsavable))
    }

    /// For a state that the game itself cannot save. That lasts until a later state is saved.
    fn show_not_saved(&mut self, error: GameError) {
        let notice = Notice::warning(&self.words().not_saved, error);
        self.notices.set(Lasting::Unsavable, Some(notice));
    }

    /// Writes all that waits to be written.
    fn store(&mut self, wait: Wait) {
        let had_failed = self.notices.text_of(Lasting::NotSaved).is_some();
        self.shelf.put_off = None;
        self.shelf.may_wait = wait == Wait::Yes;
        let saves = self.store_saves();
        let Self { session, shelf, .. } = self;
        if shelf.put_off.is_some() {
            return;
        }
        // A failure has to be shown now, and not hidden behind a write that is put off.
        shelf.may_wait |= saves.is_err();
        let update = |profile: &mut G::Profile| {
            if session.is_own {
                session.game.update_profile(profile);
            }
        };
        let profile = match self.slots.are_designers() {
            true => Ok(()),
            false => self.profile.store(shelf, update),
        };
        if shelf.put_off.is_some() {
            return;
        }
        let failure = saves.and(profile).and(self.options.store(shelf)).err();
        match failure {
            Some(_) => self.notices.forget_news(),
            None if had_failed => self.tell(|words| &words.saved, ""),
            None => {}
        }
        let notice = failure.map(|error| Notice::warning(&self.words().not_saved, error));
        self.notices.set(Lasting::NotSaved, notice);
    }

    fn store_saves(&mut self) -> Result<(), GameError> {
        let describe = describer(&self.loader);
        let words = &self.loader.settings.screens.words;
        while let Some(written) = self.slots.write_next(&mut self.shelf, &describe)? {
            self.notices.set(Lasting::Unsavable, None);
            match written {
                Written::To(Slot::Continue) => tracing::info!("progress is saved"),
                Written::To(_) => self.notices.show(Notice::news(&words.saved, "")),
                // As it should be, for a guest who has a game of their own.
                Written::Apart if self.online.is_linked() => {}
                Written::Apart => self.notices.show(Notice::warning(&words.saved_apart, "")),
            }
        }
        Ok(())
    }

    /// Reads the saves that the screen offers.
    pub(super) fn list_saves(&mut self) {
        let describe = describer(&self.loader);
        self.listed = match self.screen() {
            Screen::Playing | Screen::Paused => return,
            Screen::Load | Screen::Save => self.slots.list(&mut self.shelf, &describe),
            _ => [Slot::Continue, Slot::Quick]
                .into_iter()
                .filter_map(|slot| self.slots.look(&mut self.shelf, slot, &describe))
                .collect(),
        };
    }

    pub(super) fn can_continue(&self) -> bool {
        self.is_under_way()
            || Listed::to_continue(&self.listed).is_some_and(|it| it.summary.is_ok())
    }

    /// Whether the player has a game that another would take the place of.
    pub(super) fn has_progress(&mut self) -> bool {
        let stored = self.slots.read(&mut self.shelf, Slot::Continue);
        (self.session.is_own && self.is_under_way()) || !matches!(stored, Ok(None))
    }

    pub(super) fn ask_to_save(&mut self, slot: Slot) {
        let is_takeover = !self.session.is_own && !self.slots.are_designers();
        if self.has_ended() || is_takeover {
            return self.warn(|words| &words.nothing_to_save, "");
        }
        let must_ask = match slot {
            Slot::Quick => self.slots.is_anothers(&mut self.shelf, slot),
            _ => matches!(self.slots.read(&mut self.shelf, slot), Ok(Some(_))),
        };
        match must_ask {
            true => self.ask(Question::Replace(slot)),
            false => self.save_to(slot),
        }
    }

    pub(super) fn save_to(&mut self, slot: Slot) {
        self.session.note_assistance();
        let game = &self.session.game;
        match kumiki_replay::save(game) {
            Ok(save) => self.slots.put(slot, save, game.ticks()),
            Err(error) => return self.show_not_saved(error.into()),
        }
        self.save_progress();
        self.list_saves();
    }

    /// In play it asks nothing, as players expect. The game that it leaves is kept among the earlier saves.
    pub(super) fn quick_load(&mut self) {
        if self.online.is_linked() {
            return self.warn(|words| &words.not_online, "");
        }
        let found = (self.slots).look(&mut self.shelf, Slot::Quick, &describer(&self.loader));
        match found {
            Some(save) if self.screen() == Screen::Title => self.ask_to_load(save),
            Some(save) => _ = self.load(save),
            None => self.warn(|words| &words.cannot_load, Error::NoSave),
        }
    }

    pub(super) fn load_continue(&mut self) {
        self.save_progress();
        let describe = describer(&self.loader);
        let mut slots = [Slot::Continue, Slot::Quick].into_iter();
        let found = slots.find_map(|slot| self.slots.look(&mut self.shelf, slot, &describe));
        drop(describe);
        match found {
            Some(save) => _ = self.load(save),
            None => self.list_saves(),
        }
    }

    pub(super) fn ask_to_load(&mut self, save: Listed) {
        let is_continue = save.slot == Some(Slot::Continue) && !self.is_under_way();
        if save.summary.is_ok() && !is_continue && self.has_progress() {
            self.ask(Question::Load(save));
        } else {
            self.load(save);
        }
    }

    /// Asks to load a save that came from outside.
    pub(super) fn ask_to_load_file(&mut self, save: Vec<u8>) {
        let summary = describer(&self.loader)(&save);
        self.ask_to_load(Listed {
            slot: None,
            save,
            summary,
        });
    }

    /// Loads a save with no question, and plays on from it, as a test does.
    pub(crate) fn load_and_play(&mut self, save: &[u8]) -> Result<(), Error> {
        self.hang_up();
        self.session.load(save)?;
        self.begin_run();
        self.go_to(Screen::Playing);
        Ok(())
    }

    pub(super) fn load_in_place_of_continue(&mut self, save: Listed) {
        if self.load(save) {
            self.slots.claim(&mut self.shelf, Slot::Continue);
        }
    }

    /// Says whether it loaded. The game goes on paused, so that the player can see where they are.
    fn load(
        &mut self,
        Listed {
            slot,
            save,
            summary,
        }: Listed,
    ) -> bool {
        self.hang_up();
        self.save_progress();
        let loaded = summary.and_then(|_| self.session.load(&save).map_err(|it| it.to_string()));
        let warning = match loaded {
            Ok(warning) => warning,
            Err(error) => {
                self.warn(|words| &words.cannot_load, error);
                return false;
            }
        };
        self.begin_run();
        let game = &self.session.game;
        let exactly_at = warning.is_none().then(|| game.ticks());
        if let Some(slot) = slot
            && self
                .slots
                .go_on_from(&mut self.shelf, slot, save, exactly_at)
            && slot == Slot::Continue
        {
            self.saved_at = Some(self.latest_point());
        }
        if let Ok(hash) = game.hash() {
            tracing::info!("loaded tick {}, state hash {hash:016x}", game.ticks());
        }
        match warning {
            Some(warning) => self.warn(|words| &words.loaded_with_warning, warning),
            None => self.tell(|words| &words.loaded, ""),
        }
        self.hold_still();
        true
    }
}
