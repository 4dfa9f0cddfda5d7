//! The actors, and all that is on the field with them.

use glam::Vec2;
use kumiki_actor::{Actor, Actors};

use crate::components::{Part, Parts, Position};
use crate::content::Content;
use crate::controls::Controls;
use crate::mediator::Mediator;
use crate::messages::{Move, Pace, Steer};

/// Everything that the director directs.
pub(crate) struct Field {
    pub(crate) actors: Actors<Mediator>,
    pub(crate) mediator: Mediator,
    /// The player's, as of the latest tick.
    pub(crate) pace: Pace,
    pub(super) content: Content,
}

impl Field {
    pub(super) fn move_all(&mut self, controls: Controls) {
        self.actors.sweep(Move, &mut self.mediator);
        self.mediator.advance();
        if let Some(player) = self.mediator.scene.player
            && let Some(pace) = self.actors.ask(player, Pace::default(), &mut self.mediator)
        {
            self.pace = pace;
            self.actors
                .ask(player, Steer { controls, pace }, &mut self.mediator);
        }
    }

    /// Whether parts of this actor still live, and so keep it from harm.
    pub(crate) fn is_sheltered(&self, actor: Actor) -> bool {
        let mut sheltered = false;
        if self.actors.get::<Parts>(actor).is_some() {
            self.actors
                .each::<&Part>(|part| sheltered |= part.host == Some(actor));
        }
        sheltered
    }

    pub(crate) fn player_on_field(&self) -> Option<Vec2> {
        let scene = &self.mediator.scene;
        Some(self.actors.get::<Position>(scene.player?)?.now - scene.view.corner)
    }
}
