//! What features register with: one call makes a component known to the loader, snapshots, saves, the
//! state hash and the inspector alike, so none of them can be forgotten.

use std::fmt::Debug;

use kumiki_actor::Wiring;
use kumiki_actor::hecs::{Component, EntityRef};
use kumiki_level::{Catalog, ComponentType};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Setup<G> {
    pub(crate) wiring: Wiring<G>,
    pub(crate) catalog: Catalog,
    /// In the order of the state hash.
    pub(crate) components: Vec<Named>,
}

type Viewer<'a> = dyn FnMut(&dyn Debug) + 'a;

pub(crate) struct Named {
    pub(crate) name: &'static str,
    pub(crate) show: fn(EntityRef<'_>, &mut Viewer<'_>),
}

impl<G: 'static> Setup<G> {
    /// A component that designers can use.
    pub(crate) fn component<T>(&mut self, name: &'static str) -> &mut ComponentType
    where
        T: Component + Clone + Debug + Serialize + DeserializeOwned,
    {
        self.state::<T>(name);
        self.catalog.component::<T>(name)
    }

    /// A component that only the running game makes.
    pub(crate) fn state<T>(&mut self, name: &'static str)
    where
        T: Component + Clone + Debug + Serialize + DeserializeOwned,
    {
        self.wiring.register::<T>(name);
        self.components.push(Named {
            name,
            show: |actor, show| actor.get::<&T>().iter().for_each(|it| show(&**it)),
        });
    }
}
