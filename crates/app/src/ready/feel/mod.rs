//! Particles, shake, hit-stop and easing.

mod ease;
mod effects;
mod particles;
mod shake;

pub use ease::Ease;
pub use effects::HasEffects;
pub(super) use effects::{Bursts, Effect};
pub use shake::Shake;
