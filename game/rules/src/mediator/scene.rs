//! The facts of the present stage that any feature may need.

use glam::Vec2;
use kumiki_actor::{Actor, Context, Others};

use crate::components::Position;
use crate::content::Templates;
use crate::dice::Dice;
use crate::view::View;

#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) view: View,
    pub(crate) dice: Dice,
    /// It may have died.
    pub(crate) player: Option<Actor>,
    pub(crate) templates: Templates,
}

impl Scene {
    /// Spawns a prefab, unless the actors are at their limit.
    pub(crate) fn spawn(&self, cx: &mut Context<'_>, prefab: &str, at: Vec2) -> Option<Actor> {
        cx.spawn_from(self.templates.get(prefab)?.bundle(), (Position::at(at),))
    }

    /// The direction from `point` to the player, if there is one.
    pub(crate) fn aim(&self, point: Vec2, positions: &Others<'_, Position>) -> Option<Vec2> {
        (positions.get(self.player?)?.now - point).try_normalize()
    }
}
