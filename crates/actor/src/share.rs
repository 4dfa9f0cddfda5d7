//! Columns that a run borrows once and lends to every handler that asks.
//!
//! A borrowed column is not `'static`, so it cannot be found again by its type. Its rows are, so
//! each access hands out one row as `dyn Any`. That is slower than a column of one's own, and much
//! faster than a look-up.

use std::any::{Any, TypeId};
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::marker::PhantomData;

use bumpalo::Bump;
use hecs::{Archetype, ArchetypeColumnMut, Component};

use crate::query::{Fetch, Scene};
use crate::{Actor, Others, With, Without};

use sealed::Column;
pub(crate) use sealed::{Commons, Share};

mod sealed {
    use super::{Any, Archetype, Bump, Cell, Fetch, Link, Scene};

    pub trait Column {
        fn get(&self, row: usize) -> &dyn Any;
        fn get_mut(&mut self, row: usize) -> &mut dyn Any;
        /// Gives the column back, since the arena runs no destructor.
        fn release(&mut self);
    }

    /// The shared columns of one archetype.
    #[derive(Clone, Copy)]
    #[allow(missing_debug_implementations)]
    pub struct Commons<'a> {
        pub(crate) archetype: &'a Archetype,
        pub(crate) first: &'a Cell<Option<&'a Link<'a>>>,
        pub(crate) scene: Scene<'a>,
        pub(crate) scratch: &'a Bump,
    }

    pub trait Share: Fetch {
        /// The query's columns of one archetype.
        type Shared<'a>;
        /// One row of them, borrowed.
        type Row<'a>;

        fn share(commons: Commons<'_>) -> Self::Shared<'_>;
        fn borrow<'a>(shared: &Self::Shared<'a>, row: usize) -> Self::Row<'a>;
        fn lend<'a>(row: &'a mut Self::Row<'_>) -> Self::Item<'a>;
    }
}

type SharedColumn<'a> = &'a RefCell<dyn Column + 'a>;

/// One in an archetype's list of shared columns.
pub(crate) struct Link<'a> {
    component: TypeId,
    column: SharedColumn<'a>,
    next: Option<&'a Link<'a>>,
}

impl<'a> Link<'a> {
    /// The most that sharing one column takes from the arena.
    pub(crate) const BYTES: usize =
        size_of::<Link<'_>>() + size_of::<RefCell<Option<ArchetypeColumnMut<'_, u8>>>>();

    fn list(first: Option<&'a Self>) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(first, |link| link.next)
    }

    pub(crate) fn release(first: Option<&'a Self>) {
        Self::list(first).for_each(|link| link.column.borrow_mut().release());
    }
}

const OPEN: &str = "the run goes on";
const TYPED: &str = "a column has one type";

impl<T: Component> Column for Option<ArchetypeColumnMut<'_, T>> {
    fn get(&self, row: usize) -> &dyn Any {
        &self.as_ref().expect(OPEN)[row]
    }

    fn get_mut(&mut self, row: usize) -> &mut dyn Any {
        &mut self.as_mut().expect(OPEN)[row]
    }

    fn release(&mut self) {
        *self = None;
    }
}

impl<'a> Commons<'a> {
    fn column<T: Component>(self) -> SharedColumn<'a> {
        let (component, next) = (TypeId::of::<T>(), self.first.get());
        if let Some(link) = Link::list(next).find(|link| link.component == component) {
            return link.column;
        }
        let column: SharedColumn<'a> = self
            .scratch
            .alloc(RefCell::new(self.archetype.get::<&mut T>()));
        let link = Link {
            component,
            column,
            next,
        };
        self.first.set(Some(self.scratch.alloc(link)));
        column
    }
}

impl<T: Component> Share for &T {
    type Shared<'a> = SharedColumn<'a>;
    type Row<'a> = Ref<'a, T>;

    fn share(commons: Commons<'_>) -> Self::Shared<'_> {
        commons.column::<T>()
    }

    #[inline(always)]
    fn borrow<'a>(column: &Self::Shared<'a>, row: usize) -> Self::Row<'a> {
        Ref::map(RefCell::borrow(column), |column| {
            column.get(row).downcast_ref().expect(TYPED)
        })
    }

    #[inline(always)]
    fn lend<'a>(row: &'a mut Self::Row<'_>) -> &'a T {
        row
    }
}

