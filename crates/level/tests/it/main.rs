//! Everything is tested through the public API, with the components of a small made-up game.

mod files;
mod game;
mod levels;
mod limits;
mod maps;
mod memory;
mod mutation;
mod paths;
mod prefab_problems;
mod prefabs;
mod real_tiled;
#[cfg(feature = "tiles")]
mod tiles;
#[cfg(feature = "watch")]
mod watching;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
