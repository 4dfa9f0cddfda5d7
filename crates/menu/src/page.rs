//! The calls that describe a page, and tell what the player did to it.

use std::fmt::Display;
use std::hash::Hash;

use kumiki_services::{Bounds, Key};

use crate::content::Kind;
use crate::menu::{LISTEN_TICKS, Menu, Mode, Request};

/// The steps of a slider from 0 to 1.
const STEPS: f32 = 10.0;

/// One screen of a [`Menu`], described afresh in each tick, from the top down.
///
/// Each call adds something, and says what the player did to it in this tick. Text is any
/// `Display`, so `format_args!` puts numbers into it with no allocation.
#[derive(Debug)]
pub struct Page<'a> {
    menu: &'a mut Menu,
}

impl Menu {
    /// Starts to describe this tick's page. `id` tells it from other pages.
    ///
    /// A page takes no input in its first tick, so the press that opened it does nothing there. It
    /// opens with the focus on its first control, or where it was if the player is coming back.
    pub fn page(&mut self, id: impl Hash) -> Page<'_> {
        self.begin(id);
        Page { menu: self }
    }
}

impl Page<'_> {
    /// Sets the heading, which does not scroll.
    pub fn title(&mut self, text: impl Display) {
        self.menu.content.title = self.menu.content.keep(text);
    }

    /// Sets a line at the bottom, which does not scroll: the place for prompts.
    pub fn footer(&mut self, text: impl Display) {
        self.menu.content.footer = self.menu.content.keep(text);
    }

    /// Keeps the page to a part of the canvas, such as that below a logo.
    pub fn area(&mut self, area: Bounds) {
        self.menu.content.area = Some(area);
    }

    /// Leaves out the panel and the backdrop, so that the page lies on the game's own picture.
    pub fn bare(&mut self) {
        self.menu.content.bare = true;
    }

    /// Takes no input until the player has pressed nothing for three quarters of a second. It is for
    /// a page that interrupts play, when a button may still be hammered.
    pub fn guard(&mut self) {
        self.menu.content.guarded = true;
    }

    /// Puts the buttons and entries that follow in a grid, or with 1 in a list again.
    pub fn columns(&mut self, columns: usize) {
        self.menu.content.set_columns(columns);
    }

    /// Makes the page a box for dialogue: someone's words, along the bottom of a picture that is not
    /// dimmed. The buttons that follow are the answers.
    pub fn speech(&mut self, speaker: impl Display, words: impl Display) {
        self.menu.content.is_speech = true;
        self.title(speaker);
        self.text(words);
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Display) {
        self.menu.content.push(Kind::Text, text, "");
    }

    /// Adds a paragraph in the colour of a warning.
    pub fn warning(&mut self, text: impl Display) {
        self.menu.content.push(Kind::Warning, text, "");
    }

    /// Adds a button, and says whether it was pressed.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.button_if(true, label)
    }

    /// Adds a button that is dimmed, and cannot take the focus, unless `enabled`.
    pub fn button_if(&mut self, enabled: bool, label: impl Display) -> bool {
        let pressed = enabled && self.press();
        self.menu.content.push(Kind::Button, label, "").enabled = enabled;
        pressed
    }

    /// Adds a button with a detail on its right, such as a save slot's place and time.
    pub fn entry(&mut self, label: impl Display, detail: impl Display) -> bool {
        let pressed = self.press();
        self.menu.content.push(Kind::Entry, label, detail);
        pressed
    }

    /// Adds a button, and says whether it or the back action was pressed. A finger has no other way
    /// back.
    pub fn back(&mut self, label: impl Display) -> bool {
        let leaves = self.button(label) | self.cancelled();
        if leaves {
            self.menu.sound = self.menu.style.sounds.back;
        }
        leaves
    }

    /// Whether the back action was pressed.
    pub fn cancelled(&mut self) -> bool {
        let cancelled = self.menu.request == Some(Request::Back);
        if cancelled {
            self.menu.sound = self.menu.style.sounds.back;
        }
        cancelled
    }

    /// Adds a question and its answers, and gives the index of the one chosen.
    ///
    /// Put the safe answer first: it has the focus, and the back action chooses it.
    pub fn question(&mut self, question: impl Display, answers: &[impl Display]) -> Option<usize> {
        self.menu.content.asks = true;
        self.text(question);
        let mut chosen = None;
        for (index, answer) in answers.iter().enumerate() {
            let pressed = if index == 0 {
                self.back(answer)
            } else {
                self.button(answer)
            };
            chosen = chosen.or(pressed.then_some(index));
        }
        chosen
    }

    /// Adds a switch, and says whether it changed `on`.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let changed = match self.request() {
            Some(Request::Accept | Request::Tap(_)) => self.change(on, !*on),
            Some(Request::Step(step)) => self.change(on, step > 0),
            _ => false,
        };
        self.menu.content.push(Kind::Toggle(*on), label, "");
        changed
    }

    /// Adds a slider from 0 to 1 in tenths, and says whether it changed `value`.
    pub fn slider(&mut self, label: impl Display, value: &mut f32) -> bool {
        let within = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        let wanted = match self.request() {
            Some(Request::Step(step)) => Some(within(*value) + step as f32 / STEPS),
            // A tap on the label only takes the focus.
            Some(Request::Tap(along)) if along > -1.0 / STEPS => Some(along),
            Some(Request::Slide(along)) => Some(along),
            _ => None,
        };
        let changed = wanted
            .is_some_and(|wanted| self.change(value, within((wanted * STEPS).round() / STEPS)));
        self.menu
            .content
            .push(Kind::Slider(within(*value)), label, "");
        changed
    }

    /// Adds a choice among `options`, and says whether it changed `index`.
    pub fn choice(
        &mut self,
        label: impl Display,
        index: &mut usize,
        options: &[impl Display],
    ) -> bool {
        let Some(last) = options.len().checked_sub(1) else {
            self.menu.content.push(Kind::Choice, label, "").enabled = false;
            return false;
        };
        let step = match self.request() {
            Some(Request::Step(step)) => step,
            Some(Request::Tap(-0.1..0.4)) => -1,
            Some(Request::Accept | Request::Tap(_)) => 1,
            _ => 0,
        };
        let shown = (last.min(*index) as isize + step).rem_euclid(options.len() as isize) as usize;
        let changed = step != 0 && self.change(index, shown);
        self.menu.content.push(Kind::Choice, label, &options[shown]);
        changed
    }

    /// Adds a field of at most `limit` characters, and says whether an edit of `text` was accepted.
    ///
    /// On a pad, up and down change the last letter, right adds one and left removes one. Going back
    /// leaves `text` as it was.
    pub fn field(&mut self, label: impl Display, text: &mut String, limit: usize) -> bool {
        let accepted = self.request() == Some(Request::Commit);
        if accepted {
            text.clone_from(&self.menu.editor.text);
            self.menu.sound = self.menu.style.sounds.accept;
        } else if self.press() {
            self.menu.editor.start(text, limit);
            self.menu.mode = Mode::Typing;
        }
        if self.has_focus() && self.menu.mode == Mode::Typing {
            let typed = &self.menu.editor.text;
            self.menu
                .content
                .push(Kind::Field, label, format_args!("{typed}_"));
        } else {
            self.menu.content.push(Kind::Field, label, text);
        }
        accepted
    }

    /// Adds a row that shows `keys`. Once pressed it waits for a key, and gives that.
    ///
    /// Escape, a finger's tap or five seconds end the wait.
    pub fn key(&mut self, label: impl Display, keys: impl Display) -> Option<Key> {
        let mut chosen = None;
        if let Some(Request::Bind(key)) = self.request() {
            chosen = Some(key);
            self.menu.sound = self.menu.style.sounds.accept;
        } else if self.press() {
            self.menu.mode = Mode::Listening(LISTEN_TICKS);
        }
        if self.has_focus() && matches!(self.menu.mode, Mode::Listening(_)) {
            self.menu
                .content
                .push(Kind::Entry, label, &self.menu.style.press_a_key);
        } else {
            self.menu.content.push(Kind::Entry, label, keys);
        }
        chosen
    }

    /// Of the control that is about to be added.
    fn has_focus(&self) -> bool {
        self.menu.cursor.focus == self.menu.content.controls
    }

    fn request(&self) -> Option<Request> {
        self.menu.request.filter(|_| self.has_focus())
    }

    fn press(&mut self) -> bool {
        let pressed = matches!(self.request(), Some(Request::Accept | Request::Tap(_)));
        if pressed {
            self.menu.sound = self.menu.style.sounds.accept;
        }
        pressed
    }

    fn change<T: PartialEq>(&mut self, value: &mut T, to: T) -> bool {
        let changed = *value != to;
        if changed {
            *value = to;
            self.menu.sound = self.menu.style.sounds.step;
        }
        changed
    }
}
