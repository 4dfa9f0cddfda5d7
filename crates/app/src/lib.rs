#![doc = include_str!("../README.md")]

mod assets;
mod game;
mod ready;

#[doc(hidden)]
pub use include_dir as __include_dir;

pub use assets::{Assets, ROOM_IMAGES};
pub use game::{
    Controls, Definition, Draw, Fields, Loading, NewCollision, Outcome, Playable, Settings, Sounds,
};
#[allow(unused_imports)]
pub use ready::*;
