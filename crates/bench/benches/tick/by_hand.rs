//! The scene in hecs, slotmap and parry, with no messages and no traits: a hit changes the actor's health on the spot.

use hecs::{Entity, World};
use slotmap::{DefaultKey, DenseSlotMap};

use crate::field::Field;
use crate::scene::{
    ACTORS, Armor, BRUISE, BULLETS, Bullet, Checksum, Disc, Game, Health, Score, Seat, Velocity,
    recruit,
};

pub(crate) struct ByHand {
    world: World,
    bullets: DenseSlotMap<DefaultKey, Bullet>,
    field: Field<Entity>,
    dead: Vec<(Entity, Seat)>,
    score: Score,
}

impl ByHand {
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
            self.bullets.insert(Bullet::fire(nth, self.score.ticks));
        }
    }
}

impl Game for ByHand {
    const NAME: &str = "by_hand";

    fn new() -> Self {
        let mut game = Self {
            world: World::new(),
            bullets: DenseSlotMap::with_capacity(BULLETS as usize),
            field: Field::new(Entity::DANGLING),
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
            self.field.place(*seat, actor, *disc);
        }
        self.field.refit();

        let mut targets = self
            .world
            .view_mut::<(&mut Health, Option<&Armor>, &Seat)>();
        let mut damage = |actor, points| {
            let (health, armor, seat) = targets
                .get_mut(actor)
                .expect("the dead stay until the end of the tick");
            if health.lose(armor.map_or(points, |armor| armor.soften(points))) {
                self.dead.push((actor, *seat));
            }
        };
        self.bullets.retain(|_, bullet| {
            let Some(actor) = self.field.first_hit(bullet) else {
                return bullet.advance();
            };
            self.score.hits += 1;
            damage(actor, bullet.damage);
            false
        });
        self.field.pairs(|pair| {
            self.score.contacts += 1;
            pair.into_iter().for_each(|actor| damage(actor, BRUISE));
        });
        drop(targets);

        while let Some((actor, seat)) = self.dead.pop() {
            self.score.deaths += 1;
            self.world.despawn(actor).expect("an actor dies once");
            self.field.vacate(seat);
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
            .values()
            .for_each(|bullet| checksum.add_bullet(bullet));
        checksum
    }
}
