//! Whether the order of a collection means anything.
//!
//! To a serializer, a `HashSet` is a sequence like any other. Only the name of its type tells.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Equal values have the same order.
    Kept,
    /// It is a hash map or a hash set.
    Arbitrary,
    /// A `Serialize` that we do not know chose it.
    Unknown,
}

impl Order {
    /// For a value of the type `holder`, whose `Serialize` hands over an iterable of the type `source`.
    #[inline]
    pub(super) fn of(holder: &str, source: &str) -> Self {
        let mut source = source.trim_start_matches('&');
        // An adapter, such as `Map<Iter, F>`, has the order of its first parameter.
        while source.starts_with("core::iter::adapters::")
            && let Some((_, inner)) = source.split_once('<')
        {
            source = inner;
        }
        let is_std = |path: &str| path.starts_with("alloc::") || path.starts_with('[');
        if source.starts_with("std::collections::hash::") || source.starts_with("hashbrown::") {
            Self::Arbitrary
        } else if is_std(source) && is_std(holder.trim_start_matches('&')) {
            Self::Kept
        } else {
            Self::Unknown
        }
    }
}
