//! A world's archetypes, in terms of the registered types.

use std::cell::RefCell;
use std::sync::Arc;

use hecs::{Archetype, World};

use super::error::StateError;
use super::types::StateTypes;
use crate::name;
use crate::world::Storage;

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// For each archetype in order, the numbers of its types, rising.
    pub(crate) archetypes: Vec<Vec<usize>>,
    /// For each type, the archetypes that have it.
    pub(crate) holders: Vec<Vec<u32>>,
}

impl Layout {
    #[inline]
    pub(crate) fn new(archetypes: Vec<Vec<usize>>, registry: &StateTypes) -> Self {
        let mut holders = vec![Vec::new(); registry.len()];
        for (index, types) in (0..).zip(&archetypes) {
            for &number in types {
                holders[number].push(index);
            }
        }
        Self {
            archetypes,
            holders,
        }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        fn room<T>(lists: &Vec<Vec<T>>) -> usize {
            let items = lists.iter().map(Vec::capacity).sum::<usize>();
            lists.capacity() * size_of::<Vec<T>>() + items * size_of::<T>()
        }
        size_of::<Self>() + room(&self.archetypes) + room(&self.holders)
    }

    /// Whether the world has these archetypes and no others, in this order.
    #[inline]
    pub(crate) fn describes(&self, world: &World, registry: &StateTypes) -> bool {
        let mut pairs = self.archetypes.iter().zip(world.archetypes());
        self.archetypes.len() == world.archetypes().len()
            && pairs.all(|(types, archetype)| Self::is(archetype, types, registry))
    }

    /// Whether the archetype has these types and no others.
    #[inline]
    pub(crate) fn is(archetype: &Archetype, types: &[usize], registry: &StateTypes) -> bool {
        let has = |&number: &usize| archetype.has_dynamic((registry[number].id)());
        archetype.component_types().len() == types.len() && types.iter().all(has)
    }
}

/// Keeps the layout of a storage, until that gains an archetype or is replaced.
#[derive(Default)]
pub(crate) struct Layouts(RefCell<Option<(usize, Arc<Layout>)>>);

impl Layouts {
    #[inline]
    pub(crate) fn of(
        &self,
        storage: &Storage,
        registry: &StateTypes,
    ) -> Result<Arc<Layout>, StateError> {
        if let Some((identity, layout)) = &*self.0.borrow()
            && *identity == storage.identity()
            && layout.archetypes.len() == storage.archetypes().len()
        {
            return Ok(layout.clone());
        }
        let mut archetypes = Vec::new();
        for (index, archetype) in storage.archetypes().enumerate() {
            let has = |&number: &usize| archetype.has_dynamic((registry[number].id)());
            let types = Vec::from_iter((0..registry.len()).filter(has));
            if types.len() < archetype.component_types().len() {
                let name = stranger(archetype, storage.made_from(index), &types, registry);
                return Err(StateError::Unregistered(name));
            }
            archetypes.push(types);
        }
        let layout = Arc::new(Layout::new(archetypes, registry));
        self.0.replace(Some((storage.identity(), layout.clone())));
        Ok(layout)
    }
}

/// Names a component of the archetype that is not among its `known` types.
#[inline]
fn stranger(
    archetype: &Archetype,
    made_from: &str,
    known: &[usize],
    registry: &StateTypes,
) -> String {
    let mentioned = registry.mentioned.iter().find_map(|&(id, path)| {
        (archetype.has_dynamic(id) && registry.number_of(id).is_none()).then_some(path)
    });
    let listed = name::elements(made_from)
        .find(|&path| known.iter().all(|&number| registry[number].path != path));
    if let Some(path) = mentioned.or(listed) {
        return format!("the component `{}`", name::short(path));
    }
    let beside = Vec::from_iter(known.iter().map(|&number| registry[number].name));
    format!("a component of the actors that have {beside:?} (a debug build may give its name)")
}
