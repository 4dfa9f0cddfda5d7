//! The id of an actor.

/// The id of an actor, which is its entity in the hecs world.
///
/// An id goes stale when its actor dies, and never comes to mean another actor. The one exception
/// is going back in time: after a snapshot is restored, the ids of the abandoned future are
/// given out again.
///
/// Where a plain number is wanted, as for the id of a collision body, use its bits:
///
/// ```
/// use kumiki_actor::{Actor, Limits, Wiring};
///
/// let mut actors = Wiring::new().build(Limits::default())?;
/// let actor = actors.spawn((), &mut ()).expect("there is room");
/// let id: u64 = actor.to_bits().get();
/// assert_eq!(Actor::from_bits(id), Some(actor));
/// # Ok::<(), kumiki_actor::WiringError>(())
/// ```
pub type Actor = hecs::Entity;

#[inline]
pub(crate) fn from_parts(id: u32, generation: u32) -> Actor {
    Actor::from_bits(u64::from(generation) << 32 | u64::from(id)).expect("generations start at 1")
}

#[inline]
pub(crate) fn generation(actor: Actor) -> u32 {
    (actor.to_bits().get() >> 32) as u32
}
