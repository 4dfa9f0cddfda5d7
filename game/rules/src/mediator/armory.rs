//! Bullets: too many and too simple to be actors, so they live in a pool.

use glam::Vec2;
use kumiki_pool::Pool;
use serde::{Deserialize, Serialize};

use crate::components::Shot;
use crate::view::View;

/// How far past the view's edge a bullet flies on.
const MARGIN: f32 = 16.0;
/// How far short of the top the player's bolts burn out while the view scrolls, so that a foe is
/// seen, and can fire, before it can be shot.
const SHORTFALL: f32 = 56.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Bullet {
    pub(crate) position: Vec2,
    /// In pixels a tick, on top of the view's own motion.
    pub(crate) velocity: Vec2,
    pub(crate) shot: Shot,
    pub(crate) damage: u16,
}

impl Bullet {
    /// How many pixels further up it can fly before it burns out.
    pub(crate) fn reach(&self, view: &View) -> f32 {
        if self.shot.is_hostile() || view.has_arrived() {
            f32::INFINITY
        } else {
            self.position.y - view.corner.y - SHORTFALL
        }
    }
}

/// The service that owns every bullet.
pub(crate) trait Armory {
    fn fire(&mut self, bullet: Bullet);

    /// Puts out every hostile bullet in a shower of sparks.
    fn douse(&mut self);
}

/// Releases the bullets that have left the view, and moves the rest. In that order, the step on which
/// a bullet leaves is tested for hits like any other.
pub(crate) fn advance(bullets: &mut Pool<Bullet>, view: &View) {
    bullets.retain(|_, bullet| {
        let flying = view.contains(bullet.position, MARGIN) && bullet.reach(view) > 0.0;
        bullet.position += bullet.velocity + view.step;
        flying
    });
}
