//! The mediator through which features reach everything outside their own actor.
//!
//! It is split into one trait a service. A feature names the ones that it uses as bounds, and never
//! names [`Mediator`].

mod armory;
mod effects;
mod particles;
mod scene;
mod scoreboard;

use std::fmt;

use glam::Vec2;
use kumiki_app::Sounds;
use kumiki_pool::Pool;
use kumiki_services::{Audio, Collision, HasAudio};

pub(crate) use self::armory::{Armory, Bullet};
pub(crate) use self::effects::{Effects, Fireworks, FireworksCopy, Ribbon};
pub(crate) use self::particles::Particle;
pub(crate) use self::scene::Scene;
pub(crate) use self::scoreboard::{MOST_HELD, Scoreboard, Tally};
use crate::media::Hue;

pub(crate) trait HasArmory {
    fn armory(&mut self) -> &mut dyn Armory;
}

pub(crate) trait HasEffects {
    fn effects(&mut self) -> &mut dyn Effects;
}

pub(crate) trait HasScoreboard {
    fn scoreboard(&mut self) -> &mut dyn Scoreboard;
}

pub(crate) trait HasScene {
    fn scene(&mut self) -> &mut Scene;
}

/// All that is not an actor: what handlers are given. Only the rules can look inside it.
pub struct Mediator {
    pub(crate) sounds: Sounds,
    pub(crate) collision: Box<dyn Collision>,
    pub(crate) bullets: Pool<Bullet>,
    pub(crate) fireworks: Fireworks,
    pub(crate) tally: Tally,
    pub(crate) scene: Scene,
}

impl fmt::Debug for Mediator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mediator").finish_non_exhaustive()
    }
}

impl Mediator {
    pub(crate) fn new(collision: Box<dyn Collision>, scene: Scene, bullets: usize) -> Self {
        Self {
            sounds: Sounds::new(),
            collision,
            bullets: Pool::fixed(bullets),
            // A bomb makes two sparks of every bullet.
            fireworks: Fireworks::new(2 * bullets + 4096),
            tally: Tally::default(),
            scene,
        }
    }

    /// Moves the bullets, trails and particles.
    pub(crate) fn advance(&mut self) {
        armory::advance(&mut self.bullets, &self.scene.view);
        self.fireworks.advance(&self.scene.view);
    }
}

impl Armory for Mediator {
    fn fire(&mut self, bullet: Bullet) {
        // The pool counts what it refuses.
        let _ = self.bullets.insert(bullet);
    }

    fn douse(&mut self) {
        self.bullets.retain(|_, bullet| {
            if bullet.shot.is_hostile() {
                self.fireworks
                    .sparks(bullet.position, Vec2::ZERO, Hue::Gold);
            }
            !bullet.shot.is_hostile()
        });
    }
}

impl HasArmory for Mediator {
    fn armory(&mut self) -> &mut dyn Armory {
        self
    }
}

impl HasAudio for Mediator {
    fn audio(&mut self) -> &mut dyn Audio {
        &mut self.sounds
    }
}

impl HasEffects for Mediator {
    fn effects(&mut self) -> &mut dyn Effects {
        &mut self.fireworks
    }
}

impl HasScoreboard for Mediator {
    fn scoreboard(&mut self) -> &mut dyn Scoreboard {
        &mut self.tally
    }
}

impl HasScene for Mediator {
    fn scene(&mut self) -> &mut Scene {
        &mut self.scene
    }
}
