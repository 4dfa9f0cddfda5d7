//! How a query uses each component, and which uses cannot be had together.

use std::any::{TypeId, type_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    ReadOthers,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub(crate) component: TypeId,
    pub(crate) path: &'static str,
    pub(crate) access: Access,
}

impl Use {
    pub(crate) fn of<T: 'static>(access: Access) -> Self {
        Self {
            component: TypeId::of::<T>(),
            path: type_name::<T>(),
            access,
        }
    }

    /// Whether one query that had both could reach one value twice, and change it.
    pub(crate) fn aliases(&self, other: &Self) -> bool {
        self.component == other.component
            && (self.access == Access::Write || other.access == Access::Write)
    }
}

/// The uses that cannot be had together with an earlier one.
pub(crate) fn conflicts(uses: &[Use]) -> impl Iterator<Item = &Use> {
    uses.iter().enumerate().filter_map(|(index, used)| {
        let mut earlier = uses[..index].iter();
        earlier.any(|earlier| earlier.aliases(used)).then_some(used)
    })
}
