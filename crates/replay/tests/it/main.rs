//! Saves, history, recordings, the sync test and rollback, on a small game of actors.

mod actions;
mod any;
mod budget;
mod cave;
mod exactness;
mod exploring;
mod history;
mod holder;
mod peers;
mod recordings;
mod rollback;
mod saves;
mod sync_test;
mod tag;
mod versions;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
