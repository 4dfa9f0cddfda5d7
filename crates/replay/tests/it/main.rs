//! Saves, history, recordings, the sync test and rollback, on a small game of actors.

mod history;
mod recordings;
mod rollback;
mod saves;
mod sync_test;
mod tag;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
