//! Messages: those that wait, and those that have come, with what led to them.

use kumiki_actor::{Actor, Actors, Cause, TraceEntry};

use super::page::{DIM, GREEN, PLAIN, Page};
use crate::fields::{Key, Kind, Tree};
use crate::state::Command;

/// The most earlier messages that are listed, and the most causes of each.
const MOST: usize = 8;

/// The queue and the timers: all of them, or those for one actor.
pub(super) fn pending<G: 'static>(
    page: &mut Page<'_>,
    tree: &mut Tree,
    actors: &Actors<G>,
    only: Option<Actor>,
) {
    let mut waiting = actors
        .pending()
        .filter(|it| only.is_none_or(|actor| it.target == actor))
        .peekable();
    if waiting.peek().is_none() {
        page.line(0).words(DIM, format_args!("no message or timer"));
    }
    for pending in waiting {
        let target = pending.target;
        page.line(0)
            .words(GREEN, format_args!("{}", pending.message));
        if only.is_none() {
            page.button(
                PLAIN,
                Command::Choose(target),
                format_args!("to {target:?}"),
            );
        }
        match pending.timer {
            Some(_) => page.words(
                DIM,
                format_args!("in {} ticks", pending.due.saturating_sub(actors.tick())),
            ),
            None => page.words(DIM, format_args!("queued")),
        };
        if let Some(period) = pending.period {
            page.words(DIM, format_args!("and every {period}"));
        }
        if let Ok(value) = actors.message(&pending) {
            tree.fill(value.name, &value);
            for node in tree.nodes.iter().filter(|node| node.kind != Kind::Branch) {
                if let (Key::Name(name), 1..) = (node.key, node.depth) {
                    page.words(DIM, format_args!("{name}"));
                }
                page.words(PLAIN, format_args!("{}", tree.show(node.kind)));
            }
        }
    }
}

/// Names what the actor got in this tick, on one line, so that the page below keeps still in play.
pub(super) fn of_this_tick<G: 'static>(page: &mut Page<'_>, actors: &Actors<G>, actor: Actor) {
    let recent = actors
        .trace()
        .rev()
        .take_while(|entry| entry.tick == actors.tick())
        .count();
    page.line(0).words(DIM, format_args!("this tick:"));
    for entry in actors.trace().skip(actors.trace().len() - recent) {
        if entry.target == actor {
            page.words(GREEN, format_args!("{}", entry.message));
        }
    }
}

/// All of this tick's messages, and before that the latest of each type, so that what comes in every tick
/// does not crowd out the rest.
pub(super) fn earlier<G: 'static>(page: &mut Page<'_>, actors: &Actors<G>, actor: Actor) {
    page.heading("latest messages");
    let (mut types, mut count) = ([""; MOST], 0);
    for entry in actors.trace().rev().filter(|entry| entry.target == actor) {
        let is_new = !types[..count].contains(&entry.message);
        if is_new && count < MOST {
            (types[count], count) = (entry.message, count + 1);
        } else if entry.tick != actors.tick() {
            continue;
        }
        describe(page, actors, entry);
    }
}

fn describe<'a, G: 'static>(page: &mut Page<'_>, actors: &'a Actors<G>, mut entry: TraceEntry<'a>) {
    page.line(0).words(GREEN, format_args!("{}", entry.message));
    page.words(
        PLAIN,
        format_args!("at tick {}: {}", entry.tick, entry.outcome),
    );
    for (index, handler) in entry.handlers().enumerate() {
        if index == 0 {
            page.line(1).words(DIM, format_args!("ran"));
        }
        page.words(PLAIN, format_args!("{handler}"));
    }
    for _ in 0..MOST {
        page.line(1)
            .words(DIM, format_args!("from {}", entry.cause));
        if let Some(sender) = entry.sender {
            page.button(DIM, Command::Choose(sender), format_args!("{sender:?}"));
        }
        let Cause::Handler { id: Some(id), .. } = entry.cause else {
            break;
        };
        let Some(cause) = actors.trace().rfind(|earlier| earlier.id == id) else {
            break;
        };
        entry = cause;
    }
}
