//! The rules of Foxfire, and how it is drawn. They know no window, device or clock.

pub mod components;
mod data;
pub mod draw;
mod fox;
mod game;
mod movement;
mod state;
mod things;
mod world;

pub use data::Data;
pub use game::Game;
pub use glam::Vec2;
pub use world::{Buttons, SOUNDS, World};
