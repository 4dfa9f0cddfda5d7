//! A game's data and one run of it, which the window and every command share.

mod loader;
mod recordings;
mod session;

pub(crate) use loader::Reloaded;
pub use loader::{Loader, WindowSetup};
pub use recordings::caveat;
pub use session::{LOG_SCOPE, PlayedBy, Session, allocations};
