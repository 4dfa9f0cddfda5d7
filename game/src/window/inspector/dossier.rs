//! The chosen actor: its components, and what became of its latest messages.

use std::collections::VecDeque;
use std::fmt::Write;

use kumiki_actor::{Actor, TraceEntry};
use kumiki_rules::{FIELD, Game, Hue};
use kumiki_services::Canvas;

use super::{FIGURES, TEXT};
use crate::window::typist::Typist;

const HEIGHT: f32 = 290.0;
const MESSAGES: usize = 6;
/// Room for the description of one message, in bytes. A longer one would allocate.
const LONGEST: usize = 1024;

#[derive(Debug)]
pub(super) struct Dossier {
    actor: Option<Actor>,
    /// Newest first, and empty where unused. They are copied out of the game's trace, which the
    /// other actors' messages would soon fill.
    messages: VecDeque<String>,
    /// The newest entry of the trace that has been looked at.
    seen: Option<u32>,
}

impl Dossier {
    pub(super) fn new() -> Self {
        Self {
            actor: None,
            messages: (0..MESSAGES)
                .map(|_| String::with_capacity(LONGEST))
                .collect(),
            seen: None,
        }
    }

    pub(super) fn actor(&self) -> Option<Actor> {
        self.actor
    }

    pub(super) fn choose(&mut self, actor: Option<Actor>) {
        (self.actor, self.seen) = (actor, None);
        self.messages.iter_mut().for_each(String::clear);
    }

    /// Copies the actor's messages that are new in the trace.
    pub(super) fn follow(&mut self, game: &Game) {
        let Some(actor) = self.actor else { return };
        let new = game
            .trace()
            .rev()
            .take_while(|entry| Some(entry.id) != self.seen)
            .count();
        for entry in game.trace().skip(game.trace().count() - new) {
            self.seen = Some(entry.id);
            if entry.target == actor {
                self.add(&entry);
            }
        }
    }

    /// A message takes the place of the last one of its type, so that what comes every tick does
    /// not crowd out the rest.
    fn add(&mut self, entry: &TraceEntry<'_>) {
        let same = |text: &String| text.split(' ').next() == Some(entry.message);
        let place = self.messages.iter().position(same).unwrap_or(MESSAGES - 1);
        let mut text = self.messages.remove(place).unwrap_or_default();
        text.clear();
        let TraceEntry {
            message,
            tick,
            cause,
            outcome,
            ..
        } = entry;
        // Writing to a string cannot fail.
        let _ = write!(text, "{message} at tick {tick} from {cause}: {outcome}");
        for (index, handler) in entry.handlers().enumerate() {
            text.extend([if index == 0 { "; ran " } else { ", " }, handler]);
        }
        self.messages.push_front(text);
    }

    /// Draws on whichever half of the field the actor is not in.
    pub(super) fn draw(&self, canvas: &mut dyn Canvas, game: &Game) {
        let Some(id) = self.actor else { return };
        let actor = game.actor(id);
        let low = actor.is_some_and(|actor| actor.on_canvas().y > (FIELD.y + FIGURES) / 2.0);
        let top = if low { FIGURES } else { FIELD.y - HEIGHT };
        let mut typist = Typist::on_panel(canvas, top, top + HEIGHT, TEXT);
        match actor {
            Some(actor) => {
                actor.names(|name, prefab| {
                    typist.paragraph(Hue::Gold, 1, format_args!("{id:?} {prefab} {name}"))
                });
                actor.components(|name, value| {
                    typist.paragraph(Hue::Paper, 2, format_args!("{name}: {value:?}"))
                });
            }
            None => typist.paragraph(Hue::Gold, 1, format_args!("{id:?} is dead")),
        }
        typist.skip(6.0);
        for message in self.messages.iter().filter(|text| !text.is_empty()) {
            typist.paragraph(Hue::Teal, 2, format_args!("{message}"));
        }
    }
}
