//! The query parameter that changes other actors.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;

use hecs::{Component, Fetch as _};

use super::{Columns, Own, Parameter, Row, item};
use crate::id::Actor;
use crate::name;
use crate::world::access::{Access, Use};

/// Every other actor's `T`, to read or change from a handler that may also have its own `&mut T`.
///
/// ```
/// use kumiki_actor::{Context, OthersMut};
///
/// struct Touch;
/// struct Position(f32);
///
/// fn push_apart(
///     _: &mut Touch,
///     (at, mut positions): (&mut Position, OthersMut<Position>),
///     cx: &mut Context,
///     _: &mut (),
/// ) {
///     if let Some(other) = cx.sender().and_then(|sender| positions.get_mut(sender)) {
///         let step = (at.0 - other.0).signum();
///         at.0 += step;
///         other.0 -= step;
///     }
/// }
/// # kumiki_actor::Wiring::new().on(push_apart);
/// ```
///
/// No value can be reached twice. The running actor's own `T` is never given. A query with two of
/// these for one `T`, or with one beside [`Others<T>`](crate::Others), is an error when the
/// wiring is built. It lends one component at a time. And [`Actors::each`](crate::Actors::each),
/// which shares the world, does not compile with it:
///
/// ```compile_fail,E0277
/// fn visit(actors: &mut kumiki_actor::Actors<()>) {
///     actors.each::<kumiki_actor::OthersMut<u32>>(|_| {});
/// }
/// ```
///
/// ```
/// fn visit(actors: &mut kumiki_actor::Actors<()>) {
///     actors.each_mut::<kumiki_actor::OthersMut<u32>>(|_| {});
/// }
/// ```
pub struct OthersMut<'a, T> {
    row: Row<'a>,
    component: PhantomData<&'a mut T>,
}

impl<T: Component> OthersMut<'_, T> {
    /// The actor's `T`, or `None` if it is dead, has none, or is the running actor.
    pub fn get(&self, actor: Actor) -> Option<&T> {
        let other = Some(actor).filter(|actor| actor.id() != self.row.id)?;
        // SAFETY: Only this parameter reaches other actors' `T`, and it is borrowed for as long as
        // the result lives.
        unsafe { self.row.world.get_unchecked::<&T>(other) }.ok()
    }

    /// Like [`get`](Self::get), to change.
    pub fn get_mut(&mut self, actor: Actor) -> Option<&mut T> {
        let other = Some(actor).filter(|actor| actor.id() != self.row.id)?;
        // SAFETY: As in `get`, and here it is borrowed uniquely.
        unsafe { self.row.world.get_unchecked::<&mut T>(other) }.ok()
    }

    /// How many other actors have a `T`, any whose despawn is waiting included.
    pub fn len(&self) -> usize {
        let Row { world, slots, id } = self.row;
        world.count::<T>() - usize::from(world.satisfies::<&T>(slots.actor(id)))
    }

    /// Whether no other actor has a `T`.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Visits every actor that has a `T`, but for the running one.
    pub fn each(&mut self, mut visit: impl FnMut(Actor, &mut T)) {
        let Row { world, slots, id } = self.row;
        for archetype in world.occupied() {
            let Some(state) = Columns::<&mut T>::prepare(archetype) else {
                continue;
            };
            let columns = Columns::<&mut T>::execute(archetype, state);
            for (index, &other) in archetype.ids().iter().enumerate() {
                if other != id {
                    let row = Row {
                        id: other,
                        ..self.row
                    };
                    // SAFETY: The row is in the archetype. Otherwise as in `get_mut`.
                    let component = unsafe { item::<&mut T>(&columns, index, row) };
                    visit(slots.actor(other), component);
                }
            }
        }
    }
}

impl<T> fmt::Debug for OthersMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(name::tail(type_name::<Self>()))
    }
}

// SAFETY: It reaches the one component that it reports. A `Row` cannot be had outside this module,
// so only a query that has been checked makes one of these.
unsafe impl<T: Component> Parameter for OthersMut<'_, T> {
    type Item<'a> = OthersMut<'a, T>;
    type Hecs = &'static mut T;
    type Own = ();

    fn uses(report: &mut dyn FnMut(Use)) {
        report(Use::of::<T>(Access::WriteOthers));
    }

    #[inline]
    fn item<'a>((): Own<'a, Self>, row: Row<'a>) -> Self::Item<'a> {
        let component = PhantomData;
        OthersMut { row, component }
    }
}
