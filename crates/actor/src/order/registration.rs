//! What the wiring knows of one handler.

use std::any::type_name;

use super::report::HandlerReport;
use super::stage::{Place, Stage};
use crate::name;
use crate::world::{self, Query, Use};

/// A handler that has just been registered, to be given its place and perhaps a name.
///
/// Where stages and [`Wiring::order`](crate::Wiring::order) leave a choice, the handler first by
/// name runs first, unless the [`Tie`](crate::Tie) is an error.
#[derive(Debug)]
pub struct Registration {
    pub(super) name: String,
    pub(super) place: Place,
    query: &'static str,
    pub(crate) uses: Vec<Use>,
    pub(crate) is_hook: bool,
    /// It was listed after the handler that was registered just before it.
    pub(super) follows_previous: bool,
}

impl Registration {
    /// For the function `F` with the query `Q`, in a game whose mediator is `G`.
    pub(crate) fn new<F, Q: Query, G>() -> Self {
        Self {
            name: name::function(type_name::<F>(), type_name::<G>()),
            place: Place::default(),
            query: type_name::<Q>(),
            uses: world::uses::<Q>(),
            is_hook: false,
            follows_previous: false,
        }
    }

    /// Replaces the default name, which is the function's with its module: `health::take_damage`.
    pub fn named(&mut self, name: &str) -> &mut Self {
        name.clone_into(&mut self.name);
        self
    }

    /// Puts the handler in a stage: after those of earlier stages, and before those of later ones.
    pub fn stage(&mut self, stage: Stage) -> &mut Self {
        self.place.stage = Some(stage);
        self
    }

    /// Runs the handler before those of this stage and of later ones.
    pub fn before(&mut self, stage: Stage) -> &mut Self {
        self.place.before.push(stage);
        self
    }

    /// Runs the handler after those of this stage and of earlier ones.
    pub fn after(&mut self, stage: Stage) -> &mut Self {
        self.place.after.push(stage);
        self
    }

    pub(super) fn report(&self) -> HandlerReport {
        HandlerReport {
            name: self.name.clone(),
            stage: self.place.stage,
            query: name::query(self.query),
        }
    }
}
