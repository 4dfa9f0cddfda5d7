//! Everything is tested through the public API, with the components of a small made-up game.

#[cfg(feature = "aseprite")]
mod aseprite;
mod classes;
mod files;
mod game;
mod levels;
mod limits;
#[cfg(feature = "watch")]
mod live;
mod maps;
mod memory;
mod mutation;
mod notes;
mod panics;
mod paths;
mod prefab_problems;
mod prefabs;
mod project;
mod real_tiled;
mod references;
mod saving;
#[cfg(feature = "sheets")]
mod sheets;
#[cfg(feature = "tiles")]
mod tile_objects;
#[cfg(feature = "tiles")]
mod tiles;
#[cfg(feature = "watch")]
mod watching;
mod withheld;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
