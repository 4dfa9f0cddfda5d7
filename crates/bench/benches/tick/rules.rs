//! The scene in Kumiki, for any mediator: actors and messages, pooled bullets, frame memory, and the
//! `Collision` trait.

use kumiki_actor::{Actor, Actors, Context, Died, Stage, Wiring};
use kumiki_frame::Frame;
use kumiki_pool::Pool;
use kumiki_services::{Body, HasCollision, Layers, Pair, Probe, ProbeHit, Shape};
use serde::{Deserialize, Serialize};

use crate::scene::{
    ACTORS, Armor, BRUISE, BULLET_RADIUS, BULLETS, Bullet, Checksum, Disc, Health, Score, Seat,
    Velocity, recruit,
};

const SOFTEN: Stage = Stage::new("soften");
const APPLY: Stage = Stage::new("apply");

struct Damage(u32);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    bullets: Pool<Bullet>,
    score: Score,
}

pub(crate) trait HasState: HasCollision + 'static {
    fn state(&mut self) -> &mut State;
}

/// The actors move when the message `Move` is swept.
pub(crate) fn register<Move: Send + 'static, G: HasState>(wiring: &mut Wiring<G>) {
    wiring.stages([SOFTEN, APPLY]);
    wiring.on(advance::<Move, G>);
    wiring.on(soften).stage(SOFTEN);
    wiring.on(take_damage).stage(APPLY);
    wiring.hook(respawn);
}

fn advance<Move, G>(
    _: &mut Move,
    (disc, velocity): (&mut Disc, &mut Velocity),
    _: &mut Context,
    _: &mut G,
) {
    disc.advance(velocity);
}

fn soften<G>(damage: &mut Damage, armor: &Armor, _: &mut Context, _: &mut G) {
    damage.0 = armor.soften(damage.0);
}

fn take_damage<G>(damage: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut G) {
    if health.lose(damage.0) {
        cx.despawn(cx.me());
    }
}

fn respawn(_: &mut Died, seat: &Seat, cx: &mut Context, game: &mut impl HasState) {
    let score = &mut game.state().score;
    score.deaths += 1;
    match recruit(*seat, score.ticks) {
        ((seat, disc, velocity, health), Some(armor)) => {
            cx.spawn((seat, disc, velocity, health, armor))
        }
        (common, None) => cx.spawn(common),
    };
}

pub(crate) fn begin<G: HasState>(actors: &mut Actors<G>, game: &mut G) {
    for seat in 0..ACTORS {
        match recruit(Seat(seat), 0) {
            ((seat, disc, velocity, health), Some(armor)) => {
                actors.spawn((seat, disc, velocity, health, armor), game)
            }
            (common, None) => actors.spawn(common, game),
        };
    }
    game.state().bullets = Pool::fixed(BULLETS as usize);
    fire(game.state());
}

/// All of a tick between the actors' move and the delivery of damage.
pub(crate) fn play<G: HasState>(actors: &mut Actors<G>, game: &mut G, frame: &mut Frame) {
    game.state().score.ticks += 1;
    place_bodies(actors, game, frame);
    fly_bullets(actors, game, frame);
    bruise(actors, game, frame);
    fire(game.state());
    frame.reset();
}

fn place_bodies<G: HasState>(actors: &Actors<G>, game: &mut G, frame: &Frame) {
    // The grid breaks ties by order of insertion, and the scene by seat.
    let seated = frame.collect((0..ACTORS).map(|_| (Actor::DANGLING, Disc::default())));
    actors.each::<(Actor, &Seat, &Disc)>(|(actor, seat, disc)| {
        seated[seat.0 as usize] = (actor, *disc)
    });
    let collision = game.collision();
    collision.clear();
    for (actor, disc) in seated {
        let shape = Shape::circle(disc.center, disc.radius);
        let body = Body::new(actor.to_bits().get(), shape);
        collision.insert(body).expect("the scene is valid");
    }
}

fn fly_bullets<G: HasState>(actors: &mut Actors<G>, game: &mut G, frame: &Frame) {
    let path =
        |bullet: &Bullet| Probe::new(bullet.center, bullet.velocity, BULLET_RADIUS, Layers::ALL);
    let probes = frame.collect(game.state().bullets.as_slice().iter().map(path));
    let mut hits = frame.vec::<ProbeHit>();
    let probed = game.collision().probe(probes, &mut hits);
    probed.expect("the scene is valid");
    let State { bullets, score } = game.state();
    score.hits += hits.len();

    // From the back, because a release moves the last bullet.
    for found in hits.iter().rev() {
        let bullet = bullets.handle_at(found.index);
        let bullet = bullet.expect("each probe is a bullet");
        actors.send(actor(found.hit.id), Damage(bullets[bullet].damage));
        bullets.release(bullet).expect("a bullet hits once");
    }
    bullets.retain(|_, bullet| bullet.advance());
}

fn bruise<G: HasState>(actors: &mut Actors<G>, game: &mut G, frame: &Frame) {
    let mut pairs = frame.vec::<Pair>();
    game.collision().pairs(&mut pairs);
    game.state().score.contacts += pairs.len();
    for id in pairs.iter().flat_map(|pair| [pair.a, pair.b]) {
        actors.send(actor(id), Damage(BRUISE));
    }
}

fn fire(State { bullets, score }: &mut State) {
    for nth in 0..BULLETS - bullets.len() as u32 {
        let bullet = Bullet::fire(nth, score.ticks);
        bullets.insert(bullet).expect("there is room");
    }
}

fn actor(id: u64) -> Actor {
    Actor::from_bits(id).expect("each body is an actor")
}

pub(crate) fn checksum<G: 'static>(actors: &Actors<G>, state: &State) -> Checksum {
    let mut checksum = Checksum::new(state.score);
    actors.each::<(&Seat, &Disc, &Velocity, &Health, Option<&Armor>)>(|actor| {
        checksum.add_actor(actor)
    });
    for bullet in state.bullets.as_slice() {
        checksum.add_bullet(bullet);
    }
    checksum
}
