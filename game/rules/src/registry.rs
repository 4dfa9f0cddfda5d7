//! What features register with: one call makes a type known to the loader, the state hash and the
//! inspector alike, so none of them can be forgotten.

use std::any::Any;
use std::fmt::Debug;

use kumiki_actor::hecs::{Component, EntityRef};
use kumiki_actor::{Handler, Query, Registration, Wiring};
use kumiki_level::{Catalog, ComponentType};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::components::{Body, Look, Position};
use crate::features;
use crate::mediator::Mediator;
use crate::messages::STAGES;
use crate::state_hash::StateHash;

/// The longest time that a designer may give, in seconds.
pub(crate) const LONGEST: f64 = 3600.0;
/// The highest speed that a designer may give, in pixels or degrees a second.
pub(crate) const FASTEST: f64 = 100_000.0;

pub(crate) struct Registry<G> {
    pub(crate) wiring: Wiring<G>,
    pub(crate) catalog: Catalog,
    pub(crate) types: Types,
}

/// Every component and message type, behind functions that hide which one it is.
#[derive(Default)]
pub(crate) struct Types {
    pub(crate) components: Vec<ComponentView>,
    /// Each hashes a payload of its own type and says whether it was one.
    pub(crate) messages: Vec<fn(&dyn Any, &mut StateHash) -> bool>,
}

type Viewer<'a> = dyn FnMut(&dyn Debug) + 'a;

pub(crate) struct ComponentView {
    pub(crate) name: &'static str,
    pub(crate) hash: fn(EntityRef<'_>, &mut StateHash),
    pub(crate) show: fn(EntityRef<'_>, &mut Viewer<'_>),
}

impl Registry<Mediator> {
    /// Everything in the game.
    pub(crate) fn whole() -> Self {
        let mut registry = Self {
            wiring: Wiring::new(),
            catalog: Catalog::new(),
            types: Types::default(),
        };
        registry.wiring.stages(STAGES);
        registry.state::<Position>("position");
        registry
            .component::<Look>("sprite")
            .range("spin", -FASTEST..=FASTEST);
        registry
            .component::<Body>("body")
            .range("radius", 0.0..=1000.0);
        features::register(&mut registry);
        registry
    }
}

impl<G: 'static> Registry<G> {
    /// A component that designers can use.
    pub(crate) fn component<T>(&mut self, name: &'static str) -> &mut ComponentType
    where
        T: Component + Clone + Debug + Serialize + DeserializeOwned,
    {
        self.state::<T>(name);
        self.catalog.component::<T>(name)
    }

    /// A component that only the running game makes.
    pub(crate) fn state<T: Component + Debug + Serialize>(&mut self, name: &'static str) {
        self.types.components.push(ComponentView {
            name,
            hash: |actor, hash| hash.add(&actor.get::<&T>().as_deref()),
            show: |actor, show| {
                if let Some(component) = actor.get::<&T>() {
                    show(&*component);
                }
            },
        });
    }

    /// A handler, for a message that the state hash can cover while it waits.
    pub(crate) fn on<M, Q, F>(&mut self, handler: F) -> &mut Registration
    where
        M: Serialize + Send + 'static,
        Q: Query + 'static,
        F: Handler<M, Q, G>,
    {
        self.types.messages.push(|payload, hash| {
            let message = payload.downcast_ref::<M>();
            message.map(|message| hash.add(message)).is_some()
        });
        self.wiring.on(handler)
    }
}
