//! The caller's buffer, as an object-safe trait.

/// Somewhere to put results, so that the service is not left borrowed while the caller reads them.
///
/// Everything that implements [`Extend`] is a sink: pass `&mut` a `Vec`, a frame vector or a set. Services add to a
/// sink and never clear it. A sink cannot refuse, so size one of fixed capacity for the most results that can come, or
/// wrap it in an `Extend` of your own that drops and counts the rest.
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
