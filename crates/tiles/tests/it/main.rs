//! Tests through the public API.

mod cells;
mod drawing;
mod fields;
mod objects;
mod paths;
mod platforms;
mod properties;
mod rays;
mod shapes;
mod sliding;
mod state;
mod versions;
mod walking;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
