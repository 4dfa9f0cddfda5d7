//! Values laid over a prefab.

use hecs::{BuiltEntityClone, Component};

use super::storage::Storage;
use crate::id::Actor;

/// A tuple of up to twelve components that replace or join those of a prefab. `()` changes
/// nothing.
#[diagnostic::on_unimplemented(note = "write one component as `(component,)` and none as `()`")]
pub trait Overlay: 'static + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn lay(self, storage: &mut super::Storage, actor: super::Actor);
    }
}

pub(crate) fn spawn_with(
    storage: &mut Storage,
    actor: Actor,
    prefab: &BuiltEntityClone,
    overlay: impl Overlay,
) {
    storage.spawn(actor, prefab);
    overlay.lay(storage, actor);
}

macro_rules! overlay {
    ($($part:ident)*) => {
        impl<$($part: Component),*> Overlay for ($($part,)*) {}

        impl<$($part: Component),*> sealed::Sealed for ($($part,)*) {
            #[allow(non_snake_case, unused_variables)]
            fn lay(self, storage: &mut Storage, actor: Actor) {
                let ($($part,)*) = self;
                $(storage.insert(actor, $part);)*
            }
        }
    };
}

for_each_tuple!(overlay);
