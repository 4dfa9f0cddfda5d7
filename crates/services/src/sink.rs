//! The caller's buffer, as an object-safe trait.

/// Somewhere to put results, so that the service is not left borrowed while the caller reads them.
///
/// Everything that implements [`Extend`] is a sink: pass `&mut` a `Vec`, a frame vector or a set. Services add to a
/// sink and never clear it.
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
