//! The owner of the world.

use std::fmt;
#[cfg(feature = "snapshots")]
use std::sync::Arc;

use bumpalo::Bump;

use crate::dispatch::{Dispatcher, Warming};
use crate::id::Actor;
use crate::limits::Limits;
use crate::message::Messages;
use crate::order::Report;
#[cfg(feature = "snapshots")]
use crate::registry::{Layouts, StateTypes};
use crate::world::Slots;

/// A hecs world whose entities answer messages, built from a [`Wiring`](crate::Wiring).
///
/// `G` is the game's mediator, which every call that can run a handler or a hook borrows.
///
/// A tick is usually [`advance`](Self::advance), some [`sweep`](Self::sweep)s and
/// [`send`](Self::send)s, then [`deliver`](Self::deliver).
///
/// ```
/// use kumiki_actor::{Context, Limits, Wiring};
///
/// struct Move;
/// struct Expire;
/// struct Height(u32);
///
/// let mut wiring = Wiring::new();
/// wiring.on(|_: &mut Move, height: &mut Height, _: &mut Context, _: &mut ()| height.0 += 1);
/// wiring.on(|_: &mut Expire, (): (), cx: &mut Context, _: &mut ()| cx.despawn(cx.me()));
/// let mut actors = wiring.build(Limits::new(100))?;
/// let smoke = actors.spawn((Height(0),), &mut ()).expect("there is room");
/// actors.send_after(smoke, 3, Expire);
///
/// while actors.contains(smoke) {
///     actors.advance();
///     actors.sweep(Move, &mut ());
///     actors.deliver(&mut ())?;
/// }
/// assert_eq!(actors.tick(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// If a handler, or a component's `Clone` or `Drop`, panics, the actors stay safe to use. The work
/// in hand is left half done, and the structural changes that were waiting are lost. To play on
/// from a state that the game could have reached, restore a snapshot.
pub struct Actors<G> {
    pub(crate) dispatcher: Dispatcher<G>,
    pub(crate) messages: Messages,
    pub(crate) slots: Slots,
    pub(crate) arena: Bump,
    pub(crate) limits: Limits,
    pub(crate) warming: Warming,
    pub(crate) report: Report,
    #[cfg(feature = "snapshots")]
    pub(crate) registry: Arc<StateTypes>,
    #[cfg(feature = "snapshots")]
    pub(crate) layouts: Layouts,
    /// The ids of the latest group that was spawned.
    pub(crate) group: Vec<Actor>,
}

impl<G: 'static> fmt::Debug for Actors<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Actors")
            .field("tick", &self.tick())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Context, Limits, Wiring};

    #[test]
    fn a_type_is_found_when_another_has_taken_its_bucket() {
        let mut wiring = Wiring::new();
        wiring.declare::<u16>();
        wiring.on(|number: &mut u8, (): (), _: &mut Context, sum: &mut u8| *sum += *number);
        let (mut actors, mut sum) = (wiring.build(Limits::new(1)).unwrap(), 0);
        let actor = actors.spawn((), &mut sum).unwrap();
        let other = actors.messages.types.of::<u16>().unwrap();
        actors.messages.types.mislead(other);

        actors.send(actor, 1u8);
        actors.send_after(actor, 1, 2u8);
        actors.broadcast(4u8);
        actors.ask(actor, 8u8, &mut sum);
        actors.sweep(16u8, &mut sum);
        actors.advance();
        actors.deliver(&mut sum).unwrap();
        assert_eq!(sum, 31);
    }
}
