//! The screen on which a player hosts or joins.

use kumiki_menu::Page;
use kumiki_replay::GameError;

use super::state::Online;
use crate::game::{Choice, Playable, Screen, Words};
use crate::net::{Link, Netplay};
use crate::runner::request::Request;
use crate::runner::state::Runner;

const LONGEST_FIELD: usize = 80;

/// What was pressed on the page.
enum Pressed {
    Host(Choice),
    Join,
    Back,
}

impl<G: Playable> Online<G> {
    fn form(&mut self, page: &mut Page<'_>, words: &Words, can_continue: bool) -> Option<Pressed> {
        page.field(&words.address, &mut self.address, LONGEST_FIELD);
        page.field(&words.code, &mut self.code, LONGEST_FIELD);
        page.footer(&words.host_help);
        let mut pressed = None;
        if can_continue && page.button(&words.host_continued) {
            pressed = Some(Pressed::Host(Choice::Continue));
        }
        if page.button(&words.host_new) {
            pressed = Some(Pressed::Host(Choice::NewGame));
        }
        let is_filled_in = !self.address.is_empty() && !self.code.is_empty();
        if page.button_if(is_filled_in, &words.join) {
            pressed = Some(Pressed::Join);
        }
        pressed.or(page.back(&words.back).then_some(Pressed::Back))
    }
}

fn wait(page: &mut Page<'_>, words: &Words, link: &Link) -> Option<Pressed> {
    page.text(&words.waiting_for_player);
    match link.address() {
        address if address.ip().is_unspecified() => {
            page.text(format_args!("{}: {}", words.port, address.port()));
        }
        address => page.text(format_args!("{}: {address}", words.address)),
    }
    page.text(format_args!("{}: {}", words.code, link.code()));
    page.back(&words.cancel).then_some(Pressed::Back)
}

impl<G: Playable> Runner<G> {
    pub(in crate::runner) fn describe_online_page(&mut self) -> Option<Request> {
        let can_continue = self.can_continue();
        let words = &self.loader.settings.screens.words;
        let mut page = self.menu.page((Screen::Online, self.online.is_linked()));
        page.title(&words.play_online);
        let pressed = match &self.online.netplay {
            Some(netplay) => wait(&mut page, words, netplay.link()),
            None => self.online.form(&mut page, words, can_continue),
        };
        let choice = self.press(pressed?).unwrap_or_else(|error| {
            self.show_parting(error.into());
            None
        });
        choice.map(Request::Choice)
    }

    fn press(&mut self, pressed: Pressed) -> Result<Option<Choice>, GameError> {
        let Online { address, code, .. } = &self.online;
        let over = |link| Netplay::new(link, &self.loader, &self.session);
        match pressed {
            Pressed::Host(game) => {
                let code = Some(code.as_str()).filter(|code| !code.trim().is_empty());
                self.online.unsettled = Some(over(Link::host(address, code)?)?);
                return Ok(Some(game));
            }
            Pressed::Join => self.wait_for_player(over(Link::join(address, code)?)?),
            Pressed::Back => {
                self.hang_up();
                match self.screens.len() {
                    2.. => return Ok(Some(Choice::Back)),
                    _ if self.has(Screen::Title) => return Ok(Some(Choice::Show(Screen::Title))),
                    _ => self.hold_still(),
                }
            }
        }
        Ok(None)
    }
}
