//! A run that can be rewound, changed, recorded and played back.

mod keyframes;
mod loading;
mod recordings;
mod tape;
mod timeline;

pub use recordings::verify;
pub use timeline::History;
