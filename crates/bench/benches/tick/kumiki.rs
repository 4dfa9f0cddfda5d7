//! The scene in Kumiki: actors and messages, pooled bullets, frame memory, and the grid behind the `Collision` trait.

use kumiki_actor::{Actor, Actors, Context, Died, Limits, Stage, Wiring};
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_pool::Pool;
use kumiki_services::{Body, Collision, HasCollision, Layers, Pair, Probe, ProbeHit, Shape};

use crate::scene::{
    ACTORS, Armor, BRUISE, BULLET_RADIUS, BULLETS, Bullet, Checksum, Disc, Game, Health, Score,
    Seat, Velocity, recruit,
};

const SOFTEN: Stage = Stage::new("soften");
const APPLY: Stage = Stage::new("apply");

struct Move;
struct Damage(u32);

struct Mediator {
    grid: Grid,
    score: Score,
}

impl HasCollision for Mediator {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.grid
    }
}

fn advance(
    _: &mut Move,
    (disc, velocity): (&mut Disc, &mut Velocity),
    _: &mut Context,
    _: &mut Mediator,
) {
    disc.advance(velocity);
}

fn soften(damage: &mut Damage, armor: &Armor, _: &mut Context, _: &mut Mediator) {
    damage.0 = armor.soften(damage.0);
}

fn take_damage(damage: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut Mediator) {
    if health.lose(damage.0) {
        cx.despawn(cx.me());
    }
}

fn respawn(_: &mut Died, seat: &Seat, cx: &mut Context, game: &mut Mediator) {
    game.score.deaths += 1;
    match recruit(*seat, game.score.ticks) {
        ((seat, disc, velocity, health), Some(armor)) => {
            cx.spawn((seat, disc, velocity, health, armor))
        }
        (common, None) => cx.spawn(common),
    };
}

pub(crate) struct Kumiki {
    actors: Actors<Mediator>,
    bullets: Pool<Bullet>,
    frame: Frame,
    game: Mediator,
}

impl Kumiki {
    fn place_bodies(&mut self) {
        // The grid breaks ties by order of insertion, and the scene by seat.
        let seated = self
            .frame
            .collect((0..ACTORS).map(|_| (Actor::DANGLING, Disc::default())));
        self.actors
            .each::<(Actor, &Seat, &Disc)>(|(actor, seat, disc)| {
                seated[seat.0 as usize] = (actor, *disc)
            });
        let collision = self.game.collision();
        collision.clear();
        for (actor, disc) in seated {
            let body = Body::new(
                actor.to_bits().get(),
                Shape::circle(disc.center, disc.radius),
            );
            collision.insert(body).expect("the scene is valid");
        }
    }

    fn fly_bullets(&mut self) {
        let path = |bullet: &Bullet| {
            Probe::new(bullet.center, bullet.velocity, BULLET_RADIUS, Layers::ALL)
        };
        let probes = self.frame.collect(self.bullets.as_slice().iter().map(path));
        let mut hits = self.frame.vec::<ProbeHit>();
        self.game
            .collision()
            .probe(probes, &mut hits)
            .expect("the scene is valid");
        self.game.score.hits += hits.len();

        // From the back, because a release moves the last bullet.
        for found in hits.iter().rev() {
            let bullet = self
                .bullets
                .handle_at(found.index)
                .expect("each probe is a bullet");
            self.actors
                .send(actor(found.hit.id), Damage(self.bullets[bullet].damage));
            self.bullets.release(bullet).expect("a bullet hits once");
        }
        self.bullets.retain(|_, bullet| bullet.advance());
    }

    fn bruise(&mut self) {
        let mut pairs = self.frame.vec::<Pair>();
        self.game.collision().pairs(&mut pairs);
        self.game.score.contacts += pairs.len();
        for id in pairs.iter().flat_map(|pair| [pair.a, pair.b]) {
            self.actors.send(actor(id), Damage(BRUISE));
        }
    }

    fn fire(&mut self) {
        for nth in 0..BULLETS - self.bullets.len() as u32 {
            self.bullets
                .insert(Bullet::fire(nth, self.game.score.ticks))
                .expect("there is room");
        }
    }
}

fn actor(id: u64) -> Actor {
    Actor::from_bits(id).expect("each body is an actor")
}

impl Game for Kumiki {
    const NAME: &str = "kumiki";

    fn new() -> Self {
        let mut wiring = Wiring::new();
        wiring.stages([SOFTEN, APPLY]);
        wiring.on(advance);
        wiring.on(soften).stage(SOFTEN);
        wiring.on(take_damage).stage(APPLY);
        wiring.hook(respawn);

        // A replacement is asked for while the actor that it replaces is still dying.
        let mut actors = wiring
            .build(Limits::new(ACTORS as usize + 1))
            .expect("the wiring is sound");
        let mut game = Mediator {
            grid: Grid::with_capacity(ACTORS as usize),
            score: Score::default(),
        };
        for seat in 0..ACTORS {
            match recruit(Seat(seat), 0) {
                ((seat, disc, velocity, health), Some(armor)) => {
                    actors.spawn((seat, disc, velocity, health, armor), &mut game)
                }
                (common, None) => actors.spawn(common, &mut game),
            };
        }
        let mut kumiki = Self {
            actors,
            bullets: Pool::fixed(BULLETS as usize),
            frame: Frame::new(),
            game,
        };
        kumiki.fire();
        kumiki
    }

    fn tick(&mut self) {
        self.game.score.ticks += 1;
        self.actors.sweep(Move, &mut self.game);
        self.place_bodies();
        self.fly_bullets();
        self.bruise();
        self.actors
            .deliver(&mut self.game)
            .expect("damage sends no more");
        self.fire();
        self.frame.reset();
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = Checksum::new(self.game.score);
        self.actors
            .each::<(&Seat, &Disc, &Velocity, &Health, Option<&Armor>)>(|actor| {
                checksum.add_actor(actor)
            });
        self.bullets
            .as_slice()
            .iter()
            .for_each(|bullet| checksum.add_bullet(bullet));
        checksum
    }
}
