//! A component, or a part of the game, as a tree of fields that can be edited.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use kumiki_actor::{Actor, Actors};

use super::page::{DIM, GOLD, GREEN, PLAIN, Page};
use crate::fields::{Key, Kind, Node, Parts, Tree};
use crate::game::Inspect;
use crate::state::{Command, Field, State};

/// The page of the state that is not in the actors.
pub(super) fn parts<S: Inspect>(page: &mut Page<'_>, state: &State, tree: &mut Tree, game: &S) {
    let mut is_empty = true;
    let mut show = |name, tree: &Tree| {
        is_empty = false;
        draw(page.line(0), state, tree, game.actors(), (None, name));
    };
    game.parts(&mut Parts::show(tree, &mut show));
    if is_empty {
        let advice = "This game lists no state of its own. See `Inspect::parts`.";
        page.line(0).words(DIM, format_args!("{advice}"));
    }
}

/// Draws the tree of the value that has this owner and name.
pub(super) fn draw<G: 'static>(
    page: &mut Page<'_>,
    state: &State,
    tree: &Tree,
    actors: &Actors<G>,
    (actor, name): (Option<Actor>, &'static str),
) {
    let mut fields = Fields {
        page,
        state,
        tree,
        actors,
        actor,
        name,
    };
    fields.branch(0, 0);
}

struct Fields<'a, 'p, G> {
    page: &'a mut Page<'p>,
    state: &'a State,
    tree: &'a Tree,
    actors: &'a Actors<G>,
    actor: Option<Actor>,
    name: &'static str,
}

impl<G: 'static> Fields<'_, '_, G> {
    /// Draws the node at `index` and all inside it. `above` is the hash of the keys that lead to it.
    fn branch(&mut self, index: usize, above: u64) {
        let tree = self.tree;
        let (node, inside) = (tree.nodes[index], tree.inside(index));
        let color = if node.depth == 0 { GOLD } else { DIM };
        let is_coordinate =
            |node: &Node| matches!(node.key, Key::Index(0..4)) && node.kind.is_number_or_flag();
        if inside.iter().all(is_coordinate) {
            self.page.words(color, format_args!("{}", node.key));
            tree.children(index).for_each(|child| self.value(child));
            return self.value(index);
        }

        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((above, node.key));
        let is_open = (node.depth == 0) != self.state.folded.contains(&hash);
        let sign = if is_open { '-' } else { '+' };
        let label = format_args!("{} {sign}", node.key);
        self.page.button(color, Command::Fold(hash), label);
        self.value(index);
        for child in tree.children(index).filter(|_| is_open) {
            self.page.line(node.depth + 2);
            self.branch(child, hash);
        }
    }

    fn value(&mut self, node: usize) {
        let (actor, name, page) = (self.actor, self.name, &mut *self.page);
        let (field, kind) = (Field { actor, name, node }, self.tree.nodes[node].kind);
        let (shown, typed) = (self.tree.show(kind), &self.state.typed);
        match kind {
            _ if self.state.typing == Some(field) => {
                page.button(GREEN, Command::Type(field), format_args!("{typed}_"))
            }
            Kind::Word("") => page,
            Kind::Flag(_) => page.button(PLAIN, Command::Flip(field), format_args!("{shown}")),
            Kind::Branch if !self.tree.inside(node).is_empty() => {
                page.button(DIM, Command::Type(field), format_args!("="))
            }
            _ => page.button(PLAIN, Command::Type(field), format_args!("{shown}")),
        };
        // Serde shows an id as a plain number.
        if let Kind::Whole(bits) = kind
            && let Some(actor) = bits.try_into().ok().and_then(Actor::from_bits)
            && self.actors.contains(actor)
        {
            let label = format_args!("actor {actor:?}?");
            page.button(DIM, Command::Choose(actor), label);
        }
    }
}
