//! Lending handlers a value that lives no longer than the tick.

use std::any::Any;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::owner::Actors;
use crate::dispatch::Dispatcher;
use crate::handler::{Changes, Context};

/// [`Actors`] whose handlers and hooks can reach a borrowed value, from [`Actors::lending`].
///
/// It has each method of `Actors` that can run a handler, and dereferences for the rest.
pub struct Lending<'a, G> {
    pub(super) actors: &'a mut Actors<G>,
    pub(super) lent: &'a dyn Any,
}

impl<G: 'static> Actors<G> {
    /// Lends a value to the handlers and hooks that run through the result, which reach it by
    /// [`Context::lent`].
    ///
    /// This is for what the mediator cannot hold because it is only borrowed, and above all for
    /// the tick's frame memory.
    ///
    /// ```
    /// use kumiki_actor::{Context, Limits, Wiring};
    /// use kumiki_frame::Frame;
    ///
    /// struct Look;
    ///
    /// fn look(_: &mut Look, (): (), cx: &mut Context, seen: &mut usize) {
    ///     let frame: &Frame = cx.lent().expect("the tick lends its frame");
    ///     let mut near = frame.vec();
    ///     near.push(cx.me());
    ///     *seen += near.len();
    /// }
    ///
    /// let mut wiring = Wiring::new();
    /// wiring.on(look);
    /// let (mut actors, mut seen) = (wiring.build(Limits::default())?, 0);
    /// actors.spawn((), &mut seen);
    ///
    /// let frame = Frame::new();
    /// actors.lending(&frame).sweep(Look, &mut seen);
    /// assert_eq!(seen, 1);
    /// # Ok::<(), kumiki_actor::WiringError>(())
    /// ```
    #[inline]
    pub fn lending<'a>(&'a mut self, value: &'a impl Any) -> Lending<'a, G> {
        Lending {
            actors: self,
            lent: value,
        }
    }

    #[inline]
    pub(crate) fn lending_nothing(&mut self) -> Lending<'_, G> {
        /// A type that no handler can ask for.
        struct Nothing;
        self.lending(&Nothing)
    }
}

impl<G: 'static> Lending<'_, G> {
    /// Lends a context to `work`, then lands the changes that were asked for.
    #[inline]
    pub(crate) fn scope<R>(
        &mut self,
        game: &mut G,
        work: impl FnOnce(&mut Dispatcher<G>, &mut Context<'_>, &mut G) -> R,
    ) -> R {
        let lent = self.lent;
        self.actors.guarded(|actors| {
            let changes = Changes::new(&actors.arena, actors.limits.most().changes);
            let mut cx = Context::new(&mut actors.messages, &actors.slots, changes, lent);
            let result = work(&mut actors.dispatcher, &mut cx, game);
            let changed = !cx.changes.is_empty();
            if changed {
                actors.dispatcher.land_changes(&mut cx, game);
            }
            drop(cx);
            if changed {
                actors.arena.reset();
            }
            actors.slots.settle();
            result
        })
    }
}

impl<G> Deref for Lending<'_, G> {
    type Target = Actors<G>;

    fn deref(&self) -> &Actors<G> {
        self.actors
    }
}

impl<G> DerefMut for Lending<'_, G> {
    fn deref_mut(&mut self) -> &mut Actors<G> {
        self.actors
    }
}

impl<G: 'static> fmt::Debug for Lending<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lending").field(&self.actors).finish()
    }
}
