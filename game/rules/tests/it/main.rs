//! The rules against doubles: no window, no device and no file.

mod bosses;
mod foes;
mod mixes;
mod page;
mod player;
mod reference;
mod saves;
mod scene;
mod stages;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
