//! What is drawn over what.

use kumiki_services::Layer;

pub(super) const SKY: Layer = Layer(0);
pub(super) const TRAILS: Layer = Layer(1);
pub(super) const OBSTACLES: Layer = Layer(2);
pub(super) const ENEMIES: Layer = Layer(3);
pub(super) const PARTICLES: Layer = Layer(4);
pub(super) const BOLTS: Layer = Layer(5);
pub(super) const FRIENDS: Layer = Layer(6);
/// Above everything else on the field, so that nothing hides what can kill.
pub(super) const HOSTILE_BULLETS: Layer = Layer(7);
pub(super) const HUD: Layer = Layer(8);

/// The lowest layer that a game does not draw on.
pub const ABOVE_GAME: Layer = Layer(9);
