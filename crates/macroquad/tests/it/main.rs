//! Tests through the public API. Those marked `ignore` need an X11 display with nothing else on
//! it, as `xvfb-run` gives, and one test thread.

mod drawing;
mod harness;
mod running;
#[cfg(feature = "sound")]
mod sound;
mod storage;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
