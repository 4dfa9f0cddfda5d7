//! Reaches a query's columns. It has `unsafe` code behind a safe interface.
//!
//! hecs searches an archetype for each component on every look-up, and that was most of the cost of
//! a message. Here the search is made once for each handler and archetype, through hecs's `Fetch`
//! trait. That trait is public but hidden from hecs's docs, so no other module names it.
//!
//! The code assumes these things of hecs, and `tests/it/hecs_assumptions.rs` tests each:
//!
//! 1. An archetype keeps its place in `World::archetypes` for as long as the world lives.
//! 2. What `Fetch::prepare` gave for an archetype stays valid, however its rows come, go or grow.
//! 3. `Query::get` reaches the row that `Archetype::ids` has at that index.
//! 4. `Query::get` reads its table of entities only for `Entity`, so the table can be empty.
//! 5. `Fetch::borrow` panics if a column is borrowed in a way that conflicts, and makes later
//!    borrows that conflict panic until `Fetch::release`.
//! 6. `World::get_unchecked` reaches only the entity that it is given, and heeds no borrow flag.

#![allow(unsafe_code)]

mod others_mut;

use std::marker::PhantomData;

use hecs::{Archetype, Component, Fetch as _};

pub use self::others_mut::OthersMut;
use super::access::{Access, Use, conflicts};
use super::parameters::{Others, With, Without};
use super::slots::{Location, Slots};
use super::storage::Storage;
use crate::id::Actor;
use crate::name;

/// The components that a handler asks for. It runs only for actors that match.
///
/// | Write | The actor must | The handler gets |
/// |---|---|---|
/// | `&T`, `&mut T` | have a `T` | the component |
/// | `Option<Q>` | | `Some` if it matches `Q` |
/// | [`With<T>`], [`Without<T>`] | have, or lack, a `T` | nothing |
/// | [`Others<T>`] | | every actor's `T`, to read |
/// | [`OthersMut<T>`] | | every other actor's `T`, to read or change |
/// | [`Actor`] | | its id |
/// | a tuple of up to twelve, or `()` | match them all | a tuple |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "use `&T`, `&mut T`, `Option<..>`, `With<T>`, `Without<T>`, `Others<T>`, `OthersMut<T>`, `Actor` or a tuple of them",
    note = "`With` and `Without` must be kumiki-actor's, not hecs's"
)]
pub trait Query: Parameter {}

impl<Q: Parameter> Query for Q {}

/// The actor that a query is being answered for.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub struct Row<'a> {
    world: &'a Storage,
    slots: &'a Slots,
    id: u32,
}

/// A part of a query. It cannot be named outside the crate, so [`Query`] is sealed.
///
/// # Safety
///
/// `Own` has no `Entity` in it, and `uses` reports every component that the item can reach. An
/// item that looks a component up by its type is invariant in that type, or checks that it is
/// still the one reported.
// The compiler blames this trait and not `Query`, so it needs the advice too.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "use `&T`, `&mut T`, `Option<..>`, `With<T>`, `Without<T>`, `Others<T>`, `OthersMut<T>`, `Actor` or a tuple of them",
    note = "`With` and `Without` must be kumiki-actor's, not hecs's"
)]
pub unsafe trait Parameter {
    type Item<'a>;
    /// All that it reaches, in hecs's terms, so that a bound can say that it only reads.
    type Hecs: hecs::Query + 'static;
    /// What it asks of the actor itself.
    type Own: hecs::Query + 'static;

    fn uses(_: &mut dyn FnMut(Use)) {}
    fn item<'a>(own: Own<'a, Self>, row: Row<'a>) -> Self::Item<'a>;
}

type Own<'a, Q> = <<Q as Parameter>::Own as hecs::Query>::Item<'a>;
type Columns<Q> = <<Q as Parameter>::Own as hecs::Query>::Fetch;
type State<Q> = <Columns<Q> as hecs::Fetch>::State;

pub(crate) fn uses<Q: Query>() -> Vec<Use> {
    let mut uses = Vec::new();
    Q::uses(&mut |used| uses.push(used));
    uses
}

/// Where a query's columns are in each archetype of one storage.
///
/// Reaching them sets none of hecs's borrow flags. Nothing can alias, because the storage is
/// borrowed uniquely and the query has been checked against itself.
pub(crate) struct Prepared<Q: Query> {
    storage: usize,
    /// `None` for an archetype that does not match.
    states: Vec<Option<State<Q>>>,
}

impl<Q: Query> Prepared<Q> {
    pub(crate) fn new() -> Self {
        Self {
            storage: 0,
            states: Vec::new(),
        }
    }

