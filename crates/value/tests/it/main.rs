//! The crate through its public API. `kumiki-replay`'s tests take random values through a whole save.

mod changes;
mod exactness;
mod hashes;
mod sizes;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// Derives what every value in these tests needs.
#[macro_export]
macro_rules! values {
    ($($item:item)*) => {
        $(#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)] $item)*
    };
}
