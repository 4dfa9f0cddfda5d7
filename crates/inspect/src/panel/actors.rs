//! The list of actors.

use kumiki_actor::Actor;

use super::page::{DIM, GOLD, PLAIN, Page, RED};
use crate::game::Inspect;
use crate::state::{Command, State};

pub(super) fn draw<S: Inspect>(
    page: &mut Page<'_>,
    state: &State,
    names: &mut Vec<&'static str>,
    game: &S,
) {
    let actors = game.actors();
    let all = || actors.world().iter().map(|actor| actor.entity());
    names.clear();
    names.extend(state.filter);
    for actor in all() {
        let listed = actors.components(actor, |value| {
            if let Err(index) = names.binary_search(&value.name) {
                names.insert(index, value.name);
            }
        });
        if let Err(error) = listed {
            page.line(0).words(RED, format_args!("{error}"));
            return;
        }
    }
    page.line(0);
    for name in [None].into_iter().chain(names.iter().copied().map(Some)) {
        let color = if name == state.filter { GOLD } else { DIM };
        page.button(
            color,
            Command::Filter(name),
            format_args!("{}", name.unwrap_or("all")),
        );
    }

    page.line(0);
    let passes = |&actor: &Actor| {
        let mut found = false;
        let listed = actors.components(actor, |value| found |= Some(value.name) == state.filter);
        state.filter.is_none() || (listed.is_ok() && found)
    };
    for actor in all().filter(passes) {
        if page.line(0).shows() {
            link(page, game, actor);
        }
    }
}

/// A button that chooses the actor.
pub(super) fn link<S: Inspect>(page: &mut Page<'_>, game: &S, actor: Actor) {
    page.button_with(PLAIN, Command::Choose(actor), |out| {
        write!(out, "{actor:?} ")?;
        game.label(actor, out)
    });
}
