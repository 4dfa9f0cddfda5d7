//! The standard screens, as pages of a menu.

use std::fmt::{self, Display, Formatter};

use kumiki_menu::Page;
use kumiki_services::{Bindings, Bounds, Device};

use super::hotkeys::MENU;
use super::options_pages;
use super::request::{Question, Request};
use super::state::Runner;
use crate::game::{Choice, Outcome, Playable, Prompts, Screen, Screens, Words};
use crate::progress::{Listed, NUMBERED_SLOTS, Slot, Summary};

/// A page in a browser cannot close itself.
const CAN_QUIT: bool = !cfg!(target_arch = "wasm32");

/// What the pages show.
struct View<'a, G: Playable> {
    screens: &'a Screens<G>,
    words: &'a Words,
    listed: &'a [Listed],
    outcome: Outcome,
    is_replaying: bool,
    can_continue: bool,
    is_linked: bool,
    can_go_online: bool,
    /// Why the save that Continue would load cannot be loaded.
    unreadable: Option<&'a String>,
}

impl<G: Playable> Runner<G> {
    /// Describes the question or the screen that is up, and gives what the player did there.
    pub(super) fn describe_page(&mut self) -> Option<Request> {
        let (screen, device) = (self.screen(), self.controller.last_device());
        if screen == Screen::Online && self.question.is_none() {
            return self.describe_online_page();
        }
        let settings = &self.loader.settings;
        let (screens, words) = (&settings.screens, &settings.screens.words);
        if let Some(question) = &self.question {
            let mut page = self.menu.page(std::mem::discriminant(question));
            return ask(&mut page, question, words).map(Request::Answer);
        }
        if screen == Screen::Playing {
            let game = self.online.shown_mut().unwrap_or(&mut self.session.game);
            game.describe_page(&mut self.menu, words);
            return None;
        }

        let (is_replaying, can_continue) = (self.is_replaying(), self.can_continue());
        let to_continue = Listed::to_continue(&self.listed).filter(|_| !can_continue);
        let (game, profile) = (&self.session.game, &self.profile.current);
        let view = View {
            screens,
            words,
            listed: &self.listed,
            outcome: game.outcome(),
            is_replaying,
            can_continue,
            is_linked: self.online.is_linked(),
            can_go_online: self.has(Screen::Online) && !self.online.is_linked(),
            unreadable: to_continue.and_then(|save| save.summary.as_ref().err()),
        };
        let page = &mut self.menu.page(screen);
        view.lay_out(page, screen, settings.size);
        if let Some(describe) = screens.replacements.get(&screen).filter(|_| !is_replaying) {
            return describe(page, game, profile).map(Request::Choice);
        }
        if !screens.pictures.contains_key(&screen) {
            page.title(view.heading(screen).unwrap_or(&settings.title));
            prompt(page, &self.own_keys, words, device, screen);
        }
        if let Some(add_lines) = screens.lines.get(&screen) {
            add_lines(page, game, profile);
        }
        let choice = match screen {
            Screen::Title => view.title(
                page,
                Prompts {
                    controls: &settings.controls,
                    bindings: &self.options.bindings[0],
                    words,
                    device,
                },
            ),
            Screen::Paused | Screen::Ending if is_replaying => view.replay(page, screen),
            Screen::Paused => view.pause(page),
            Screen::Ending => view.ending(page),
            Screen::Load => return view.load(page),
            Screen::Save => return view.save(page),
            Screen::Options => {
                options_pages::options(page, screens, &mut self.options.switches, &mut self.launch)
            }
            Screen::Controls => {
                let bindings = (&mut self.options.bindings[..], &mut self.shown_player);
                let (changed, choice) = options_pages::controls(page, settings, bindings, device);
                if changed {
                    self.dress();
                }
                choice
            }
            Screen::Playing | Screen::Online => None,
        };
        choice.map(Request::Choice)
    }
}

