//! What a game supplies.

use std::fmt::{self, Write};

use kumiki_actor::{Actor, Actors, Value};
use kumiki_replay::{GameError, Saveable};
use kumiki_services::Space;

use crate::fields::Parts;

/// A game that an [`Inspector`](crate::Inspector) can look into.
pub trait Inspect: Saveable {
    /// What the actors' handlers are given.
    type Mediator: 'static;

    /// The actors.
    fn actors(&self) -> &Actors<Self::Mediator>;

    /// The actors, for an edit.
    fn actors_mut(&mut self) -> &mut Actors<Self::Mediator>;

    /// Where an actor is, in the game's [`space`](Self::space), if it lives and is anywhere.
    fn place(&self, actor: Actor) -> Option<[f32; 2]>;

    /// The space that the actors are drawn in. A game with a camera gives `Space::World`.
    fn space(&self) -> Space {
        Space::Canvas
    }

    /// Writes what to call an actor. By default, that is the names of its components.
    ///
    /// # Errors
    /// Those of `out`.
    fn label(&self, actor: Actor, out: &mut dyn Write) -> fmt::Result {
        let mut written = Ok(());
        let listed = (self.actors()).components(actor, |value| {
            written = written.and(write!(out, "{} ", value.name));
        });
        listed.map_or_else(|error| write!(out, "{error}"), |()| written)
    }

    /// Lists the state that is not in the actors, such as a score, quest flags or a random generator.
    fn parts(&self, parts: &mut Parts<'_>) {
        let _ = parts;
    }

    /// Replaces one of the [`parts`](Self::parts), for an edit.
    ///
    /// # Errors
    /// If the value does not fit, or that part cannot be edited.
    fn set_part(&mut self, name: &str, value: &Value) -> Result<(), GameError> {
        let _ = value;
        Err(format!("this game does not let `{name}` be edited").into())
    }

    /// Called when a component's field has been edited, for a game that has copied that field elsewhere.
    fn after_edit(&mut self, actor: Actor, component: &str, field: &str) {
        let _ = (actor, component, field);
    }
}
