//! Moves the bodies.

use glam::Vec2;
use kumiki_actor::{Actor, Actors};
use kumiki_frame::Frame;
use kumiki_tiles::{Moved, Mover, Solid, Solids, Surface, TileMap};

use super::TICK;
use super::body::{Body, Solidity};
use super::messages::Bump;
use super::place::Place;

/// Moves the ghosts, then the solid bodies, and then the rest, which may ride on either.
pub(crate) fn move_bodies<G: 'static>(
    actors: &mut Actors<G>,
    tiles: &TileMap,
    solids: &mut Solids,
    frame: &Frame,
) {
    actors.trace_sweep::<Body>("move_bodies");
    actors.each_mut::<(&mut Place, &mut Body)>(|(place, body)| {
        if !body.disabled {
            accelerate(body);
            if body.ghost {
                place.at += body.velocity * TICK;
            }
        }
    });

    let mut bumps = frame.vec();
    for solid_ones in [true, false] {
        list_solids(actors, solids);
        actors.each_mut::<(Actor, &mut Place, &mut Body)>(|(me, place, body)| {
            let slides = body.has_moved && !body.ghost && !body.disabled;
            if slides && (body.solid != Solidity::No) == solid_ones {
                let moved = slide(me, place, body, tiles, solids);
                respond(body, &moved, |bump| bumps.push((me, bump)));
            }
        });
    }

    for (me, bump) in bumps {
        actors.send(me, bump);
        if let Some(other) = bump.other {
            let seen_by_other = Bump {
                other: Some(me),
                normal: -bump.normal,
                ..bump
            };
            actors.send_from(me, other, seen_by_other);
        }
    }
}

fn accelerate(body: &mut Body) {
    if body.velocity.y < body.max_fall {
        body.velocity.y = (body.velocity.y + body.gravity * TICK).min(body.max_fall);
    }
    body.has_moved |= body.velocity != Vec2::ZERO;
}

fn list_solids<G: 'static>(actors: &Actors<G>, solids: &mut Solids) {
    solids.clear();
    actors.each::<(Actor, &Place, &Body)>(|(actor, place, body)| {
        if body.disabled || body.solid == Solidity::No {
            return;
        }
        let mut solid = Solid::new(actor.to_bits().get(), body.center(place), body.size);
        solid.one_way = body.solid == Solidity::Top;
        solids.push(solid.moved(place.at - place.was));
    });
}

fn slide(me: Actor, place: &mut Place, body: &Body, tiles: &TileMap, solids: &Solids) -> Moved {
    let mut mover = Mover::new(body.center(place), body.size)
        .step(body.step)
        .id(me.to_bits().get());
    mover.top_down = body.gravity == 0.0;
    mover.drop_through = body.drop_through;
    let moved = tiles.slide(&mut mover, body.velocity * TICK, solids);
    place.at = Vec2::from(mover.center) + body.anchor.offset(body.size);
    moved
}

/// Takes from the body's velocity what it lost to the surfaces that it met.
fn respond(body: &mut Body, moved: &Moved, mut bump: impl FnMut(Bump)) {
    let falls = body.gravity != 0.0;
    let was_standing = falls && body.on_floor;
    let sides = [
        (moved.floor, Vec2::NEG_Y),
        (moved.ceiling, Vec2::Y),
        (moved.left, Vec2::X),
        (moved.right, Vec2::NEG_X),
    ];
    for (touch, side) in sides {
        let Some(touch) = touch else { continue };
        let normal = Vec2::from(touch.normal);
        // What walks on a slope keeps its whole speed along x.
        let against = if falls && body.bounce == 0.0 {
            side
        } else {
            normal
        };
        let speed = -body.velocity.dot(against);
        if speed <= 0.0 {
            continue;
        }
        body.velocity += against * speed * (1.0 + body.bounce);
        if !(was_standing && side == Vec2::NEG_Y) {
            let other = match touch.surface {
                Surface::Solid(id) => Actor::from_bits(id),
                _ => None,
            };
            bump(Bump {
                other,
                normal,
                speed,
            });
        }
    }

    body.on_floor = falls && moved.floor.is_some();
    body.at_wall = moved.left.or(moved.right).is_some();
    body.crushed = moved.crushed;
    if !falls {
        body.velocity *= 1.0 - body.friction;
    } else if body.on_floor {
        body.velocity.x *= 1.0 - body.friction;
    }
}
