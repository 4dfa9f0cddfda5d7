//! Spawning prefabs by name.

use std::any::type_name;

use glam::Vec2;
use kumiki_actor::hecs::{Component, EntityBuilderClone};
use kumiki_actor::{Actor, Context, Overlay};

use super::game::Game;
use super::stock::Place;

impl<S> Game<S> {
    /// Spawns a prefab at a place. It lands after the present message, but its id can be used at once.
    ///
    /// A wrong name is reported as a mistake, and gives `None`.
    pub fn spawn(&self, cx: &mut Context<'_>, prefab: &str, at: impl Into<Vec2>) -> Option<Actor> {
        let template = self.content.template(prefab)?;
        cx.spawn_from(&template.bundle, (Place::new(at),))
    }

    /// Spawns a prefab with some of its fields changed, before any hook sees it. The rest keep the
    /// prefab's values.
    ///
    /// `change` is a closure that takes one component, or a tuple of up to four such closures.
    ///
    /// ```
    /// # use kumiki_app::{Body, Game, Place, Step, glam::vec2};
    /// # use kumiki_actor::Context;
    /// fn fire(_: &mut Step, place: &Place, cx: &mut Context, game: &mut Game<()>) {
    ///     game.spawn_with(cx, "arrow", place.at, |body: &mut Body| {
    ///         body.velocity = vec2(200.0, 0.0);
    ///     });
    /// }
    /// ```
    pub fn spawn_with<T>(
        &self,
        cx: &mut Context<'_>,
        prefab: &str,
        at: impl Into<Vec2>,
        change: impl Change<T>,
    ) -> Option<Actor> {
        let template = self.content.template(prefab)?;
        match change.apply(&template.parts, Place::new(at)) {
            Ok(changed) => cx.spawn_from(&template.bundle, changed),
            Err(component) => {
                self.assets().complain(format_args!(
                    "`spawn_with` changes a {component}, which the prefab `{prefab}` lacks; add it there"
                ));
                None
            }
        }
    }
}

/// What [`Game::spawn_with`] changes: `|body: &mut Body| ..`, or a tuple of up to four such closures.
pub trait Change<T> {
    #[doc(hidden)]
    fn apply(self, prefab: &EntityBuilderClone, at: Place) -> Result<impl Overlay, &'static str>;
}

fn changed<T: Component + Clone>(
    prefab: &EntityBuilderClone,
    change: impl FnOnce(&mut T),
) -> Result<T, &'static str> {
    let mut component = prefab.get::<&T>().ok_or(type_name::<T>())?.clone();
    change(&mut component);
    Ok(component)
}

impl<T: Component + Clone, F: FnOnce(&mut T)> Change<(T,)> for F {
    fn apply(self, prefab: &EntityBuilderClone, at: Place) -> Result<impl Overlay, &'static str> {
        Ok((at, changed(prefab, self)?))
    }
}

macro_rules! change_tuple {
    ($($index:tt $component:ident $closure:ident),*) => {
        impl<$($component: Component + Clone, $closure: FnOnce(&mut $component)),*>
            Change<($($component,)*)> for ($($closure,)*)
        {
            fn apply(
                self,
                prefab: &EntityBuilderClone,
                at: Place,
            ) -> Result<impl Overlay, &'static str> {
                Ok((at, $(changed(prefab, self.$index)?),*))
            }
        }
    };
}

change_tuple!(0 A F, 1 B G);
change_tuple!(0 A F, 1 B G, 2 C H);
change_tuple!(0 A F, 1 B G, 2 C H, 3 D I);
