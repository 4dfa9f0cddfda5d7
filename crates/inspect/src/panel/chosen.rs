//! The chosen actor: its family, its components and its messages.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use kumiki_actor::{Actor, Actors};

use super::actors::link;
use super::messages;
use super::page::{DIM, GOLD, GREEN, PLAIN, Page, RED};
use crate::fields::{Key, Kind, Node, Tree};
use crate::game::Inspect;
use crate::state::{Command, State};

pub(super) fn draw<S: Inspect>(page: &mut Page<'_>, state: &State, tree: &mut Tree, game: &S) {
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
    messages::of_this_tick(page, actors, actor);

    page.heading("components");
    let listed = actors.components(actor, |value| {
        tree.fill(value.name, &value);
        let name = value.name;
        page.line(0)
            .button(GOLD, Command::FindChange(name), format_args!("<"));
        Fields {
            page,
            state,
            tree,
            actors,
            name,
        }
        .branch(0, 0);
    });
    if let Err(error) = listed {
        page.line(0).words(RED, format_args!("{error}"));
    }
    page.heading("waiting for it");
    messages::pending(page, tree, actors, Some(actor));
    messages::earlier(page, actors, actor);
}

/// Draws one component.
struct Fields<'a, 'p, G> {
    page: &'a mut Page<'p>,
    state: &'a State,
    tree: &'a Tree,
    actors: &'a Actors<G>,
    name: &'static str,
}

impl<G: 'static> Fields<'_, '_, G> {
    /// Draws the node at `index` and all inside it. `above` is the hash of the keys that lead to it.
    fn branch(&mut self, index: usize, above: u64) {
        let (node, inside) = (self.tree.nodes[index], self.tree.inside(index));
        let color = if node.depth == 0 { GOLD } else { DIM };
        let is_coordinate =
            |node: &Node| matches!(node.key, Key::Index(0..4)) && node.kind.is_editable();
        if inside.iter().all(is_coordinate) {
            self.page.words(color, format_args!("{}", node.key));
            let values = if inside.is_empty() { &[node] } else { inside };
            return values.iter().for_each(|value| self.value(value));
        }

        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((above, node.key));
        let is_open = (node.depth == 0) != self.state.folded.contains(&hash);
        let sign = if is_open { '-' } else { '+' };
        self.page.button(
            color,
            Command::Fold(hash),
            format_args!("{} {sign}", node.key),
        );
        for (offset, child) in inside.iter().enumerate().filter(|_| is_open) {
            if child.depth == node.depth + 1 {
                self.page.line(child.depth + 1);
                self.branch(index + 1 + offset, hash);
            }
        }
    }

    fn value(&mut self, node: &Node) {
        let (field, shown) = ((self.name, node.leaf), self.tree.show(node.kind));
        match node.kind {
            Kind::Flag(_) => self
                .page
                .button(PLAIN, Command::Flip(field), format_args!("{shown}")),
            kind if !kind.is_editable() => self.page.words(PLAIN, format_args!("{shown}")),
            _ if self.state.typing == Some(field) => {
                let typed = &self.state.typed;
                self.page
                    .button(GREEN, Command::Type(field), format_args!("{typed}_"))
            }
            _ => self
                .page
                .button(PLAIN, Command::Type(field), format_args!("{shown}")),
        };
        // Serde shows an id as a plain number.
        if let Kind::Whole(bits) = node.kind
            && let Some(actor) = bits.try_into().ok().and_then(Actor::from_bits)
            && self.actors.contains(actor)
        {
            self.page.button(
                DIM,
                Command::Choose(actor),
                format_args!("actor {actor:?}?"),
            );
        }
    }
}
