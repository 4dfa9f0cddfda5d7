//! Drawing a map through `Canvas`.

mod art;
mod layers;

pub use art::{Art, ArtError};
