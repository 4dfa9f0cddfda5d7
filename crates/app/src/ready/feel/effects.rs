//! The effects of `effects.toml`, and those that are going on.

use glam::Vec2;
use kumiki_services::Canvas;
use serde::Deserialize;

use super::particles::Particles;
use super::shake::Shake;
use crate::ready::name::Name;
use crate::ready::numbers;
use crate::ready::random::Random;

/// Older bursts give way to new ones.
const MOST_BURSTS: usize = 48;

/// What makes a blow felt.
pub trait HasEffects {
    /// Starts one of the effects in `effects.toml`: its sound, its shake, and its particles, which fan out round
    /// `direction`. They are rewound with the game, but are in no save or hash.
    fn effect_toward(&mut self, name: &str, at: Vec2, direction: Vec2);

    /// Starts an effect whose particles fan out upwards.
    fn effect(&mut self, name: &str, at: Vec2) {
        self.effect_toward(name, at, Vec2::NEG_Y);
    }

    /// Holds the actors and their timers still for the next so many ticks. A press in that time is kept for after it.
    fn hit_stop(&mut self, ticks: u8);
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effect {
    pub(crate) sound: Option<Name>,
    #[serde(deserialize_with = "numbers::not_negative")]
    shake: f32,
    particles: Vec<Particles>,
}

#[derive(Debug, Clone, Copy)]
struct Burst {
    /// An index into the game's effects.
    effect: usize,
    at: Vec2,
    heading: f32,
    seed: u16,
    age: u8,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bursts {
    ring: [Option<Burst>; MOST_BURSTS],
    started: u16,
    pub(crate) shake: Shake,
}

impl Default for Bursts {
    fn default() -> Self {
        Self {
            ring: [None; MOST_BURSTS],
            started: 0,
            shake: Shake::default(),
        }
    }
}

impl Bursts {
    pub(crate) fn start(&mut self, (index, effect): (usize, &Effect), at: Vec2, direction: Vec2) {
        self.shake.start(effect.shake);
        if !effect.particles.is_empty() {
            self.started = self.started.wrapping_add(1);
            self.ring[usize::from(self.started) % MOST_BURSTS] = Some(Burst {
                effect: index,
                at,
                heading: direction.to_angle(),
                seed: self.started,
                age: 0,
            });
        }
    }

    pub(crate) fn tick(&mut self) {
        self.shake.tick();
        for place in &mut self.ring {
            *place = place.and_then(|burst| {
                Some(Burst {
                    age: burst.age.checked_add(1)?,
                    ..burst
                })
            });
        }
    }

    pub(crate) fn draw(&self, canvas: &mut dyn Canvas, effects: &[(Name, Effect)], alpha: f32) {
        for burst in self.ring.iter().flatten() {
            let mut random = Random::new(burst.seed.into());
            let age = f32::from(burst.age) + alpha;
            for particles in effects
                .get(burst.effect)
                .iter()
                .flat_map(|(_, effect)| &effect.particles)
            {
                particles.draw(canvas, (burst.at, burst.heading), age, &mut random);
            }
        }
    }
}
