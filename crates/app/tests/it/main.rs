//! The runner, on a small game that implements its traits by hand.

mod assets;
mod disk;
mod model;
mod player;
mod playing;
mod progress;
mod reloading;
mod screens;
mod slow_disk;
mod walk;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
