//! The tick scene in hecs and a `Vec`, on our own grid, with no messages, pools or traits.
//!
//! Beside it, `kumiki` shows what those cost, apart from the choice of grid.

use hecs::{Entity, World};
use kumiki_collide::Grid;
use kumiki_services::{Body, Collision, Layers, Pair, Probe, ProbeHit, Shape};

use crate::scene::{
    ACTORS, Armor, BRUISE, BULLET_RADIUS, BULLETS, Bullet, Checksum, Disc, Game, Health, Score,
    Seat, Velocity, recruit,
};

pub(crate) struct SameGrid {
    world: World,
    bullets: Vec<Bullet>,
    grid: Grid,
    seated: Vec<(Entity, Disc)>,
    probes: Vec<Probe>,
    hits: Vec<ProbeHit>,
    pairs: Vec<Pair>,
    dead: Vec<(Entity, Seat)>,
    score: Score,
}

impl SameGrid {
    fn spawn(&mut self, seat: Seat) {
        match recruit(seat, self.score.ticks) {
            ((seat, disc, velocity, health), Some(armor)) => {
                self.world.spawn((seat, disc, velocity, health, armor))
            }
            (common, None) => self.world.spawn(common),
        };
    }

    fn fire(&mut self) {
        for nth in 0..BULLETS - self.bullets.len() as u32 {
            self.bullets.push(Bullet::fire(nth, self.score.ticks));
        }
    }
}

impl Game for SameGrid {
    const NAME: &str = "same_grid";

    fn new() -> Self {
        let mut game = Self {
            world: World::new(),
            bullets: Vec::with_capacity(BULLETS as usize),
            grid: Grid::with_capacity(ACTORS as usize),
            seated: vec![(Entity::DANGLING, Disc::default()); ACTORS as usize],
            probes: Vec::new(),
            hits: Vec::new(),
            pairs: Vec::new(),
            dead: Vec::new(),
            score: Score::default(),
        };
        (0..ACTORS).for_each(|seat| game.spawn(Seat(seat)));
        game.fire();
        game
    }

    fn tick(&mut self) {
        self.score.ticks += 1;
        for (actor, seat, disc, velocity) in self
            .world
            .query_mut::<(Entity, &Seat, &mut Disc, &mut Velocity)>()
        {
            disc.advance(velocity);
            self.seated[seat.0 as usize] = (actor, *disc);
        }
        self.grid.clear();
        for (actor, disc) in &self.seated {
            self.grid
                .insert(Body::new(
                    actor.to_bits().get(),
                    Shape::circle(disc.center, disc.radius),
                ))
                .expect("the scene is valid");
        }
        self.probes.clear();
        self.hits.clear();
        self.pairs.clear();
        self.probes.extend(
            self.bullets.iter().map(|bullet| {
                Probe::new(bullet.center, bullet.velocity, BULLET_RADIUS, Layers::ALL)
            }),
        );
        self.grid
            .probe(&self.probes, &mut self.hits)
            .expect("the scene is valid");
        self.grid.pairs(&mut self.pairs);

        let mut targets = self
            .world
            .view_mut::<(&mut Health, Option<&Armor>, &Seat)>();
        let mut damage = |id, points| {
            let actor = Entity::from_bits(id).expect("each body is an actor");
            let (health, armor, seat) = targets
                .get_mut(actor)
                .expect("the dead stay until the end of the tick");
            if health.lose(armor.map_or(points, |armor| armor.soften(points))) {
                self.dead.push((actor, *seat));
            }
        };
        self.score.hits += self.hits.len();
        for found in self.hits.iter().rev() {
            damage(found.hit.id, self.bullets.swap_remove(found.index).damage);
        }
        self.bullets.retain_mut(|bullet| bullet.advance());
        self.score.contacts += self.pairs.len();
        for id in self.pairs.iter().flat_map(|pair| [pair.a, pair.b]) {
            damage(id, BRUISE);
        }
        drop(targets);

        while let Some((actor, seat)) = self.dead.pop() {
            self.score.deaths += 1;
            self.world.despawn(actor).expect("an actor dies once");
            self.spawn(seat);
        }
        self.fire();
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = Checksum::new(self.score);
        for actor in self
            .world
            .query_mut::<(&Seat, &Disc, &Velocity, &Health, Option<&Armor>)>()
        {
            checksum.add_actor(actor);
        }
        self.bullets
            .iter()
            .for_each(|bullet| checksum.add_bullet(bullet));
        checksum
    }
}
