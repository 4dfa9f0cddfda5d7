//! The chosen actor: its family, its components and its messages.

use super::actors::link;
use super::page::{DIM, GOLD, Page, RED};
use super::{messages, values};
use crate::fields::Tree;
use crate::game::Inspect;
use crate::log::Log;
use crate::state::{Command, State};

pub(super) fn draw<S: Inspect>(
    page: &mut Page<'_>,
    state: &State,
    tree: &mut Tree,
    (log, now): (&Log, u64),
    game: &S,
) {
    let actors = game.actors();
    page.line(0);
    let Some(actor) = state.chosen else {
        page.words(
            DIM,
            format_args!("Click an actor, on the field or in the list."),
        );
        return;
    };
    if actors.contains(actor) {
        link(page, game, actor);
    } else {
        page.words(RED, format_args!("{actor:?} is not alive in this tick"));
    }
    let parent = actors.parent(actor).map(|parent| ("parent", parent));
    for (role, other) in parent
        .into_iter()
        .chain(actors.children(actor).map(|child| ("child", child)))
    {
        link(page.line(1).words(DIM, format_args!("{role}")), game, other);
    }
    messages::of_this_tick(page, log, now);

    page.heading("components");
    let listed = actors.components(actor, |value| {
        tree.fill(value.name, &value);
        let name = value.name;
        page.line(0)
            .button(GOLD, Command::FindChange(name), format_args!("<"));
        values::draw(page, state, tree, actors, (Some(actor), name));
    });
    if let Err(error) = listed {
        page.line(0).words(RED, format_args!("{error}"));
    }
    page.heading("waiting for it");
    messages::pending(page, tree, actors, Some(actor));
    messages::earlier(page, log, now);
}
