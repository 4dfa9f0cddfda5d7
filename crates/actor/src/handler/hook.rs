//! The messages that the crate itself sends as actors change.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;

use hecs::Component;

use crate::world::{Access, Use};

/// The first parameter of a hook: [`Added`], [`Removed`] or [`Died`].
///
/// A hook is a handler of one of these, registered with [`Wiring::hook`](crate::Wiring::hook). It
/// runs at the moment of the change and cannot be consumed. Its
/// [`sender`](crate::Context::sender) is the actor whose handler asked for the change. The
/// changes that it asks for land after those already waiting.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Added<T>`, `Removed<T>` or `Died`",
    note = "register the handler of an ordinary message with `on`, not `hook`"
)]
pub trait Hook: Send + Sized + 'static + sealed::Sealed {}

pub(crate) mod sealed {
    use std::any::TypeId;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Trigger {
        Added(TypeId),
        Removed(TypeId),
        Died,
    }

    pub trait Sealed {
        fn trigger() -> Trigger;
        fn new(dying: bool) -> Self;
        /// The component that the actor must have.
        fn subject() -> Option<super::Use> {
            None
        }
    }
}

use sealed::{Sealed, Trigger};

/// The actor has gained a `T`: by a spawn, an insert or the adoption of a world.
///
/// A spawn's hooks see all its components, and run in order of the components' names.
pub struct Added<T>(PhantomData<fn() -> T>);

/// The actor is about to lose its `T`, which is still there: by a removal, an insert that
/// replaces it, or death.
pub struct Removed<T> {
    dying: bool,
    component: PhantomData<fn() -> T>,
}

/// The actor is about to die, and still has all its components. [`Removed`] hooks follow.
#[derive(Debug)]
#[non_exhaustive]
pub struct Died;

impl<T> Removed<T> {
    /// Whether the whole actor is going, and not this component alone.
    pub fn is_dying(&self) -> bool {
        self.dying
    }
}

impl<T: Component> Hook for Added<T> {}
impl<T: Component> Hook for Removed<T> {}
impl Hook for Died {}

impl<T: Component> Sealed for Added<T> {
    fn trigger() -> Trigger {
        Trigger::Added(TypeId::of::<T>())
    }

    fn subject() -> Option<Use> {
        Some(Use::of::<T>(Access::With))
    }

    fn new(_: bool) -> Self {
        Self(PhantomData)
    }
}

impl<T: Component> Sealed for Removed<T> {
    fn trigger() -> Trigger {
        Trigger::Removed(TypeId::of::<T>())
    }

    fn subject() -> Option<Use> {
        Some(Use::of::<T>(Access::With))
    }

    fn new(dying: bool) -> Self {
        Self {
            dying,
            component: PhantomData,
        }
    }
}

impl Sealed for Died {
    fn trigger() -> Trigger {
        Trigger::Died
    }

    fn new(_: bool) -> Self {
        Self
    }
}

impl<T> fmt::Debug for Added<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Added")
    }
}

impl<T> fmt::Debug for Removed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Removed")
            .field("dying", &self.dying)
            .finish()
    }
}

/// Whether the type of this path is a hook's. Stable Rust cannot ask that of a type parameter.
pub(crate) fn is_hook(path: &str) -> bool {
    path.starts_with(concat!(module_path!(), "::"))
}