    /// Prepares for an archetype and all before it, and gives whether that one matches.
    ///
    /// # Panics
    ///
    /// If the query conflicts with itself.
    pub(crate) fn prepare(&mut self, storage: &Storage, archetype: u32) -> bool {
        if self.states.is_empty() || self.storage != storage.identity() {
            assert_no_conflict(&uses::<Q>());
            self.states.clear();
            self.storage = storage.identity();
        }
        for next in self.states.len() as u32..=archetype {
            let state = Columns::<Q>::prepare(storage.archetype(next));
            self.states.push(state);
        }
        self.states[archetype as usize].is_some()
    }

    /// Lends the item of the actor at `location`, if it matches.
    #[inline]
    pub(crate) fn one(
        &self,
        (storage, slots): (&mut Storage, &Slots),
        location: Location,
        visit: impl FnOnce(Q::Item<'_>),
    ) {
        let row = location.row as usize;
        if let Some((archetype, state)) = self.find(storage, location.archetype)
            && let Some(&id) = archetype.ids().get(row)
        {
            let (world, columns) = (&*storage, Columns::<Q>::execute(archetype, state));
            // SAFETY: The state is this archetype's and the row is in it. The storage is ours
            // alone until the item's last use, and `prepare` found no conflict in the query.
            visit(unsafe { item::<Q>(&columns, row, Row { world, slots, id }) });
        }
    }

    /// Lends the slot and the item of each actor in an archetype, if it matches.
    #[inline]
    pub(crate) fn all(
        &self,
        (storage, slots): (&mut Storage, &Slots),
        archetype: u32,
        visit: impl FnMut(u32, Q::Item<'_>),
    ) {
        if let Some((archetype, state)) = self.find(storage, archetype) {
            // SAFETY: As in `one`.
            unsafe { rows::<Q>((storage, slots), archetype, state, visit) }
        }
    }

    /// An archetype, and the state that was prepared for it and for no other.
    #[inline]
    fn find<'a>(&self, storage: &'a Storage, index: u32) -> Option<(&'a Archetype, State<Q>)> {
        let state = (*self.states.get(index as usize)?)?;
        let archetype = storage.archetypes().nth(index as usize)?;
        (self.storage == storage.identity()).then_some((archetype, state))
    }
}

fn assert_no_conflict(uses: &[Use]) {
    assert!(conflicts(uses).next().is_none(), "the wiring checks this");
}

/// Lends the item of every actor that matches.
///
/// # Panics
///
/// If the query has an `OthersMut`, or where hecs's borrow flags conflict.
pub(crate) fn each<Q: Query>(world: &Storage, slots: &Slots, visit: impl FnMut(Q::Item<'_>)) {
    Q::uses(&mut |used| assert!(!used.writes_others(), "`OthersMut` needs `each_mut`"));
    // SAFETY: The query has no `OthersMut`.
    unsafe { each_flagged::<Q>(world, slots, visit) }
}

/// Like [`each`], but the query can have an `OthersMut` that conflicts with nothing else in it.
pub(crate) fn each_mut<Q: Query>(
    storage: &mut Storage,
    slots: &Slots,
    visit: impl FnMut(Q::Item<'_>),
) {
    Q::uses(&mut |used| {
        if used.writes_others() {
            // It counts itself.
            let mut aliases = 0;
            Q::uses(&mut |other| aliases += usize::from(used.aliases(&other)));
            let component = name::tail(used.path);
            assert!(
                aliases == 1,
                "`OthersMut<{component}>` must be a query's only way to other actors' {component}"
            );
        }
    });
    // SAFETY: The storage is ours alone, and no `OthersMut` conflicts with the rest of the query.
    unsafe { each_flagged::<Q>(storage, slots, visit) }
}

/// # Safety
///
/// Nothing aliases what an `OthersMut` in the query reaches. hecs's borrow flags guard the rest.
unsafe fn each_flagged<Q: Query>(
    world: &Storage,
    slots: &Slots,
    mut visit: impl FnMut(Q::Item<'_>),
) {
    struct Borrowed<'a, Q: Query>(&'a Archetype, State<Q>);

    impl<Q: Query> Drop for Borrowed<'_, Q> {
        fn drop(&mut self) {
            Columns::<Q>::release(self.0, self.1);
        }
    }

    for archetype in world.occupied() {
        if let Some(state) = Columns::<Q>::prepare(archetype) {
            Columns::<Q>::borrow(archetype, state);
            let _borrowed = Borrowed::<Q>(archetype, state);
            // SAFETY: The state is this archetype's. The flags and the caller rule out aliases.
            unsafe { rows::<Q>((world, slots), archetype, state, |_, item| visit(item)) }
        }
    }
}

/// # Safety
///
/// `state` was prepared for `archetype`, which is in `world`, and nothing aliases the items.
#[inline]
unsafe fn rows<Q: Query>(
    (world, slots): (&Storage, &Slots),
    archetype: &Archetype,
    state: State<Q>,
    mut visit: impl FnMut(u32, Q::Item<'_>),
) {
    let columns = Columns::<Q>::execute(archetype, state);
    for (index, &id) in archetype.ids().iter().enumerate() {
        // SAFETY: The row is in the archetype, and each item is gone before the next is made.
        let item = unsafe { item::<Q>(&columns, index, Row { world, slots, id }) };
        visit(id, item);
    }
}

/// # Safety
///
/// `index` is the row of `row.id` in `columns`, and nothing aliases the item while it lives.
#[inline]
unsafe fn item<'a, Q: Query>(columns: &Columns<Q>, index: usize, row: Row<'a>) -> Q::Item<'a> {
    // SAFETY: The caller vouches for the row. No parameter asks for `Entity`, which alone would
    // read the empty table.
    let own = unsafe { <Q::Own as hecs::Query>::get(&[], columns, index) };
    Q::item(own, row)
}

macro_rules! reference {
    ($access:ident $(, $mut:tt)?) => {
        // SAFETY: It reaches the one component that it reports.
        unsafe impl<T: Component> Parameter for &$($mut)? T {
            type Item<'a> = &'a $($mut)? T;
            type Hecs = &'static $($mut)? T;
            type Own = &'static $($mut)? T;

            fn uses(report: &mut dyn FnMut(Use)) {
                report(Use::of::<T>(Access::$access));
            }

            #[inline]
            fn item<'a>(own: Own<'a, Self>, _: Row<'a>) -> Self::Item<'a> {
                own
            }
        }
    };
}

reference!(Read);
reference!(Write, mut);

macro_rules! filter {
    ($filter:ident) => {
        // SAFETY: It reaches no component.
        unsafe impl<T: Component> Parameter for $filter<T> {
            type Item<'a> = Self;
            type Hecs = hecs::$filter<(), &'static T>;
            type Own = hecs::$filter<(), &'static T>;

            fn uses(report: &mut dyn FnMut(Use)) {
                report(Use::of::<T>(Access::$filter));
            }

            #[inline]
            fn item<'a>((): Own<'a, Self>, _: Row<'a>) -> Self::Item<'a> {
                Self(PhantomData)
            }
        }
    };
}

filter!(With);
filter!(Without);

// SAFETY: It reaches the one component that it reports.
unsafe impl<T: Component> Parameter for Others<'_, T> {
    type Item<'a> = Others<'a, T>;
    type Hecs = ();
    type Own = ();

