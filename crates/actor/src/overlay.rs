//! Values laid over a prefab.

use hecs::{BuiltEntityClone, Component, World};

use crate::Actor;

/// A tuple of up to twelve components that replace or join those of a prefab. `()` changes
/// nothing.
#[diagnostic::on_unimplemented(note = "write one component as `(component,)` and none as `()`")]
pub trait Overlay: 'static + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn lay(self, world: &mut hecs::World, actor: crate::Actor);
    }
}

pub(crate) fn spawn(world: &mut World, prefab: &BuiltEntityClone, overlay: impl Overlay) -> Actor {
    let actor = world.spawn(prefab);
    overlay.lay(world, actor);
    actor
}

/// Replaces in place where it can, because hecs allocates an edge even for an insert that moves
/// nothing.
pub(crate) fn put<T: Component>(world: &mut World, actor: Actor, component: T) {
    match world.query_one_mut::<&mut T>(actor) {
        Ok(old) => *old = component,
        Err(_) => world
            .insert_one(actor, component)
            .expect("the actor is alive"),
    }
}

macro_rules! overlay {
    ($($part:ident)*) => {
        impl<$($part: Component),*> Overlay for ($($part,)*) {}

        impl<$($part: Component),*> sealed::Sealed for ($($part,)*) {
            #[allow(non_snake_case, unused_variables)]
            fn lay(self, world: &mut World, actor: Actor) {
                let ($($part,)*) = self;
                $(put(world, actor, $part);)*
            }
        }
    };
}

for_each_tuple!(overlay);
