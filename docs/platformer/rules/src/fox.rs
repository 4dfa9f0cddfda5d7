//! The player: running, jumping, touching things, and being hurt.

use glam::{Vec2, vec2};
use kumiki_actor::{Actor, Context, Others, Schedule, Wiring, With, Without};
use kumiki_tiles::Tile;
use serde::{Deserialize, Serialize};

use crate::components::{Body, Fallen, Fox};
use crate::movement::{Arrived, GRAVITY, GoHome, Step};
use crate::world::World;

/// How many ticks late, after an edge, or early, before landing, a jump may be pressed.
const GRACE: u8 = 6;

/// Goes to all that the fox overlaps, in every tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Touch {
    pub fox: Actor,
    pub from_above: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hurt;

/// Throws the fox up at this speed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bounce(pub f32);

#[derive(Clone, Serialize, Deserialize)]
pub struct Revive;

type Alive<'a> = (&'a mut Fox, &'a mut Body, Without<Fallen>);

fn steer(Step(buttons): &mut Step, (fox, body, _): Alive, _: &mut Context, world: &mut World) {
    let wanted = fox.run / 60.0 * f32::from(buttons.walk) / 100.0;
    let grip = if body.on_floor { 0.25 } else { 0.16 };
    body.velocity.x += (wanted - body.velocity.x).clamp(-grip, grip);
    if body.at_wall {
        body.velocity.x = body.velocity.x.clamp(-1.0, 1.0);
    }
    if buttons.walk != 0 {
        body.faces_left = buttons.walk < 0;
    }

    let pressed = buttons.jump && !std::mem::replace(&mut fox.held, true);
    fox.held = buttons.jump;
    fox.wish = if pressed { GRACE } else { fox.wish.saturating_sub(1) };
    fox.grace = if body.on_floor { GRACE } else { fox.grace.saturating_sub(1) };
    if fox.wish > 0 && fox.grace > 0 {
        (fox.wish, fox.grace, fox.jumping) = (0, 0, true);
        body.velocity.y = -fox.jump / 60.0;
        world.effect("jump", body.at, 0xfff6e3, 3);
    }
    // Letting go cuts a jump short, and holding on makes it hang at the top.
    fox.jumping &= body.velocity.y < 0.8 && (fox.grace == 0 || !body.on_floor);
    match (fox.jumping, buttons.jump) {
        (true, false) if body.velocity.y < 0.0 => body.velocity.y += 2.0 * GRAVITY,
        (true, true) if body.velocity.y > -0.8 => body.velocity.y -= GRAVITY / 2.0,
        _ => {}
    }
}

fn bounce(bounce: &mut Bounce, (fox, body, _): Alive, _: &mut Context, _: &mut World) {
    (fox.grace, fox.jumping) = (0, false);
    (body.velocity.y, body.on_floor) = (-bounce.0 / 60.0, false);
}

/// The camera looks ahead, and follows a jump lazily.
fn gaze(_: &mut Arrived, (fox, body): (&mut Fox, &Body), _: &mut Context, _: &mut World) {
    let left_behind = fox.gaze[1] - (body.at - body.was) * Vec2::Y;
    let way = vec2(24.0 * body.ahead(), -20.0) - left_behind;
    fox.gaze = [fox.gaze[1], left_behind + way * vec2(0.025, 0.08)];
}

type Feeler<'a> = (With<Fox>, &'a Body, Others<'a, Body>, Without<Fallen>);

fn feel(_: &mut Arrived, (_, body, others, _): Feeler, cx: &mut Context, world: &mut World) {
    let fox = cx.me();
    others.each(|other, it| {
        if other != fox && body.touches(it) {
            let from_above = body.was.y <= it.was.y - it.size.y + 4.0;
            cx.send(other, Touch { fox, from_above });
        }
    });

    let items = world.tiles.layer("items").expect("loading checks it");
    let find = |class, world: &World| {
        let is_it = |tile| world.tiles.tile_data(tile).is_some_and(|it| it.class == class);
        let mut inside = world.tiles.tiles_in(items, body.center(), body.size);
        inside.find(|&(_, tile)| is_it(tile))
    };
    if let Some((cell, _)) = find("coin", world)
        && world.tiles.set_tile(items, cell, Tile::EMPTY).is_ok()
    {
        world.progress.coins = world.progress.coins.saturating_add(1);
        world.effect("coin", world.tiles.cell_center(items, cell).into(), 0xffe66b, 7);
    }
    let fell_out = body.at.y > world.tiles.bounds().max[1] + 24.0;
    if fell_out || body.crushed || find("water", world).is_some() {
        cx.send(fox, Hurt);
    }
}

fn fall(_: &mut Hurt, (_, body, _): Alive, cx: &mut Context, world: &mut World) {
    world.progress.falls = world.progress.falls.saturating_add(1);
    world.effect("hurt", body.center(), 0xf78d3a, 20);
    cx.insert(cx.me(), Fallen);
    cx.schedule(cx.me(), Schedule::after(40).owned_by::<Fallen>(), Revive).ok();
}

fn revive(_: &mut Revive, _: With<Fallen>, cx: &mut Context, _: &mut World) {
    cx.remove::<Fallen>(cx.me());
    // Whatever has weight goes back too, so that no crate is lost for good.
    cx.broadcast(GoHome);
}

pub fn wire(wiring: &mut Wiring<World>) {
    wiring.register::<Touch>("touch");
    wiring.register::<Hurt>("hurt");
    wiring.register::<Bounce>("bounce");
    wiring.register::<Revive>("revive");
    wiring.on(steer);
    wiring.on(bounce);
    wiring.on(gaze);
    wiring.on(feel);
    wiring.on(fall);
    wiring.on(revive);
    wiring.pluggable::<Fox>(Fallen);
}
