//! The caller's buffer, as an object-safe trait.

/// Somewhere to put results, so that the service is not left borrowed while the caller reads them.
///
/// Everything that implements [`Extend`] is a sink: pass `&mut` a `Vec`, a frame vector or a set. Services add to a
/// sink and never clear it. A sink cannot refuse, so size one of fixed capacity for the most results that can come, or
/// wrap it in [`Capped`].
///
/// ```
/// use kumiki_services::Sink;
///
/// fn find_ids(out: &mut dyn Sink<u64>) {
///     out.put(7);
/// }
///
/// let mut ids = vec![1];
/// find_ids(&mut ids);
/// assert_eq!(ids, [1, 7]);
/// ```
pub trait Sink<T> {
    /// Takes one more result.
    fn put(&mut self, item: T);
}

impl<T, E: Extend<T>> Sink<T> for E {
    #[inline]
    fn put(&mut self, item: T) {
        self.extend([item]);
    }
}

/// A sink that passes on the first so many results, and counts the rest.
///
/// A pile of n bodies has about n²/2 pairs, which no buffer of fixed size can be sure to hold.
///
/// ```
/// use kumiki_services::{Capped, Sink};
///
/// let mut ids = vec![1];
/// let mut capped = Capped::new(&mut ids, 2);
/// (7..12).for_each(|id| capped.put(id)); // Or `collision.pairs(&mut capped)`.
/// assert_eq!(capped.refused(), 3);
/// assert_eq!(ids, [1, 7, 8]);
/// ```
#[derive(Debug)]
pub struct Capped<'a, S: ?Sized> {
    sink: &'a mut S,
    room: usize,
    refused: u64,
}

impl<'a, S: ?Sized> Capped<'a, S> {
    /// Adds at most `limit` results to `sink`, after whatever it holds already.
    pub fn new(sink: &'a mut S, limit: usize) -> Self {
        Self {
            sink,
            room: limit,
            refused: 0,
        }
    }

    /// How many results came after the limit was reached.
    pub fn refused(&self) -> u64 {
        self.refused
    }
}

impl<T, S: Sink<T> + ?Sized> Extend<T> for Capped<'_, S> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            if self.room > 0 {
                self.room -= 1;
                self.sink.put(item);
            } else {
                self.refused += 1;
            }
        }
    }
}
