//! Asks the Collision service what touches what, and turns the answers into messages.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_frame::Frame;
use kumiki_pool::Handle;
use kumiki_services::{Capped, Layers, Pair, Probe, ProbeHit, Shape};

use super::field::Field;
use crate::components::{Body, Position, Side};
use crate::media::Hue;
use crate::mediator::{Bullet, Effects};
use crate::messages::{Damage, Touch};

const PLAYER: Layers = Layers::bit(0);
const TARGETS: Layers = Layers::bit(1);
const JOSTLERS: Layers = Layers::bit(2);

/// Bullets are tested this many at a time, so that their probes stay in the cache.
const BATCH: usize = 4096;

#[derive(Debug)]
pub(super) struct Contacts {
    most_pairs: usize,
    /// The side of each body, by its actor's id. In a large scene this stays in the cache, and the
    /// actors themselves do not.
    sides: Box<[Side]>,
    pub(super) found: u64,
    pub(super) refused: u64,
}

impl Contacts {
    pub(super) fn new(most_actors: usize) -> Self {
        Self {
            most_pairs: most_actors,
            sides: vec![Side::Obstacle; most_actors].into(),
            found: 0,
            refused: 0,
        }
    }

    pub(super) fn frame_bytes(bullets: usize) -> usize {
        BATCH * (size_of::<Probe>() + size_of::<ProbeHit>()) + bullets * size_of::<Handle<Bullet>>()
    }

    pub(super) fn find(&mut self, field: &mut Field, frame: &Frame) {
        self.place_bodies(field);
        self.touch_bodies(field, frame);
        self.land_bullets(field, frame);
    }

    fn place_bodies(&mut self, field: &mut Field) {
        let collision = &mut field.mediator.collision;
        collision.clear();
        field
            .actors
            .each::<(Actor, &Position, &Body)>(|(actor, position, body)| {
                self.sides[actor.id() as usize] = body.side;
                let (layers, mask) = match body.side {
                    Side::Player => (PLAYER, Layers::NONE),
                    Side::Enemy | Side::Obstacle => (TARGETS, PLAYER),
                    Side::Pickup => (Layers::NONE, PLAYER),
                };
                let jostle = if body.jostles { JOSTLERS } else { Layers::NONE };
                let shape = Shape::circle(position.now, body.radius);
                let body = kumiki_services::Body::new(actor.to_bits().get(), shape);
                let placed = collision.insert(body.layers(layers | jostle).mask(mask | jostle));
                self.refused += u64::from(placed.is_err());
            });
    }

    fn touch_bodies(&mut self, field: &mut Field, frame: &Frame) {
        let mut pairs = frame.vec::<Pair>();
        pairs.reserve(self.most_pairs);
        // A pile has a great many.
        let room = pairs.capacity();
        let mut capped = Capped::new(&mut pairs, room);
        field.mediator.collision.pairs(&mut capped);
        self.refused += capped.refused();
        self.found += pairs.len() as u64;
        for pair in pairs.iter() {
            let normal = Vec2::from(pair.normal);
            self.touch(field, pair.a, pair.b, normal);
            self.touch(field, pair.b, pair.a, -normal);
        }
    }

    /// Tells the actor `to` that `from` touches it.
    fn touch(&self, field: &mut Field, from: u64, to: u64, normal: Vec2) {
        if let (Some(from), Some(to)) = (Actor::from_bits(from), Actor::from_bits(to))
            && let Some(&side) = self.sides.get(from.id() as usize)
        {
            field.actors.send_from(from, to, Touch { side, normal });
        }
    }

    fn land_bullets(&mut self, field: &mut Field, frame: &Frame) {
        let Field {
            actors, mediator, ..
        } = field;
        let bullets = mediator.bullets.as_slice();
        let (mut probes, mut hits) = (frame.vec(), frame.vec::<ProbeHit>());
        let mut spent = frame.vec();
        probes.reserve(bullets.len().min(BATCH));
        hits.reserve(bullets.len().min(BATCH));
        spent.reserve(bullets.len());

        for (number, batch) in bullets.chunks(BATCH).enumerate() {
            probes.clear();
            hits.clear();
            probes.extend(batch.iter().map(|bullet| {
                let mask = if bullet.shot.is_hostile() {
                    PLAYER
                } else {
                    TARGETS
                };
                let from = bullet.position - bullet.velocity;
                Probe::new(from, bullet.velocity, bullet.shot.radius(), mask)
            }));
            let probed = mediator.collision.probe(&probes, &mut hits);
            self.refused += u64::from(probed.is_err());
            for &ProbeHit { index, hit, .. } in hits.iter() {
                let points = batch[index].damage.into();
                if let Some(target) = Actor::from_bits(hit.id) {
                    actors.send(target, Damage { points });
                }
                let fireworks = &mut mediator.fireworks;
                fireworks.sparks(hit.position.into(), hit.normal.into(), Hue::Teal);
            }
            // In a loop of their own, these scattered reads wait for memory together.
            let handle = |hit: &ProbeHit| mediator.bullets.handle_at(number * BATCH + hit.index);
            spent.extend(hits.iter().filter_map(handle));
        }

        self.found += spent.len() as u64;
        for &bullet in spent.iter() {
            let released = mediator.bullets.release(bullet);
            debug_assert!(released.is_ok(), "a bullet hits at most once");
        }
    }
}
