//! The parts of a query that borrow none of the actor's own components.

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;

use hecs::Component;

use super::slots::Slots;
use super::storage::Storage;
use crate::id::Actor;
use crate::name;

/// A filter: the actor must have a `T`, which is not borrowed.
pub struct With<T>(pub(crate) PhantomData<fn() -> T>);

/// A filter: the actor must lack a `T`.
pub struct Without<T>(pub(crate) PhantomData<fn() -> T>);

/// Every actor's `T`, to read from a handler.
///
/// Asking for `Others<T>` beside `&mut T` is an error when the wiring is built, so reading never
/// fails for a borrow. [`OthersMut`](crate::OthersMut) can stand beside `&mut T`.
///
/// `T` is one component. For two, ask for `Others<A>` and `Others<B>`.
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
    /// Reached only through [`Others::world`].
    world: &'a Storage,
    slots: &'a Slots,
    /// The component whose borrows the wiring checked.
    checked: TypeId,
    component: PhantomData<fn() -> T>,
}

impl<'a, T: Component> Others<'a, T> {
    #[inline]
    pub(super) fn new(world: &'a Storage, slots: &'a Slots) -> Self {
        Self {
            world,
            slots,
            checked: TypeId::of::<T>(),
            component: PhantomData,
        }
    }

    /// Subtyping can turn `T` into another component, which the handler may be changing.
    #[inline]
    fn world(&self) -> &'a Storage {
        assert!(
            self.checked == TypeId::of::<T>(),
            "`Others` was coerced to another component: ask for that one in the query"
        );
        self.world
    }

    /// The actor's `T`, or `None` if it is dead or has none.
    pub fn get(&self, actor: Actor) -> Option<hecs::Ref<'a, T>> {
        self.world().get::<&T>(actor).ok()
    }

    /// How many actors have a `T`, the running one and any whose despawn is waiting included.
    pub fn len(&self) -> usize {
        self.world().count::<T>()
    }

    /// Whether no actor has a `T`.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Visits every actor that has a `T`, the running handler's own included.
    pub fn each(&self, mut visit: impl FnMut(Actor, &T)) {
        for archetype in self.world().occupied() {
            if let Some(column) = archetype.get::<&T>() {
                for (&id, component) in archetype.ids().iter().zip(&*column) {
                    visit(self.slots.actor(id), component);
                }
            }
        }
    }
}

impl<T> Clone for Others<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Others<'_, T> {}

macro_rules! debug_as_name {
    ($($query:ty),*) => {$(
        impl<T> fmt::Debug for $query {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(name::tail(type_name::<Self>()))
            }
        }
    )*};
}

debug_as_name!(With<T>, Without<T>, Others<'_, T>);
