//! A game's files, found by name.

mod embed;
mod file;
mod index;
mod lookup;
mod media;
mod mistakes;
mod sheet;

pub(crate) use file::{File, Kind};
pub use lookup::Assets;
pub(crate) use media::Media;
pub use media::ROOM_IMAGES;
pub use sheet::Sheet;
