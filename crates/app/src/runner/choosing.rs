//! Does what the player has chosen, and asks first if progress is at stake.

use kumiki_replay::GameError;

use super::request::{Question, Request};
use super::state::Runner;
use crate::game::{Choice, Outcome, Playable, Screen};
use crate::progress::Slot;
use crate::run::PlayedBy;

impl<G: Playable> Runner<G> {
    pub(super) fn open_first_screen(&mut self) {
        if !self.session.is_own {
            if self.session.player == PlayedBy::People && self.session.game.ticks() == 0 {
                self.start_new_game();
            }
        } else if self.session.game.ticks() > 0 {
            self.hold_still();
        } else if self.has(Screen::Title) {
            self.choose(Choice::Show(Screen::Title));
        } else {
            self.load_continue();
            if !self.is_under_way() {
                self.start_new_game();
            }
        }
    }

    /// Starts a new game with no question, as a test does.
    pub(crate) fn start_new_game(&mut self) {
        if let Err(error) = self.try_new_game() {
            self.failure = Some(error);
        }
    }

    fn try_new_game(&mut self) -> Result<(), GameError> {
        self.hang_up();
        self.save_progress();
        self.session.restart(self.new_game()?)?;
        self.begin_run();
        self.slots.claim(&mut self.shelf, Slot::Continue);
        self.inspector.set_paused(false);
        self.go_to(Screen::Playing);
        Ok(())
    }

    pub(super) fn new_game(&self) -> Result<G, GameError> {
        let mut game = self.loader.new_game(self.launch.seed)?;
        game.begin(&self.profile.current);
        Ok(game)
    }

    /// Notes that a new or a loaded game has begun. It is the player's own, even after a replay.
    pub(super) fn begin_run(&mut self) {
        if self.session.player != PlayedBy::Bot {
            self.session.player = PlayedBy::People;
        }
        self.session.is_own = !self.slots.are_designers();
        self.set_aside = None;
        self.slots.begin_run();
        self.note_new_game();
    }

    pub(super) fn obey(&mut self, request: Request) {
        match request {
            Request::Choice(choice) => self.choose(choice),
            Request::Load(save) => self.ask_to_load(save),
            Request::Save(slot) => self.ask_to_save(slot),
            Request::Answer(answer) => {
                if let Some(question) = self.question.take() {
                    self.act_on(question, answer);
                }
            }
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.resume(),
            Choice::Continue => self.continue_game(),
            Choice::NewGame if self.is_new_game_a_loss() => self.ask(Question::NewGame),
            Choice::NewGame => self.start_new_game(),
            Choice::Show(screen) => self.show(screen),
            Choice::Back if self.screens.len() > 1 => _ = self.screens.pop(),
            Choice::Back if self.screen() == Screen::Paused => self.resume(),
            Choice::Back => {}
            Choice::Quit => self.quit(),
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.question = Some(question);
        tracing::info!("screen: a question");
    }

    fn act_on(&mut self, question: Question, answer: usize) {
        match (question, answer) {
            (_, 0) => {}
            (Question::NewGame, _) => self.start_new_game(),
            (Question::Load(save), _) => self.load_in_place_of_continue(save),
            (Question::Replace(slot), _) => {
                self.slots.claim(&mut self.shelf, slot);
                self.save_to(slot);
            }
            (Question::WhichGame, 1) => self.load_continue(),
            (Question::WhichGame, _) => {
                self.slots.claim(&mut self.shelf, Slot::Continue);
                self.saved_at = None;
                self.go_to(Screen::Playing);
            }
            (Question::QuitUnsaved, _) => self.has_quit = true,
        }
    }

    fn show(&mut self, screen: Screen) {
        match screen {
            _ if !self.has(screen) => return,
            Screen::Playing => return self.resume(),
            Screen::Title | Screen::Paused | Screen::Ending => {
                if screen == Screen::Title {
                    self.hang_up();
                }
                self.save_progress();
                self.go_to(screen);
            }
            _ => {
                self.screens.push(screen);
                tracing::info!("screen: {screen:?}");
            }
        }
        self.list_saves();
    }

    fn resume(&mut self) {
        let is_free_to_choose = self.session.is_own && !self.online.is_linked();
        if is_free_to_choose && self.slots.is_anothers(&mut self.shelf, Slot::Continue) {
            self.ask(Question::WhichGame);
        } else {
            self.go_to(Screen::Playing);
        }
    }

    fn continue_game(&mut self) {
        match self.is_under_way() {
            true => self.resume(),
            false => self.load_continue(),
        }
    }

    /// Whether a new game would take the place of one that the player may still want.
    fn is_new_game_a_loss(&mut self) -> bool {
        let has_won = self.session.is_own && self.session.game.outcome() == Outcome::Won;
        match has_won {
            true => self.slots.is_anothers(&mut self.shelf, Slot::Continue),
            false => self.has_progress(),
        }
    }

    fn quit(&mut self) {
        if self.leave_dropped_recording() || cfg!(target_arch = "wasm32") {
            return;
        }
        self.save_progress();
        match self.not_saved() {
            Some(_) => self.ask(Question::QuitUnsaved),
            None => self.has_quit = true,
        }
    }
}
