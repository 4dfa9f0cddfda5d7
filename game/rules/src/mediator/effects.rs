//! Particles, trails and screen shake. Nothing here can change the outcome of a game.

use std::collections::VecDeque;

use glam::Vec2;
use kumiki_app::Shake;
use kumiki_pool::{Handle, Pool, Reset};

use super::particles::{Particle, Particles};
use crate::dice::Dice;
use crate::media::{Art, Hue};
use crate::view::View;

const TRAILS: usize = 64;
const TRAIL_POINTS: usize = 22;
/// A snapshot keeps only so many of the newest particles. A bomb can make many more, and they decide nothing.
const KEPT_PARTICLES: usize = 1024;

/// The service that makes things look and feel as if they happened.
pub(crate) trait Effects {
    /// A few sparks that fly off towards `direction`.
    fn sparks(&mut self, at: Vec2, direction: Vec2, hue: Hue);

    /// A flash, a ring, sparks, splinters and smoke. A fighter's has size 1.
    fn explosion(&mut self, at: Vec2, size: f32, hue: Hue);

    /// A ring that grows to `radius`.
    fn shock_wave(&mut self, at: Vec2, radius: f32, hue: Hue);

    /// Shakes the screen by about this many pixels.
    fn shake(&mut self, pixels: f32);

    /// Draws `trail` on to `to`, or starts one. A trail that is left alone fades and is released,
    /// so its owner may die at any time, and a stale handle only starts another.
    fn trail(&mut self, trail: &mut Option<Handle<Ribbon>>, to: Vec2, hue: Hue);
}

/// A trail's points, newest first. The pool recycles it with its buffer.
#[derive(Debug, Default)]
pub(crate) struct Ribbon {
    pub(crate) points: VecDeque<(Vec2, Hue)>,
    fed: bool,
}

/// A derived `Clone` would not keep the buffer, nor give a copy all the room that it may need.
impl Clone for Ribbon {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.points.clone_from(&source.points);
        self.fed = source.fed;
    }
}

impl Ribbon {
    fn new() -> Self {
        Self {
            points: VecDeque::with_capacity(TRAIL_POINTS),
            fed: false,
        }
    }
}

impl Reset for Ribbon {
    fn reset(&mut self) {
        let Self { points, fed } = self;
        points.clear();
        *fed = false;
    }
}

#[derive(Debug)]
pub(crate) struct Fireworks {
    pub(crate) particles: Particles,
    pub(crate) ribbons: Pool<Ribbon>,
    pub(crate) shake: Shake,
    /// Its own, so that retouching an explosion leaves recordings valid.
    dice: Dice,
}

/// The fireworks in a snapshot, so that a rewound game looks as it did.
#[derive(Debug)]
pub(crate) struct FireworksCopy {
    particles: Particles,
    ribbons: Pool<Ribbon>,
    shake: Shake,
    dice: Dice,
}

impl FireworksCopy {
    pub(crate) fn bytes(&self) -> usize {
        let points = TRAILS * TRAIL_POINTS * size_of::<(Vec2, Hue)>();
        Particles::bytes(KEPT_PARTICLES) + self.ribbons.bytes() + points
    }

    pub(crate) fn new(of: &Fireworks) -> Self {
        Self {
            particles: Particles::new(KEPT_PARTICLES),
            ribbons: Pool::default(),
            shake: Shake::default(),
            dice: of.dice.clone(),
        }
    }

    pub(crate) fn take(&mut self, of: &Fireworks) {
        self.particles.copy_newest(&of.particles);
        self.ribbons.clone_from(&of.ribbons);
        (self.shake, self.dice) = (of.shake, of.dice.clone());
    }

    pub(crate) fn restore(&self, to: &mut Fireworks) {
        to.particles.copy_newest(&self.particles);
        to.ribbons.clone_from(&self.ribbons);
        (to.shake, to.dice) = (self.shake, self.dice.clone());
    }
}

