//! Particles. Where one is follows from its age, so a tick that nobody draws does no work for it.

use glam::Vec2;
use kumiki_pool::Stats;

use crate::media::{Art, Hue};

/// The share of its speed that a particle keeps each tick.
const DRAG: f32 = 0.93;

/// One more than the longest life.
const LIVES: usize = u8::MAX as usize + 1;

/// The share of its first speed that a particle has at each age.
const SPEEDS: [f32; LIVES] = {
    let (mut speeds, mut age) = ([1.0; LIVES], 1);
    while age < LIVES {
        speeds[age] = speeds[age - 1] * DRAG;
        age += 1;
    }
    speeds
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Particle {
    pub(crate) art: Art,
    pub(crate) hue: Hue,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    /// Its scale at birth and at death.
    pub(crate) scale: [f32; 2],
    /// In ticks. It is at least 1.
    pub(crate) life: u8,
}

#[derive(Debug, Clone, Copy)]
struct Birth {
    /// As it was then, less how far the view had carried them all.
    particle: Particle,
    tick: u32,
}

impl Birth {
    /// Its age, if it still lives.
    fn age(&self, now: u32) -> Option<u8> {
        let age = now.wrapping_sub(self.tick);
        (age < self.particle.life.into()).then_some(age as u8)
    }
}

/// Nothing refers to a particle, so they are spared the upkeep of a pool's handles.
#[derive(Debug)]
pub(crate) struct Particles {
    /// Oldest first. The dead stay until they outnumber the living, or their room is needed.
    births: Vec<Birth>,
    /// How many die in each of the coming ticks, by the tick's lowest bits.
    deaths: [u32; LIVES],
    now: u32,
    /// How far they have all moved with the view.
    carried: Vec2,
    stats: Stats,
}

impl Particles {
    pub(crate) const fn bytes(capacity: usize) -> usize {
        size_of::<Self>() + capacity * size_of::<Birth>()
    }

    pub(crate) fn new(capacity: usize) -> Self {
        let mut stats = Stats::default();
        stats.capacity = capacity;
        Self {
            births: Vec::with_capacity(capacity),
            deaths: [0; _],
            now: 0,
            carried: Vec2::ZERO,
            stats,
        }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn add(&mut self, mut particle: Particle) {
        if self.stats.live == self.stats.capacity {
            self.stats.refused += 1;
            return;
        }
        if self.births.len() == self.stats.capacity {
            self.bury();
        }
        particle.position -= self.carried;
        self.push(Birth {
            particle,
            tick: self.now,
        });
    }

    fn push(&mut self, birth: Birth) {
        self.births.push(birth);
        self.deaths[birth.tick.wrapping_add(birth.particle.life.into()) as usize % LIVES] += 1;
        self.stats.live += 1;
        self.stats.peak = self.stats.peak.max(self.stats.live);
    }

    /// Ages them by a tick, in which the view has moved by `step`.
    pub(crate) fn advance(&mut self, step: Vec2) {
        self.now = self.now.wrapping_add(1);
        self.stats.live -= std::mem::take(&mut self.deaths[self.now as usize % LIVES]) as usize;
        if self.births.len() > 2 * self.stats.live {
            self.bury();
        }
        // Starting again whenever it can keeps the number small, and so precise.
        self.carried = if self.births.is_empty() {
            Vec2::ZERO
        } else {
            self.carried + step
        };
    }

    fn bury(&mut self) {
        self.births.retain(|birth| birth.age(self.now).is_some());
    }

    pub(crate) fn clear(&mut self) {
        self.births.clear();
        (self.deaths, self.stats.live) = ([0; _], 0);
    }

    /// Becomes a copy of as many of the newest in `source` as there is room for.
    pub(crate) fn copy_newest(&mut self, source: &Self) {
        self.clear();
        (self.now, self.carried) = (source.now, source.carried);
        let living = source
            .births
            .iter()
            .rev()
            .filter(|birth| birth.age(source.now).is_some());
        living
            .take(self.stats.capacity)
            .for_each(|&birth| self.push(birth));
        self.births.reverse();
    }

    /// The living, oldest first, each as it is now and with its age.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Particle, u8)> {
        self.births.iter().filter_map(|birth| {
            let (mut particle, age) = (birth.particle, birth.age(self.now)?);
            let speed = SPEEDS[usize::from(age)];
            particle.position +=
                particle.velocity * (DRAG * (1.0 - speed) / (1.0 - DRAG)) + self.carried;
            particle.velocity *= speed;
            Some((particle, age))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_move_die_and_are_refused_as_if_each_were_stepped_every_tick() {
        const ROOM: usize = 60;
        let (mut particles, mut copy) = (Particles::new(ROOM), Particles::new(10));
        particles.now = u32::MAX - 300;
        let (mut stepped, mut refused) = (Vec::<(Particle, u8)>::new(), 0);
        for tick in 0..900_usize {
            for n in 0..tick % 7 * usize::from(tick % 400 < 130) {
                let particle = Particle {
                    art: Art::Spark,
                    hue: Hue::Gold,
                    position: Vec2::new(tick as f32, 50.0),
                    velocity: Vec2::new(n as f32, -3.0),
                    scale: [1.0; 2],
                    life: [1, 14, 9, 50, 30, 255][n],
                };
                particles.add(particle);
                if stepped.len() < ROOM {
                    stepped.push((particle, 0));
                } else {
                    refused += 1;
                }
            }
            let step = Vec2::new(0.0, -0.5);
            particles.advance(step);
            stepped.retain_mut(|(particle, age)| {
                particle.velocity *= DRAG;
                particle.position += particle.velocity + step;
                *age += 1;
                *age < particle.life
            });

            copy.copy_newest(&particles);
            let newest = &stepped[stepped.len().saturating_sub(10)..];
            for (particles, expected) in [(&particles, &stepped[..]), (&copy, newest)] {
                assert_eq!(
                    [particles.stats().live, particles.iter().count()],
                    [expected.len(); 2]
                );
                for ((found, age), &(expected, its_age)) in particles.iter().zip(expected) {
                    assert_eq!(age, its_age);
                    assert!(found.position.abs_diff_eq(expected.position, 0.01));
                    assert!(found.velocity.abs_diff_eq(expected.velocity, 0.001));
                }
            }
        }
        assert!(refused > 0);
        assert_eq!(
            (particles.stats().refused, particles.births.capacity()),
            (refused, ROOM)
        );
    }
}
