//! Both implementations, through the public API.

mod agreement;
mod allocation;
mod behaviour;
mod cost;
mod scenes;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
