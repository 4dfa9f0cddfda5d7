//! Two runners of a small game for two, over a link in memory with a clock of its own.

mod duet;
mod meeting;
mod packets;
mod pair;
mod playing;
mod wire;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
