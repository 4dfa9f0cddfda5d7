use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

/// How to make a used object like a default one while keeping its heap buffers.
///
/// Take `self` apart with a pattern, and the compiler will point here when a field is added:
///
/// ```
/// use kumiki_pool::{Reset, assert_resets};
///
/// #[derive(Debug, Default, PartialEq)]
/// struct Trail {
///     points: Vec<[f32; 2]>,
///     width: f32,
/// }
///
/// impl Reset for Trail {
///     fn reset(&mut self) {
///         let Self { points, width } = self;
///         points.clear();
///         *width = 0.0;
///     }
/// }
///
/// assert_resets(Trail { points: vec![[1.0, 2.0]], width: 3.0 });
/// ```
pub trait Reset: Default {
    /// Makes `self` equal to `Self::default()`, capacity aside.
    fn reset(&mut self);
}

/// For tests: checks that resetting `used` leaves nothing of it behind. Give every field a value other than its
/// default, as in the example of [`Reset`].
///
/// # Panics
///
/// If the reset value differs from the default one, showing both; or if `used` was equal to the default from the
/// start, which would prove nothing.
#[track_caller]
pub fn assert_resets<T: Reset + PartialEq + Debug>(mut used: T) {
    let (name, default) = (core::any::type_name::<T>(), T::default());
    assert!(
        used != default,
        "this `{name}` is already the default; fill in every field so that a reset has work to do"
    );
    used.reset();
    assert!(
        used == default,
        "resetting a `{name}` left something behind\n  reset: {used:?}\ndefault: {default:?}"
    );
}

macro_rules! reset_by_clearing {
    ($([$($generics:tt)*] $collection:ty),* $(,)?) => {$(
        impl<$($generics)*> Reset for $collection {
            #[inline]
            fn reset(&mut self) {
                self.clear();
            }
        }
    )*};
}

reset_by_clearing! {
    [] String,
    [T] Vec<T>,
    [T] VecDeque<T>,
    [T] LinkedList<T>,
    [T: Ord] BinaryHeap<T>,
    [T] BTreeSet<T>,
    [K, V] BTreeMap<K, V>,
}

#[cfg(feature = "std")]
reset_by_clearing! {
    [T, S: Default] std::collections::HashSet<T, S>,
    [K, V, S: Default] std::collections::HashMap<K, V, S>,
}

macro_rules! reset_to_default {
    ($($plain:ty)*) => {$(
        impl Reset for $plain {
            #[inline]
            fn reset(&mut self) {
                *self = Self::default();
            }
        }
    )*};
}

reset_to_default!(bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<T> Reset for Option<T> {
    fn reset(&mut self) {
        *self = None;
    }
}

impl<T: Reset> Reset for Box<T> {
    fn reset(&mut self) {
        T::reset(self);
    }
}

impl<T: Reset, const N: usize> Reset for [T; N]
where
    Self: Default,
{
    fn reset(&mut self) {
        self.iter_mut().for_each(T::reset);
    }
}
