//! What a handler asks of an actor.

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;

use hecs::{Archetype, ArchetypeColumn, ArchetypeColumnMut, Component, World};

use crate::Actor;
use crate::roster::Roster;
use crate::share::Share;

/// The components that a handler asks for. It runs only for actors that match.
///
/// | Write | The actor must | The handler gets |
/// |---|---|---|
/// | `&T`, `&mut T` | have a `T` | the component |
/// | `Option<Q>` | | `Some` if it matches `Q` |
/// | [`With<T>`], [`Without<T>`] | have, or lack, a `T` | nothing |
/// | [`Others<T>`] | | every actor's `T`, to read |
/// | [`Actor`] | | its id |
/// | a tuple of up to twelve, or `()` | match them all | a tuple |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "use `&T`, `&mut T`, `Option<..>`, `With<T>`, `Without<T>`, `Others<T>`, `Actor` or a tuple of them",
    note = "`With` and `Without` must be kumiki-actor's, not hecs's"
)]
pub trait Query: Share {}

impl<Q: Share> Query for Q {}

pub(crate) use sealed::{Access, Fetch, Scene, Use};

mod sealed {
    use super::{Archetype, Roster, TypeId, World};

    /// The world, as far as a query may see it.
    #[derive(Clone, Copy)]
    #[allow(missing_debug_implementations)]
    pub struct Scene<'a> {
        pub(crate) world: &'a World,
        pub(crate) roster: &'a Roster,
    }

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

    // The compiler blames this trait and not `Query`, so it needs the advice too.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a query",
        note = "use `&T`, `&mut T`, `Option<..>`, `With<T>`, `Without<T>`, `Others<T>`, `Actor` or a tuple of them",
        note = "`With` and `Without` must be kumiki-actor's, not hecs's"
    )]
    pub trait Fetch {
        type Item<'a>;
        /// The same demands in hecs's terms, to reach one actor.
        type Hecs: hecs::Query + 'static;
        /// The borrowed columns of one archetype. Unlike hecs's queries, these need no cache and
        /// so never allocate.
        type Columns<'a>;
        /// Whether `item` needs a scene, which rules out borrowing the world uniquely.
        const READS_OTHERS: bool = false;

        fn uses(_: &mut Vec<Use>) {}
        fn item<'a>(
            own: <Self::Hecs as hecs::Query>::Item<'a>,
            scene: Option<Scene<'a>>,
        ) -> Self::Item<'a>;
        /// Borrows from an archetype that matches and holds `len` actors.
        fn open<'a>(archetype: &'a Archetype, len: usize, scene: Scene<'a>) -> Self::Columns<'a>;
        fn row<'a>(columns: &'a mut Self::Columns<'_>, row: usize) -> Self::Item<'a>;
    }
}

impl Use {
    fn of<T: 'static>(access: Access) -> Self {
        Self {
            component: TypeId::of::<T>(),
            path: type_name::<T>(),
            access,
        }
    }
}

/// The uses that cannot be had together with an earlier one.
pub(crate) fn conflicts(uses: &[Use]) -> impl Iterator<Item = &Use> {
    uses.iter().enumerate().filter_map(|(index, used)| {
        let clashes = |earlier: &Use| {
            earlier.component == used.component
                && (earlier.access == Access::Write || used.access == Access::Write)
        };
        uses[..index].iter().any(clashes).then_some(used)
    })
}

