#![doc = include_str!("../README.md")]

mod audio;
mod canvas;
mod clock;
mod config;
mod console;
#[cfg(target_arch = "wasm32")]
mod download;
mod dropped;
mod error;
mod game;
mod game_loop;
mod input;
mod launch;
mod letterbox;
#[cfg(not(target_arch = "wasm32"))]
mod pacer;
mod placement;
#[cfg(not(target_arch = "wasm32"))]
mod signals;
mod storage;
mod timestep;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use audio::{SoundStatus, Speaker, SpeakerStats};
pub use canvas::{Screen, ScreenStats};
pub use clock::now;
pub use config::Config;
pub use console::Console;
#[cfg(target_arch = "wasm32")]
pub use download::Download;
pub use dropped::DroppedFile;
pub use error::Error;
pub use game::{Draw, Game, Setup, Suspend, Tick};
pub use input::{Controls, TouchArea};
pub use kumiki_services::{Device, Key};
pub use launch::run;
/// The version of macroquad that this crate runs on, for [`Draw::with_macroquad`].
pub use macroquad;
pub use placement::Placement;
pub use storage::Saves;
pub use window::{Stats, Window};

#[cfg(test)]
#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
