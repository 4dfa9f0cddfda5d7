#![doc = include_str!("../README.md")]

mod audio;
mod canvas;
mod clock;
mod config;
mod error;
mod game;
mod game_loop;
mod input;
mod launch;
mod letterbox;
mod library;
#[cfg(not(target_arch = "wasm32"))]
mod pacer;
mod storage;
mod timestep;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use audio::{Speaker, SpeakerStats};
pub use canvas::{Screen, ScreenStats};
pub use clock::now;
pub use config::Config;
pub use error::Error;
pub use game::{Draw, Game, Setup, Tick};
pub use input::{Controls, Key};
pub use launch::run;
/// The version of macroquad that this crate runs on, for [`Draw::with_macroquad`].
pub use macroquad;
pub use storage::Saves;
pub use window::{Stats, Window};

#[cfg(test)]
#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
