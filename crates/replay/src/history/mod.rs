//! A run that can be rewound, changed, recorded and played back.

mod keyframes;
mod loading;
mod parts;
mod recordings;
mod tape;
mod timeline;
mod undo;

pub use recordings::verify;
pub use timeline::History;
