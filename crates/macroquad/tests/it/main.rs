//! Tests through the public API. Those marked `ignore` need an X11 display with nothing else on
//! it, as `xvfb-run` gives, and one test thread.

#[cfg(target_os = "linux")]
mod closing;
mod drawing;
#[cfg(feature = "fonts")]
mod fonts;
mod from_above;
mod harness;
#[cfg(target_os = "linux")]
mod keyboard;
mod pixel_art;
mod running;
#[cfg(feature = "sound")]
mod sound;
mod storage;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