impl Fireworks {
    pub(crate) fn new(particles: usize) -> Self {
        let mut ribbons = Pool::fixed(TRAILS);
        ribbons.warm(TRAILS, Ribbon::new);
        Self {
            particles: Particles::new(particles),
            ribbons,
            shake: Shake::default(),
            dice: Dice::new(0),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.particles.clear();
        self.ribbons.clear();
        self.shake = Shake::default();
    }

    pub(crate) fn advance(&mut self, view: &View) {
        self.particles.advance(view.step);
        self.ribbons.retain(|_, ribbon| {
            if !std::mem::take(&mut ribbon.fed) {
                ribbon.points.pop_back();
            }
            !ribbon.points.is_empty()
        });
        self.shake.tick();
    }

    /// Throws `count` copies of `particle` outwards at up to `speed`, with lives of varied length.
    fn scatter(&mut self, particle: Particle, count: usize, speed: f32) {
        for _ in 0..count {
            let throw = self.dice.direction() * self.dice.between(0.3, 1.0) * speed;
            let life = f32::from(particle.life) * self.dice.between(0.6, 1.0);
            self.particles.add(Particle {
                velocity: particle.velocity + throw,
                life: life as u8,
                ..particle
            });
        }
    }
}

impl Particle {
    fn new(art: Art, position: Vec2, hue: Hue, scale: [f32; 2], life: u8) -> Self {
        Self {
            art,
            hue,
            position,
            velocity: Vec2::ZERO,
            scale,
            life,
        }
    }
}

impl Effects for Fireworks {
    fn sparks(&mut self, at: Vec2, direction: Vec2, hue: Hue) {
        let spark = Particle {
            velocity: direction * 2.0,
            ..Particle::new(Art::Spark, at, hue, [0.9, 0.3], 14)
        };
        self.scatter(spark, 2, 3.0);
    }

    fn explosion(&mut self, at: Vec2, size: f32, hue: Hue) {
        let reach = size.sqrt();
        let some = |each: f32| (each * size).ceil() as usize;
        let particle = |art, hue, from: f32, to: f32, life| {
            Particle::new(art, at, hue, [from * reach, to * reach], life)
        };
        self.scatter(
            particle(Art::Smoke, Hue::Dust, 0.6, 1.5, 50),
            some(2.0),
            1.4 * reach,
        );
        self.scatter(
            particle(Art::Shard, hue, 0.9, 0.5, 48),
            some(4.0),
            4.0 * reach,
        );
        self.scatter(
            particle(Art::Glow, hue, 1.7, 0.4, 32),
            some(5.0),
            2.2 * reach,
        );
        self.scatter(
            particle(Art::Spark, Hue::Gold, 1.1, 0.3, 28),
            some(7.0),
            6.0 * reach,
        );
        self.scatter(particle(Art::Glow, Hue::Paper, 3.0, 1.0, 14), 1, 0.0);
        self.shock_wave(at, 30.0 * size, hue);
    }

    fn shock_wave(&mut self, at: Vec2, radius: f32, hue: Hue) {
        let scale = 2.0 * radius / Art::Ring.size().x;
        let life = (18.0 + radius / 12.0) as u8;
        self.scatter(
            Particle::new(Art::Ring, at, hue, [0.1, scale], life),
            1,
            0.0,
        );
    }

    fn shake(&mut self, pixels: f32) {
        self.shake.start(pixels);
    }

    fn trail(&mut self, trail: &mut Option<Handle<Ribbon>>, to: Vec2, hue: Hue) {
        *trail = trail
            .filter(|&handle| self.ribbons.contains(handle))
            .or_else(|| self.ribbons.acquire().ok().map(|(handle, _)| handle));
        if let Some(handle) = *trail {
            let ribbon = &mut self.ribbons[handle];
            ribbon.points.truncate(TRAIL_POINTS - 1);
            ribbon.points.push_front((to, hue));
            ribbon.fed = true;
        }
    }
}
