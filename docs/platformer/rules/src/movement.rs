//! The ways to move. Any actor may be given any of them, in Tiled alone.

use glam::{Vec2, vec2};
use kumiki_actor::{Actor, Actors, Added, Context, Schedule, Wiring, Without};
use kumiki_frame::Frame;
use kumiki_tiles::{Mover, Solid, Surface};
use serde::{Deserialize, Serialize};

use crate::components::*;
use crate::world::{Buttons, World};

pub const GRAVITY: f32 = 0.22;

/// Sweeps over everyone at the start of a tick.
pub struct Step(pub Buttons);

/// Sweeps over everyone once all have moved.
pub struct Arrived;

#[derive(Clone, Serialize, Deserialize)]
pub struct Leap;

#[derive(Clone, Serialize, Deserialize)]
pub struct Push(f32);

#[derive(Clone, Serialize, Deserialize)]
pub struct GoHome;

fn follow(_: &mut Step, (follow, body): (&mut Follow, &mut Body), _: &mut Context, _: &mut World) {
    let (path, length) = (&follow.path, follow.path.length().max(1.0));
    follow.gone = (follow.gone + follow.speed.unwrap_or(36.0) / 60.0).rem_euclid(2.0 * length);
    // On an open path it goes there and back, and slows at each end.
    let part = 1.0 - (follow.gone / length - 1.0).abs();
    let eased = length * part * part * (3.0 - 2.0 * part);
    let along = if path.is_closed() { follow.gone } else { eased };
    body.at = body.home + Vec2::from(path.point_at(along)) - Vec2::from(path.point_at(0.0));
}

fn walk(_: &mut Step, (walker, body): (&Walker, &mut Body), _: &mut Context, world: &mut World) {
    let nose = body.at + vec2(body.ahead() * body.size.x / 2.0, -2.0);
    let at_edge = body.on_floor && world.tiles.ray(nose, [0.0, body.size.x + 3.0], &[]).is_none();
    body.faces_left ^= body.at_wall || at_edge;
    body.velocity.x = body.ahead() * walker.speed / 60.0;
}

fn start_hopping(_: &mut Added<Hopper>, hopper: &Hopper, cx: &mut Context, _: &mut World) {
    let schedule = Schedule::after(30).then_every(hopper.every);
    cx.schedule(cx.me(), schedule.owned_by::<Hopper>(), Leap).ok();
}

fn leap(_: &mut Leap, (hopper, body): (&Hopper, &mut Body), _: &mut Context, _: &mut World) {
    if body.on_floor {
        body.faces_left ^= true;
        body.velocity = hopper.leap * vec2(body.ahead(), 1.0) / 60.0;
    }
}

fn budge(push: &mut Push, (it, body): (&Pushable, &mut Body), _: &mut Context, _: &mut World) {
    body.velocity.x = push.0 * it.speed / 60.0;
}

fn go_home(_: &mut GoHome, (_, body): (&Weight, &mut Body), _: &mut Context, _: &mut World) {
    body.place(body.home);
}

pub fn wire(wiring: &mut Wiring<World>) {
    wiring.register::<Leap>("leap");
    wiring.register::<Push>("push");
    wiring.register::<GoHome>("go_home");
    wiring.on(follow);
    wiring.on(walk);
    wiring.hook(start_hopping);
    wiring.on(leap);
    wiring.on(budge);
    wiring.on(go_home);
}

/// Moves all that has weight: first the platforms, and then whatever may ride on them.
pub fn slide(actors: &mut Actors<World>, world: &mut World, down: bool, frame: &Frame) {
    let mut pushes = frame.vec();
    for platforms in [true, false] {
        let mut solids = frame.vec();
        actors.each::<(Actor, &Body, &Platform)>(|(actor, body, platform)| {
            let solid = Solid::new(actor.to_bits().get(), body.center(), body.size);
            let solid = solid.moved(body.at - body.was);
            solids.push(if platform.walls { solid } else { solid.one_way() });
        });
        type Kind<'a> = (Option<&'a Platform>, Option<&'a Fox>, Without<Fallen>);
        actors.each_mut::<(Actor, &mut Body, &Weight, Kind)>(|(me, body, weight, kind)| {
            let (is_platform, is_fox) = (kind.0.is_some(), kind.1.is_some());
            if is_platform != platforms {
                return;
            }
            let mut mover = Mover::new(body.center(), body.size).step(weight.step);
            (mover.id, mover.drop_through) = (Some(me.to_bits().get()), is_fox && down);
            body.velocity.y = (body.velocity.y + GRAVITY).min(5.0);
            let moved = world.tiles.slide(&mut mover, body.velocity, &solids);
            let wall = if body.faces_left { moved.left } else { moved.right };
            body.at = Vec2::from(mover.center) + body.size * vec2(0.0, 0.5);
            (body.on_floor, body.at_wall) = (moved.floor.is_some(), wall.is_some());
            if body.on_floor {
                if body.velocity.y > 3.0 && is_fox {
                    world.effect("land", body.at, 0xfff6e3, 5);
                }
                body.velocity *= vec2(1.0 - weight.grip, 0.0);
            } else if moved.ceiling.is_some() {
                body.velocity.y = body.velocity.y.max(0.0);
            }
            if let Some(Surface::Solid(id)) = wall.map(|touch| touch.surface)
                && is_fox
                && body.on_floor
            {
                pushes.extend(Actor::from_bits(id).map(|pushed| (pushed, Push(body.ahead()))));
            }
            body.crushed = moved.crushed;
        });
    }
    for (pushed, push) in pushes {
        actors.send(pushed, push);
    }
}