/// Calls `visit` with the slot and the item of each actor in an archetype that matches.
#[inline(always)]
pub(crate) fn for_each_row<Q: Fetch>(
    archetype: &Archetype,
    scene: Scene<'_>,
    mut visit: impl FnMut(u32, Q::Item<'_>),
) {
    let ids = archetype.ids();
    let mut columns = Q::open(archetype, ids.len(), scene);
    for (row, &id) in ids.iter().enumerate() {
        visit(id, Q::row(&mut columns, row));
    }
}

/// A filter: the actor must have a `T`, which is not borrowed.
pub struct With<T>(pub(crate) PhantomData<fn() -> T>);

/// A filter: the actor must lack a `T`.
pub struct Without<T>(pub(crate) PhantomData<fn() -> T>);

/// Every actor's `T`, to read from a handler.
///
/// Asking for `Others<T>` beside `&mut T` is an error when the wiring is built, so reading never
/// fails for a borrow.
///
/// ```
/// use kumiki_actor::{Actor, Context, Others};
///
/// struct Tick;
/// struct Position(f32);
/// struct Velocity(f32);
/// struct Homing(Actor);
///
/// fn home(
///     _: &mut Tick,
///     (homing, at, velocity, positions): (&Homing, &Position, &mut Velocity, Others<Position>),
///     cx: &mut Context,
///     _: &mut (),
/// ) {
///     match positions.get(homing.0) {
///         Some(target) => velocity.0 = (target.0 - at.0).signum(),
///         None => cx.despawn(cx.me()),
///     }
/// }
/// # kumiki_actor::Wiring::new().on(home);
/// ```
pub struct Others<'a, T> {
    scene: Scene<'a>,
    component: PhantomData<fn() -> T>,
}

impl<'a, T: Component> Others<'a, T> {
    /// The actor's `T`, or `None` if it is dead or has none.
    pub fn get(&self, actor: Actor) -> Option<hecs::Ref<'a, T>> {
        self.scene.world.get::<&T>(actor).ok()
    }

    /// Visits every actor that has a `T`, the running handler's own included.
    pub fn each(&self, mut visit: impl FnMut(Actor, &T)) {
        self.scene
            .each::<(Actor, &T)>(|(actor, component)| visit(actor, component));
    }
}

impl Scene<'_> {
    pub(crate) fn each<Q: Fetch>(self, mut visit: impl FnMut(Q::Item<'_>)) {
        for archetype in self.world.archetypes() {
            if !archetype.is_empty() && archetype.satisfies::<Q::Hecs>() {
                for_each_row::<Q>(archetype, self, |_, item| visit(item));
            }
        }
    }
}

macro_rules! debug_as_name {
    ($($query:ty),*) => {$(
        impl<T> fmt::Debug for $query {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(crate::name::tail(type_name::<Self>()))
            }
        }
    )*};
}

impl<T> Clone for Others<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Others<'_, T> {}

debug_as_name!(With<T>, Without<T>, Others<'_, T>);

macro_rules! reference {
    ($column:ident, $access:ident $(, $mut:tt)?) => {
        impl<T: Component> Fetch for &$($mut)? T {
            type Item<'a> = &'a $($mut)? T;
            type Hecs = &'static $($mut)? T;
            type Columns<'a> = $column<'a, T>;

            fn uses(uses: &mut Vec<Use>) {
                uses.push(Use::of::<T>(Access::$access));
            }

            #[inline(always)]
            fn item<'a>(own: Own<'a, Self>, _: Option<Scene<'a>>) -> Self::Item<'a> {
                own
            }

            #[inline(always)]
            fn open<'a>(archetype: &'a Archetype, len: usize, _: Scene<'a>) -> Self::Columns<'a> {
                let column = archetype.get::<&$($mut)? T>().expect("the archetype matches");
                // Lets the compiler drop the bounds check of every row.
                assert!(column.len() == len);
                column
            }

            #[inline(always)]
            fn row<'a>(column: &'a mut Self::Columns<'_>, row: usize) -> Self::Item<'a> {
                &$($mut)? column[row]
            }
        }
    };
}

type Own<'a, Q> = <<Q as Fetch>::Hecs as hecs::Query>::Item<'a>;

reference!(ArchetypeColumn, Read);
reference!(ArchetypeColumnMut, Write, mut);

macro_rules! filter {
    ($filter:ident) => {
        impl<T: Component> Fetch for $filter<T> {
            type Item<'a> = Self;
            type Hecs = hecs::$filter<(), &'static T>;
            type Columns<'a> = ();

            fn item<'a>((): Own<'a, Self>, _: Option<Scene<'a>>) -> Self::Item<'a> {
                Self(PhantomData)
            }

            fn open<'a>(_: &'a Archetype, _: usize, _: Scene<'a>) -> Self::Columns<'a> {}

            fn row<'a>((): &'a mut Self::Columns<'_>, _: usize) -> Self::Item<'a> {
                Self(PhantomData)
            }
        }
    };
}

filter!(With);
filter!(Without);

impl<T: Component> Fetch for Others<'_, T> {
    type Item<'a> = Others<'a, T>;
    type Hecs = ();
    type Columns<'a> = Scene<'a>;
    const READS_OTHERS: bool = true;

    fn uses(uses: &mut Vec<Use>) {
        uses.push(Use::of::<T>(Access::ReadOthers));
    }

    fn item<'a>((): Own<'a, Self>, scene: Option<Scene<'a>>) -> Self::Item<'a> {
        Others {
            scene: scene.expect("READS_OTHERS asks for it"),
            component: PhantomData,
        }
    }

    fn open<'a>(_: &'a Archetype, _: usize, scene: Scene<'a>) -> Scene<'a> {
        scene
    }

    fn row<'a>(scene: &'a mut Scene<'_>, _: usize) -> Self::Item<'a> {
        Others {
            scene: *scene,
            component: PhantomData,
        }
    }
}

