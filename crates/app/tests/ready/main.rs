//! The ready-made game, driven with no window.

mod bodies;
mod exploring;
mod feel;
mod inspecting;
mod mistakes;
mod new_code;
mod players;
mod project;
mod reloading;
mod rooms;
mod sequences;
mod spawning;
mod state;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
