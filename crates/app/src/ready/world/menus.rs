//! The pages that are up in play. They are worked outside the tick, and what is chosen enters it as input.

use kumiki_menu::{Menu, Page};

use super::sequences::SKIP;
use super::{State, World};
use crate::Words;
use crate::ready::name::Name;
use crate::ready::story::{Chosen, HasSequences, Speech};

impl<S: State, P> World<S, P> {
    /// Describes the page that is up, if there is one, and gives what the player chose on it.
    pub(super) fn page_in_play(&self, menu: &mut Menu, words: &Words) -> Option<u8> {
        let story = &self.game.progress.story;
        if let Some(name) = &story.menu {
            let (_, describe) = self.data.rules.menus.iter().find(|menu| *name == menu.0)?;
            return describe(self, &mut menu.page(("menu", &**name)));
        }
        let speech = self.game.speech()?;
        describe_speech(&mut menu.page(("speech", story.page)), speech, words)
    }

    /// Opens the menu whose action has been pressed.
    pub(super) fn open_menus(&mut self) {
        let mut names = self.data.rules.menus.iter().map(|menu| menu.0);
        if !self.game.progress.story.has_controls
            && let Some(name) = names.find(|name| self.game.is_pressed_by_anyone(name))
        {
            self.game.open_menu(name);
        }
    }

    /// A tick of the open menu, in which nothing else happens.
    pub(super) fn work_menu(&mut self, menu: Name) {
        let menus = self.data.rules.menus.iter().map(|menu| menu.0);
        let is_known = menus.clone().any(|name| menu == name);
        if !is_known {
            self.game.assets().mistake("menu", &menu, menus);
        }
        let choice = self.game.choice();
        if choice.is_some() || !is_known || self.game.is_pressed_by_anyone(&menu) {
            self.game.progress.story.set_menu(None);
        }
        if let Some(choice) = choice {
            self.actors.broadcast(Chosen { menu, choice });
            self.deliver();
        }
    }
}

fn describe_speech(page: &mut Page<'_>, speech: &Speech, words: &Words) -> Option<u8> {
    page.speech(&speech.who, &speech.text);
    if speech.answers.is_empty() {
        page.columns(2);
        let goes_on = page.button(&words.next).then_some(0);
        return goes_on.or(page.back(&words.skip).then_some(SKIP));
    }
    // So that hurrying through the lines before it does not answer.
    page.guard();
    let mut choice = None;
    for (number, answer) in (0..=u8::MAX).zip(&speech.answers) {
        choice = choice.or(page.button(&answer.text).then_some(number));
    }
    choice
}
