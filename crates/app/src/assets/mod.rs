//! A game's files, found by name.

mod embed;
mod files;
mod library;
mod media;
mod mistakes;

pub use library::Assets;
pub(crate) use media::Media;
pub use media::ROOM_IMAGES;
