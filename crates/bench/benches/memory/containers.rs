//! Every handle container behind one trait, so that each pool case is written once.

use kumiki_pool::{Handle, Pool};
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};

pub(crate) trait Container<T> {
    const NAME: &str;
    type Key: Copy;

    fn with_capacity(capacity: usize) -> Self;
    fn insert(&mut self, value: T) -> Self::Key;
    /// Whether the key was live.
    fn remove(&mut self, key: Self::Key) -> bool;
    fn get(&self, key: Self::Key) -> Option<&T>;
    fn values<'a>(&'a self) -> impl Iterator<Item = &'a T>
    where
        T: 'a;
}

macro_rules! container {
    ($name:literal, $type:ty, $key:ty, |$this:ident, $argument:ident| {
        insert: $insert:expr, remove: $remove:expr, get: $get:expr, values: $values:expr $(,)?
    }) => {
        impl<T> Container<T> for $type {
            const NAME: &str = $name;
            type Key = $key;

            fn with_capacity(capacity: usize) -> Self {
                <$type>::with_capacity(capacity)
            }

            #[inline]
            fn insert(&mut self, $argument: T) -> Self::Key {
                let $this = self;
                $insert
            }

            #[inline]
            fn remove(&mut self, $argument: Self::Key) -> bool {
                let $this = self;
                $remove
            }

            #[inline]
            fn get(&self, $argument: Self::Key) -> Option<&T> {
                let $this = self;
                $get
            }

            #[inline]
            fn values<'a>(&'a self) -> impl Iterator<Item = &'a T>
            where
                T: 'a,
            {
                let $this = self;
                $values
            }
        }
    };
}

container!("kumiki", Pool<T>, Handle<T>, |pool, it| {
    insert: pool.insert(it).expect("the pool grows"),
    remove: pool.release(it).is_ok(),
    get: pool.get(it).ok(),
    values: pool.as_slice().iter(),
});

container!("slotmap", SlotMap<DefaultKey, T>, DefaultKey, |map, it| {
    insert: map.insert(it),
    remove: map.remove(it).is_some(),
    get: map.get(it),
    values: map.values(),
});

container!("dense_slotmap", DenseSlotMap<DefaultKey, T>, DefaultKey, |map, it| {
    insert: map.insert(it),
    remove: map.remove(it).is_some(),
    get: map.get(it),
    values: map.values(),
});

container!("thunderdome", thunderdome::Arena<T>, thunderdome::Index, |arena, it| {
    insert: arena.insert(it),
    remove: arena.remove(it).is_some(),
    get: arena.get(it),
    values: arena.iter().map(|(_, value)| value),
});

container!("generational_arena", generational_arena::Arena<T>, generational_arena::Index, |arena, it| {
    insert: arena.insert(it),
    remove: arena.remove(it).is_some(),
    get: arena.get(it),
    values: arena.iter().map(|(_, value)| value),
});

// A slab has no generations, so it shows what a look-up costs with no check for stale keys.
container!("slab", slab::Slab<T>, usize, |slab, it| {
    insert: slab.insert(it),
    remove: slab.try_remove(it).is_some(),
    get: slab.get(it),
    values: slab.iter().map(|(_, value)| value),
});

/// Calls `$case::<C>(..)` for each peer container of `$value`.
macro_rules! for_each_peer {
    ($case:ident::<$value:ty>($($argument:expr),*)) => {
        $case::<slotmap::SlotMap<slotmap::DefaultKey, $value>>($($argument),*);
        $case::<slotmap::DenseSlotMap<slotmap::DefaultKey, $value>>($($argument),*);
        $case::<thunderdome::Arena<$value>>($($argument),*);
        $case::<generational_arena::Arena<$value>>($($argument),*);
        $case::<slab::Slab<$value>>($($argument),*);
    };
}
pub(crate) use for_each_peer;