impl<T: Component> Share for &mut T {
    type Shared<'a> = SharedColumn<'a>;
    type Row<'a> = RefMut<'a, T>;

    fn share(commons: Commons<'_>) -> Self::Shared<'_> {
        commons.column::<T>()
    }

    #[inline(always)]
    fn borrow<'a>(column: &Self::Shared<'a>, row: usize) -> Self::Row<'a> {
        RefMut::map(column.borrow_mut(), |column| {
            column.get_mut(row).downcast_mut().expect(TYPED)
        })
    }

    #[inline(always)]
    fn lend<'a>(row: &'a mut Self::Row<'_>) -> &'a mut T {
        row
    }
}

macro_rules! filter {
    ($($filter:ident)*) => {$(
        impl<T: Component> Share for $filter<T> {
            type Shared<'a> = ();
            type Row<'a> = ();

            fn share(_: Commons<'_>) {}

            fn borrow<'a>((): &Self::Shared<'a>, _: usize) -> Self::Row<'a> {}

            fn lend<'a>((): &'a mut Self::Row<'_>) -> Self::Item<'a> {
                Self(PhantomData)
            }
        }
    )*};
}

filter!(With Without);

impl<T: Component> Share for Others<'_, T> {
    type Shared<'a> = Scene<'a>;
    type Row<'a> = Scene<'a>;

    fn share(commons: Commons<'_>) -> Scene<'_> {
        commons.scene
    }

    fn borrow<'a>(scene: &Self::Shared<'a>, _: usize) -> Self::Row<'a> {
        *scene
    }

    fn lend<'a>(scene: &'a mut Scene<'_>) -> Self::Item<'a> {
        Self::row(scene, 0)
    }
}

impl Share for Actor {
    type Shared<'a> = (&'a [u32], Scene<'a>);
    type Row<'a> = Actor;

    fn share(commons: Commons<'_>) -> Self::Shared<'_> {
        (commons.archetype.ids(), commons.scene)
    }

    #[inline(always)]
    fn borrow<'a>((ids, scene): &Self::Shared<'a>, row: usize) -> Self::Row<'a> {
        scene.roster.actor(ids[row])
    }

    #[inline(always)]
    fn lend<'a>(actor: &'a mut Self::Row<'_>) -> Self::Item<'a> {
        *actor
    }
}

impl<Q: Share> Share for Option<Q> {
    type Shared<'a> = Option<Q::Shared<'a>>;
    type Row<'a> = Option<Q::Row<'a>>;

    fn share(commons: Commons<'_>) -> Self::Shared<'_> {
        let matches = commons.archetype.satisfies::<Q::Hecs>();
        matches.then(|| Q::share(commons))
    }

    #[inline(always)]
    fn borrow<'a>(shared: &Self::Shared<'a>, row: usize) -> Self::Row<'a> {
        shared.as_ref().map(|shared| Q::borrow(shared, row))
    }

    #[inline(always)]
    fn lend<'a>(row: &'a mut Self::Row<'_>) -> Self::Item<'a> {
        row.as_mut().map(Q::lend)
    }
}

macro_rules! tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables, clippy::unused_unit)]
        impl<$($part: Share),*> Share for ($($part,)*) {
            type Shared<'a> = ($($part::Shared<'a>,)*);
            type Row<'a> = ($($part::Row<'a>,)*);

            fn share(commons: Commons<'_>) -> Self::Shared<'_> {
                ($($part::share(commons),)*)
            }

            #[inline(always)]
            fn borrow<'a>(($($part,)*): &Self::Shared<'a>, row: usize) -> Self::Row<'a> {
                ($($part::borrow($part, row),)*)
            }

            #[inline(always)]
            fn lend<'a>(($($part,)*): &'a mut Self::Row<'_>) -> Self::Item<'a> {
                ($($part::lend($part),)*)
            }
        }
    };
}

for_each_tuple!(tuple);