impl Fetch for Actor {
    type Item<'a> = Actor;
    type Hecs = Actor;
    type Columns<'a> = (&'a [u32], Scene<'a>);

    #[inline(always)]
    fn item<'a>(own: Own<'a, Self>, _: Option<Scene<'a>>) -> Self::Item<'a> {
        own
    }

    #[inline(always)]
    fn open<'a>(archetype: &'a Archetype, len: usize, scene: Scene<'a>) -> Self::Columns<'a> {
        (&archetype.ids()[..len], scene)
    }

    #[inline(always)]
    fn row<'a>((ids, scene): &'a mut Self::Columns<'_>, row: usize) -> Self::Item<'a> {
        scene.roster.actor(ids[row])
    }
}

impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Hecs = Option<Q::Hecs>;
    type Columns<'a> = Option<Q::Columns<'a>>;
    const READS_OTHERS: bool = Q::READS_OTHERS;

    fn uses(uses: &mut Vec<Use>) {
        Q::uses(uses);
    }

    #[inline(always)]
    fn item<'a>(own: Own<'a, Self>, scene: Option<Scene<'a>>) -> Self::Item<'a> {
        own.map(|own| Q::item(own, scene))
    }

    #[inline(always)]
    fn open<'a>(archetype: &'a Archetype, len: usize, scene: Scene<'a>) -> Self::Columns<'a> {
        archetype
            .satisfies::<Q::Hecs>()
            .then(|| Q::open(archetype, len, scene))
    }

    #[inline(always)]
    fn row<'a>(columns: &'a mut Self::Columns<'_>, row: usize) -> Self::Item<'a> {
        columns.as_mut().map(|columns| Q::row(columns, row))
    }
}

macro_rules! tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables, clippy::unused_unit)]
        impl<$($part: Fetch),*> Fetch for ($($part,)*) {
            type Item<'a> = ($($part::Item<'a>,)*);
            type Hecs = ($($part::Hecs,)*);
            type Columns<'a> = ($($part::Columns<'a>,)*);
            const READS_OTHERS: bool = false $(|| $part::READS_OTHERS)*;

            fn uses(uses: &mut Vec<Use>) {
                $($part::uses(uses);)*
            }

            #[inline(always)]
            fn item<'a>(($($part,)*): Own<'a, Self>, scene: Option<Scene<'a>>) -> Self::Item<'a> {
                ($($part::item($part, scene),)*)
            }

            #[inline(always)]
            fn open<'a>(archetype: &'a Archetype, len: usize, scene: Scene<'a>) -> Self::Columns<'a> {
                ($($part::open(archetype, len, scene),)*)
            }

            #[inline(always)]
            fn row<'a>(($($part,)*): &'a mut Self::Columns<'_>, row: usize) -> Self::Item<'a> {
                ($($part::row($part, row),)*)
            }
        }
    };
}

for_each_tuple!(tuple);
