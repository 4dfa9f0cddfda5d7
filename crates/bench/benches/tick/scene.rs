//! The rules that all the contenders play by.
//!
//! In a tick, actors move; each bullet hits the first actor on its path or flies on; actors that touch bruise each
//! other; and whatever died or was spent is replaced. Nothing depends on the order in which a game stores or visits its
//! objects, and every length is a whole number of quarter pixels, so the games can agree exactly.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

pub(crate) const ACTORS: u32 = 5000;
pub(crate) const BULLETS: u32 = 50_000;

/// The side of the square field, in pixels.
const SIDE: u32 = 4000;

pub(crate) const BULLET_RADIUS: f32 = 2.0;
/// The damage to each of two actors that touch.
pub(crate) const BRUISE: u32 = 1;

/// One game of the scene.
pub(crate) trait Game {
    const NAME: &str;

    fn new() -> Self;
    fn tick(&mut self);
    fn checksum(&mut self) -> Checksum;
}

/// An actor's number, which its replacement takes over. Of actors that a bullet reaches at once, it hits the lowest.
#[derive(Debug, Clone, Copy, Hash, Serialize, Deserialize)]
pub(crate) struct Seat(pub(crate) u32);

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Disc {
    pub(crate) center: [f32; 2],
    pub(crate) radius: f32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Velocity([f32; 2]);

#[derive(Debug, Clone, Copy, Hash, Serialize, Deserialize)]
pub(crate) struct Health(u32);

/// Half of the actors have it.
#[derive(Debug, Clone, Copy, Hash, Serialize, Deserialize)]
pub(crate) struct Armor(u32);

impl Disc {
    /// Moves it, and turns it back at the edges of the field.
    #[inline]
    pub(crate) fn advance(&mut self, velocity: &mut Velocity) {
        for (at, step) in self.center.iter_mut().zip(&mut velocity.0) {
            *at += *step;
            if !is_on_field(*at) {
                *step = -*step;
            }
        }
    }
}

impl Health {
    /// Says whether this was the blow that killed.
    #[inline]
    pub(crate) fn lose(&mut self, points: u32) -> bool {
        let fatal = (1..=points).contains(&self.0);
        self.0 = self.0.saturating_sub(points);
        fatal
    }
}

impl Armor {
    #[inline]
    pub(crate) fn soften(self, points: u32) -> u32 {
        points.saturating_sub(self.0).max(1)
    }
}

/// The actor that takes a seat in a tick.
pub(crate) fn recruit(seat: Seat, tick: u32) -> ((Seat, Disc, Velocity, Health), Option<Armor>) {
    let mut lots = Lots::new(seat.0, tick);
    let disc = Disc {
        center: lots.place(),
        radius: (6 + lots.below(9)) as f32,
    };
    let common = (
        seat,
        disc,
        Velocity(lots.velocity(1)),
        Health(20 + lots.below(40)),
    );
    (common, (lots.below(2) == 0).then_some(Armor(2)))
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Bullet {
    pub(crate) center: [f32; 2],
    pub(crate) velocity: [f32; 2],
    pub(crate) damage: u32,
    ticks_left: u32,
}

impl Bullet {
    /// The bullet that is fired `nth` in a tick.
    #[inline]
    pub(crate) fn fire(nth: u32, tick: u32) -> Self {
        let mut lots = Lots::new(ACTORS + nth, tick);
        Self {
            center: lots.place(),
            velocity: lots.velocity(6),
            damage: 1 + lots.below(5),
            ticks_left: 30 + lots.below(90),
        }
    }

    /// Moves it, and says whether it is still in play.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        self.center = [0, 1].map(|axis| self.center[axis] + self.velocity[axis]);
        self.ticks_left -= 1;
        self.ticks_left > 0 && self.center.into_iter().all(is_on_field)
    }
}

#[inline]
fn is_on_field(at: f32) -> bool {
    (0.0..=SIDE as f32).contains(&at)
}

/// Random numbers that depend only on who is spawned and when: SplitMix64.
struct Lots(u64);

impl Lots {
    fn new(who: u32, tick: u32) -> Self {
        Self(u64::from(who) << 32 | u64::from(tick))
    }

    fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * u64::from(end)) >> 32) as u32
    }

    fn place(&mut self) -> [f32; 2] {
        [(); 2].map(|()| self.below(4 * SIDE) as f32 / 4.0)
    }

    fn velocity(&mut self, limit: u32) -> [f32; 2] {
        [(); 2].map(|()| self.below(8 * limit + 1) as f32 / 4.0 - limit as f32)
    }
}

/// What has happened so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) ticks: u32,
    pub(crate) hits: usize,
    pub(crate) contacts: usize,
    pub(crate) deaths: usize,
}

/// The score, and a sum over every field of every object.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Checksum {
    pub(crate) score: Score,
    pub(crate) objects: u32,
    sum: u64,
}

impl Checksum {
    pub(crate) fn new(score: Score) -> Self {
        Self {
            score,
            objects: 0,
            sum: 0,
        }
    }

    pub(crate) fn add_actor(
        &mut self,
        (seat, disc, velocity, health, armor): (&Seat, &Disc, &Velocity, &Health, Option<&Armor>),
    ) {
        self.add(
            [disc.center, velocity.0],
            (seat, disc.radius.to_bits(), health, armor),
        );
    }

    pub(crate) fn add_bullet(&mut self, bullet: &Bullet) {
        self.add(
            [bullet.center, bullet.velocity],
            (bullet.damage, bullet.ticks_left),
        );
    }

    fn add(&mut self, vectors: [[f32; 2]; 2], rest: impl Hash) {
        let mut hasher = DefaultHasher::new();
        (vectors.map(|vector| vector.map(f32::to_bits)), rest).hash(&mut hasher);
        self.objects += 1;
        self.sum = self.sum.wrapping_add(hasher.finish());
    }
}
