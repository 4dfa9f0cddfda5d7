//! How a query uses each component, and which uses cannot be had together.

use std::any::{TypeId, type_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Reads it in every actor, this one included.
    ReadOthers,
    /// Writes it in every actor but this one.
    WriteOthers,
    With,
    Without,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub(crate) component: TypeId,
    pub(crate) path: &'static str,
    pub(crate) access: Access,
    /// It is inside an `Option`, so it has no say in which actors match.
    pub(crate) optional: bool,
}

impl Use {
    pub(crate) fn of<T: 'static>(access: Access) -> Self {
        Self {
            component: TypeId::of::<T>(),
            path: type_name::<T>(),
            access,
            optional: false,
        }
    }

    /// Whether it borrows the actor's own component.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self.access, Access::Read | Access::Write)
    }

    pub(crate) fn writes_others(&self) -> bool {
        self.access == Access::WriteOthers
    }

    /// Whether both borrow one component, and at least one of them changes it.
    pub(crate) fn races(&self, other: &Self) -> bool {
        let borrows = |used: &Self| !matches!(used.access, Access::With | Access::Without);
        let writes = |used: &Self| matches!(used.access, Access::Write | Access::WriteOthers);
        self.component == other.component
            && (writes(self) && borrows(other) || borrows(self) && writes(other))
    }

    /// Whether one query that had both could reach one value twice, and change it.
    pub(crate) fn aliases(&self, other: &Self) -> bool {
        let apart = |a: &Self, b: &Self| a.is_own() && b.writes_others();
        self.races(other) && !apart(self, other) && !apart(other, self)
    }

    /// Whether no actor can match both.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        let needs = |used: &Self| used.is_own() || used.access == Access::With;
        let opposed = |a: &Self, b: &Self| needs(a) && b.access == Access::Without;
        self.component == other.component
            && !(self.optional || other.optional)
            && (opposed(self, other) || opposed(other, self))
    }
}

/// The pairs of an earlier and a later use that cannot be had together.
pub(crate) fn conflicts(uses: &[Use]) -> impl Iterator<Item = [&Use; 2]> {
    uses.iter().enumerate().filter_map(|(index, used)| {
        let mut earlier = uses[..index].iter();
        Some([earlier.find(|earlier| earlier.aliases(used))?, used])
    })
}