impl<G: Playable> View<'_, G> {
    fn lay_out(&self, page: &mut Page<'_>, screen: Screen, size: [u16; 2]) {
        let [width, height] = size.map(f32::from);
        let has_picture = self.screens.pictures.contains_key(&screen);
        let lower_half = Bounds {
            min: [0.0, height / 2.0],
            max: [width, height],
        };
        if has_picture {
            page.bare();
        }
        let area = self.screens.areas.get(&screen).copied();
        if let Some(area) = area.or(has_picture.then_some(lower_half)) {
            page.area(area);
            // Under a logo on a wide canvas, a list of buttons would have to scroll.
            let [across, down] = [0, 1].map(|axis| area.max[axis] - area.min[axis]);
            if across > 3.0 * down && matches!(screen, Screen::Title | Screen::Paused) {
                page.columns(3);
            }
        }
        if screen == Screen::Ending {
            page.guard();
        }
    }

    fn heading(&self, screen: Screen) -> Option<&String> {
        let words = self.words;
        Some(match screen {
            Screen::Title | Screen::Playing | Screen::Online => return None,
            Screen::Paused if self.is_linked => &words.goes_on,
            Screen::Paused => &words.paused,
            Screen::Ending if self.is_replaying => &words.end_of_replay,
            Screen::Ending if self.outcome == Outcome::Won => &words.won,
            Screen::Ending => &words.lost,
            Screen::Load => &words.load,
            Screen::Save => &words.save,
            Screen::Options => &words.options,
            Screen::Controls => &words.controls,
        })
    }

    /// Adds a button for each choice that is offered, and gives the one that was pressed.
    fn buttons(&self, page: &mut Page<'_>, buttons: &[(bool, &String, Choice)]) -> Option<Choice> {
        let mut pressed = None;
        for &(is_offered, label, choice) in buttons {
            let is_left_out = matches!(choice, Choice::Show(screen) if !self.screens.has(screen));
            if is_offered && !is_left_out && page.button(label) {
                pressed = Some(choice);
            }
        }
        pressed
    }

    fn title(&self, page: &mut Page<'_>, prompts: Prompts<'_>) -> Option<Choice> {
        let words = self.words;
        if let Some(cause) = self.unreadable {
            page.warning(format_args!("{}: {cause}", words.continue_game));
        }
        let choice = self.buttons(
            page,
            &[
                (self.can_continue, &words.continue_game, Choice::Continue),
                (true, &words.new_game, Choice::NewGame),
                (
                    self.can_go_online,
                    &words.play_online,
                    Choice::Show(Screen::Online),
                ),
                (true, &words.load, Choice::Show(Screen::Load)),
                (true, &words.options, Choice::Show(Screen::Options)),
                (CAN_QUIT, &words.quit, Choice::Quit),
            ],
        );
        if self.screens.shows_help {
            page.footer(prompts.help());
        }
        choice
    }

    fn pause(&self, page: &mut Page<'_>) -> Option<Choice> {
        let (words, has_title) = (self.words, self.screens.has(Screen::Title));
        let choice = self.buttons(
            page,
            &[
                (true, &words.resume, Choice::Resume),
                (true, &words.save, Choice::Show(Screen::Save)),
                (!self.is_linked, &words.load, Choice::Show(Screen::Load)),
                (
                    self.can_go_online,
                    &words.play_online,
                    Choice::Show(Screen::Online),
                ),
                (true, &words.options, Choice::Show(Screen::Options)),
                (true, &words.to_title, Choice::Show(Screen::Title)),
                (!has_title, &words.new_game, Choice::NewGame),
                (!has_title && CAN_QUIT, &words.quit, Choice::Quit),
            ],
        );
        choice.or(page.cancelled().then_some(Choice::Resume))
    }

    fn ending(&self, page: &mut Page<'_>) -> Option<Choice> {
        let (words, has_title) = (self.words, self.screens.has(Screen::Title));
        let can_try_again = self.can_continue && self.outcome == Outcome::Lost;
        self.buttons(
            page,
            &[
                (can_try_again, &words.continue_game, Choice::Continue),
                (true, &words.new_game, Choice::NewGame),
                (true, &words.to_title, Choice::Show(Screen::Title)),
                (!has_title && CAN_QUIT, &words.quit, Choice::Quit),
            ],
        )
    }

    fn replay(&self, page: &mut Page<'_>, screen: Screen) -> Option<Choice> {
        let buttons = [
            (screen == Screen::Paused, &self.words.resume, Choice::Resume),
            (true, &self.words.leave_replay, Choice::Quit),
        ];
        let choice = self.buttons(page, &buttons);
        choice.or(page.cancelled().then_some(Choice::Back))
    }

    fn load(&self, page: &mut Page<'_>) -> Option<Request> {
        let mut request = None;
        if self.listed.is_empty() {
            page.text(&self.words.empty);
        }
        for save in self.listed {
            if page.entry(
                SlotName(save.slot, self.words),
                Holds(Some(save), self.words),
            ) {
                request = Some(Request::Load(save.clone()));
            }
        }
        self.back(page).or(request)
    }

    fn save(&self, page: &mut Page<'_>) -> Option<Request> {
        let mut request = None;
        for slot in NUMBERED_SLOTS {
            let held = self.listed.iter().find(|save| save.slot == Some(slot));
            if page.entry(SlotName(Some(slot), self.words), Holds(held, self.words)) {
                request = Some(Request::Save(slot));
            }
        }
        self.back(page).or(request)
    }

    fn back(&self, page: &mut Page<'_>) -> Option<Request> {
        page.back(&self.words.back)
            .then_some(Request::Choice(Choice::Back))
    }
}

