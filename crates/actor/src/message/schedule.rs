//! When a timer fires, and its id.

use std::any::TypeId;
use std::num::NonZeroU64;

use hecs::Component;

use crate::limits::MOST_TIMERS;

/// The id of a delayed or repeating message, with which to cancel it.
///
/// It goes stale when the timer ends, and is safe to keep after that. Like an actor's id, it
/// belongs to the [`Actors`](crate::Actors) that gave it: in another, it may name another timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Timer(NonZeroU64);

impl Timer {
    /// The id as a number, which is the same on every platform. A timer set later has a larger
    /// one.
    pub fn to_bits(self) -> NonZeroU64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for. Zero is no timer's.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    pub(crate) fn new(serial: u64, slot: u32) -> Option<Self> {
        Self::from_bits(serial << MOST_TIMERS.ilog2() | u64::from(slot))
    }

    /// How many timers had been set, with this one.
    #[cfg(feature = "serde")]
    pub(crate) fn serial(self) -> u64 {
        self.0.get() >> MOST_TIMERS.ilog2()
    }

    pub(crate) fn slot(self) -> usize {
        self.0.get() as usize % MOST_TIMERS
    }
}

/// Gives the type of the component that a timer ends with.
pub(crate) type Owner = fn() -> TypeId;

/// When a timer fires and what it ends with, for [`Context::schedule`](crate::Context::schedule).
///
/// ```
/// use kumiki_actor::{Added, Context, Schedule};
///
/// struct Poisoned;
/// #[derive(Clone)]
/// struct Damage(u32);
///
/// // The first sting comes in 10 ticks and the rest every 60, until the poison is removed.
/// fn sting(_: &mut Added<Poisoned>, (): (), cx: &mut Context, _: &mut ()) {
///     let schedule = Schedule::after(10).then_every(60).owned_by::<Poisoned>();
///     let _ = cx.schedule(cx.me(), schedule, Damage(1));
/// }
/// # kumiki_actor::Wiring::new().hook(sting);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Schedule {
    pub(crate) delay: u32,
    /// Zero for one that does not repeat.
    pub(crate) period: u32,
    pub(crate) owner: Option<Owner>,
}

impl Schedule {
    /// Once, this many ticks from now. 0 counts as 1.
    #[inline]
    pub fn after(ticks: u32) -> Self {
        Self {
            delay: ticks.max(1),
            period: 0,
            owner: None,
        }
    }

    /// After the first delay, again every `ticks` ticks. 0 counts as 1.
    #[inline]
    pub fn then_every(self, ticks: u32) -> Self {
        let period = ticks.max(1);
        Self { period, ..self }
    }

    /// Ends the timer when its target loses its `T`: by a removal, or by an insert that replaces
    /// it. A message that the timer has already queued stays queued.
    pub fn owned_by<T: Component>(self) -> Self {
        let owner: Option<Owner> = Some(TypeId::of::<T>);
        Self { owner, ..self }
    }
}
