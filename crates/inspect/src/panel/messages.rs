//! Messages: those that wait, and those that have come, with what led to them.

use kumiki_actor::{Actor, Actors};

use super::page::{DIM, GREEN, LINE, PLAIN, Page};
use crate::fields::{Key, Kind, Tree};
use crate::log::{Log, Row};
use crate::state::Command;

/// The most earlier messages that are listed.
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
pub(super) fn of_this_tick(page: &mut Page<'_>, log: &Log, now: u64) {
    page.line(0).words(DIM, format_args!("this tick:"));
    let (top, bottom) = (page.at[1], page.area.max[1]);
    page.area.max[1] = bottom.min(top + LINE);
    for row in log.rows() {
        if let &Row::Message { name, tick, .. } = row
            && tick == log.latest(now)
        {
            page.words(GREEN, format_args!("{}", log.name(name)));
        }
    }
    page.area.max[1] = bottom;
    page.at[1] = top;
}

/// All of this tick's messages, and before that the latest of each type, so that what comes in every tick
/// does not crowd out the rest.
pub(super) fn earlier(page: &mut Page<'_>, log: &Log, now: u64) {
    page.heading("latest messages");
    let now = log.latest(now);
    let (mut types, mut count) = ([None; MOST], 0);
    for (index, row) in log.rows().iter().enumerate().rev() {
        let &Row::Message { name, tick, .. } = row else {
            continue;
        };
        if tick <= now && count < MOST && !types.contains(&Some(name)) {
            types[count] = Some(name);
            count += 1;
        } else if tick != now {
            continue;
        }
        describe(page, log, index);
    }
}

/// The message whose first row is at `index`.
fn describe(page: &mut Page<'_>, log: &Log, index: usize) {
    for (offset, &row) in log.rows().range(index..).enumerate() {
        match row {
            Row::Message { .. } if offset > 0 => break,
            Row::Message {
                name,
                tick,
                outcome,
                is_sweep,
            } => {
                page.line(0)
                    .words(GREEN, format_args!("{}", log.name(name)));
                match is_sweep {
                    true => page.words(PLAIN, format_args!("at tick {tick}: a sweep")),
                    false => page.words(PLAIN, format_args!("at tick {tick}: {outcome}")),
                };
            }
            Row::Ran(handler) => {
                if offset == 1 {
                    page.line(1).words(DIM, format_args!("ran"));
                }
                page.words(PLAIN, format_args!("{}", log.name(handler)));
            }
            Row::From(cause, sender) => {
                page.line(1)
                    .words(DIM, format_args!("from {}", log.name(cause)));
                if let Some(sender) = sender {
                    page.button(DIM, Command::Choose(sender), format_args!("{sender:?}"));
                }
            }
        }
    }
}