fn ask(page: &mut Page<'_>, question: &Question, words: &Words) -> Option<usize> {
    let cancel = &words.cancel;
    match question {
        Question::NewGame => page.question(&words.ask_new_game, &[cancel, &words.new_game]),
        Question::Load(_) => page.question(&words.ask_load, &[cancel, &words.load]),
        Question::Replace(_) => page.question(&words.ask_replace, &[cancel, &words.replace]),
        Question::QuitUnsaved => page.question(&words.ask_quit_unsaved, &[cancel, &words.quit]),
        Question::WhichGame => {
            let answers = [cancel, &words.play_the_other, &words.play_this_one];
            page.question(&words.ask_which_game, &answers)
        }
    }
}

/// Says which keys work the menu. A finger needs no telling.
fn prompt(page: &mut Page<'_>, keys: &Bindings, words: &Words, device: Device, screen: Screen) {
    let [accept, back] = [MENU.accept, MENU.back].map(|action| keys.keys_on(action, device).next());
    let Some((accept, back)) = accept.zip(back) else {
        return;
    };
    let (accept, back) = (accept.label(), back.label());
    match screen {
        Screen::Title | Screen::Ending => page.footer(format_args!("{accept}: {}", words.select)),
        _ => page.footer(format_args!(
            "{accept}: {}   {back}: {}",
            words.select, words.back
        )),
    }
}

struct SlotName<'a>(Option<Slot>, &'a Words);

impl Display for SlotName<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(slot, words) = self;
        match slot {
            Some(Slot::Continue) => f.write_str(&words.continue_game),
            Some(Slot::Quick) => f.write_str(&words.quick_save),
            Some(Slot::Numbered(number)) => write!(f, "{} {number}", words.slot),
            None => f.write_str(&words.earlier),
        }
    }
}

/// A save's place, and the time played.
struct Holds<'a>(Option<&'a Listed>, &'a Words);

impl Display for Holds<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Summary { room, ticks } = match self.0.map(|save| &save.summary) {
            Some(Ok(summary)) => summary,
            Some(Err(_)) => return f.write_str(&self.1.unreadable),
            None => return f.write_str(&self.1.empty),
        };
        let seconds = ticks / 60;
        match [seconds / 3600, seconds / 60 % 60, seconds % 60] {
            [0, minutes, seconds] => write!(f, "{room}  {minutes}:{seconds:02}"),
            [hours, minutes, seconds] => write!(f, "{room}  {hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
