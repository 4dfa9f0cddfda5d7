//! The crate through its public API, with the allocator installed.

mod measure;
mod scopes;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

#[inline(never)]
fn allocate(size: usize) -> Vec<u8> {
    std::hint::black_box(Vec::with_capacity(size))
}