    fn uses(report: &mut dyn FnMut(Use)) {
        report(Use::of::<T>(Access::ReadOthers));
    }

    #[inline]
    fn item<'a>((): Own<'a, Self>, row: Row<'a>) -> Self::Item<'a> {
        Others::new(row.world, row.slots)
    }
}

// SAFETY: It reaches no component, and takes the generation from the slots and not from hecs.
unsafe impl Parameter for Actor {
    type Item<'a> = Actor;
    type Hecs = ();
    type Own = ();

    #[inline]
    fn item<'a>((): Own<'a, Self>, row: Row<'a>) -> Self::Item<'a> {
        row.slots.actor(row.id)
    }
}

// SAFETY: It reaches and reports what `Q` does.
unsafe impl<Q: Parameter> Parameter for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Hecs = Option<Q::Hecs>;
    type Own = Option<Q::Own>;

    fn uses(report: &mut dyn FnMut(Use)) {
        Q::uses(&mut |used| {
            report(Use {
                optional: true,
                ..used
            })
        });
    }

    #[inline]
    fn item<'a>(own: Own<'a, Self>, row: Row<'a>) -> Self::Item<'a> {
        Some(Q::item(own?, row))
    }
}

macro_rules! tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables, clippy::unused_unit)]
        // SAFETY: It reaches and reports what its parts do.
        unsafe impl<$($part: Parameter),*> Parameter for ($($part,)*) {
            type Item<'a> = ($($part::Item<'a>,)*);
            type Hecs = ($($part::Hecs,)*);
            type Own = ($($part::Own,)*);

            fn uses(report: &mut dyn FnMut(Use)) {
                $($part::uses(report);)*
            }

            #[inline]
            fn item<'a>(($($part,)*): Own<'a, Self>, row: Row<'a>) -> Self::Item<'a> {
                ($($part::item($part, row),)*)
            }
        }
    };
}

for_each_tuple!(tuple);
