//! Puts what was typed into the game.

use kumiki_replay::GameError;

use crate::fields::{Key, Parts, Tree, replace};
use crate::game::Inspect;
use crate::state::Field;

pub(crate) fn edit<S: Inspect>(game: &mut S, field: Field, typed: &str) -> Result<(), GameError> {
    let Field { actor, name, node } = field;
    let mut tree = Tree::new();
    let mut listed = Ok(());
    let value = Parts::copy(name, &mut tree, |parts| match actor {
        Some(actor) => {
            listed = (game.actors()).components(actor, |value| parts.add(value.name, &value));
        }
        None => game.parts(parts),
    });
    listed?;
    let mut value = value?;
    replace(&mut value, (&tree, node), typed)?;

    let Some(actor) = actor else {
        return game.set_part(name, &value);
    };
    game.actors_mut().set_component(actor, name, &value)?;
    let outermost = tree.children(0).take_while(|&child| child <= node).last();
    match outermost.map(|child| tree.nodes[child].key) {
        Some(Key::Name(field)) => game.after_edit(actor, name, field),
        _ => game.after_edit(actor, name, ""),
    }
    Ok(())
}
