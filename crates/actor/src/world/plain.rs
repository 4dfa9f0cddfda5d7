//! Which components are known to have no destructor. hecs does not say.

use std::any::TypeId;

use hecs::Archetype;

/// An actor that is made of plain types can be despawned in place, since nothing can panic.
#[derive(Clone, Default)]
pub(crate) struct Plain {
    types: Vec<TypeId>,
    /// By archetype: whether all its types were known to be plain when it was made.
    archetypes: Vec<bool>,
}

impl Plain {
    /// Learns of a type that has no destructor.
    pub(crate) fn learn(&mut self, id: TypeId) {
        if !self.types.contains(&id) {
            self.types.push(id);
        }
    }

    /// Learns of an archetype, and forgets any that had its index or a later one.
    pub(super) fn add(&mut self, index: usize, archetype: &Archetype) {
        let mut types = archetype.component_types();
        self.archetypes.truncate(index);
        self.archetypes
            .push(types.all(|id| self.types.contains(&id)));
    }

    #[inline]
    pub(super) fn covers(&self, archetype: u32) -> bool {
        self.archetypes[archetype as usize]
    }
}
