#![doc = include_str!("../README.md")]

mod actions;
mod content;
mod cursor;
mod editor;
mod layout;
mod menu;
mod page;
mod paint;
mod pointer;
mod style;

pub use actions::MenuActions;
pub use menu::Menu;
pub use page::Page;
pub use style::{Border, Sounds, Style};
