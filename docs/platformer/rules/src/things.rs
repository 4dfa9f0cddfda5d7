//! How things answer the fox's touch, and each other.

use glam::vec2;
use kumiki_actor::{Context, OthersMut, Wiring, With};
use serde::{Deserialize, Serialize};

use crate::components::*;
use crate::fox::{Bounce, Hurt, Touch};
use crate::movement::{Arrived, Step};
use crate::world::World;

#[derive(Clone, Serialize, Deserialize)]
pub struct Open;

fn squash(touch: &mut Touch, (_, body): (&Squashable, &Body), cx: &mut Context, world: &mut World) {
    if touch.from_above {
        world.effect("squash", body.center(), 0xb583ee, 12);
        cx.send(touch.fox, Bounce(240.0));
        cx.despawn(cx.me());
        cx.consume();
    }
}

fn hurt(touch: &mut Touch, _: With<Hurts>, cx: &mut Context, _: &mut World) {
    cx.send(touch.fox, Hurt);
}

fn spring(touch: &mut Touch, (it, body): (&Spring, &Body), cx: &mut Context, world: &mut World) {
    if touch.from_above {
        world.effect("bounce", body.center(), 0xffa9b4, 9);
        cx.send(touch.fox, Bounce(it.speed));
    }
}

type Flag<'a> = (With<Checkpoint>, &'a mut Look, &'a Body, OthersMut<'a, Body>);

fn raise(touch: &mut Touch, (_, look, body, mut others): Flag, _: &mut Context, world: &mut World) {
    if let Some(fox) = others.get_mut(touch.fox) {
        fox.home = body.at;
    }
    if !std::mem::replace(&mut look.active, true) {
        world.effect("chime", body.at - vec2(0.0, 20.0), 0xfff6e3, 10);
    }
}

fn pick_up(touch: &mut Touch, (_, body): (&Flame, &Body), cx: &mut Context, world: &mut World) {
    if cx.parent(cx.me()).is_none() && cx.attach(cx.me(), touch.fox).is_ok() {
        world.effect("chime", body.center(), 0xa8f4ff, 14);
    }
}

type Carried<'a> = (With<Flame>, &'a mut Body, OthersMut<'a, Body>);

fn trail(_: &mut Arrived, (_, body, others): Carried, cx: &mut Context, _: &mut World) {
    if let Some(fox) = cx.parent(cx.me()).and_then(|parent| others.get(parent)) {
        body.at += (fox.at - vec2(10.0 * fox.ahead(), 13.0) - body.at) * 0.15;
    }
}

type Switched<'a> = (&'a Switch, &'a mut Look, &'a Body);

fn switch(touch: &mut Touch, (switch, look, body): Switched, cx: &mut Context, world: &mut World) {
    let flame = cx.children(touch.fox).next().filter(|_| switch.needs_flame);
    if !look.active && switch.needs_flame == flame.is_some() {
        look.active = true;
        flame.inspect(|&flame| cx.despawn(flame));
        cx.send(switch.opens.get().unwrap_or(cx.me()), Open);
        world.effect("open", body.center(), 0xa8f4ff, 14);
    }
}

fn open(_: &mut Open, (_, look): (&Gate, &mut Look), _: &mut Context, _: &mut World) {
    look.active = true;
}

fn rise(_: &mut Step, (_, look, body): (&Gate, &Look, &mut Body), _: &mut Context, _: &mut World) {
    if look.active {
        body.at.y = (body.at.y - 0.75).max(body.home.y - body.size.y + 4.0);
    }
}

fn win(_: &mut Open, (_, body): (&Goal, &Body), cx: &mut Context, world: &mut World) {
    world.progress.won = Some(cx.tick());
    world.effect("win", body.center(), 0xffe66b, 48);
}

fn leave(_: &mut Touch, (door, body): (&Door, &Body), _: &mut Context, world: &mut World) {
    if world.progress.next_room.replace(door.to.clone()).is_none() {
        world.effect("leave", body.center(), 0xb583ee, 16);
    }
}

pub fn wire(wiring: &mut Wiring<World>) {
    wiring.register::<Open>("open");
    wiring.on(squash);
    wiring.on(hurt);
    wiring.order(["things::squash", "things::hurt"]);
    wiring.on(spring);
    wiring.on(raise);
    wiring.on(pick_up);
    wiring.on(trail);
    wiring.on(switch);
    wiring.on(open);
    wiring.on(rise);
    wiring.on(win);
    wiring.on(leave);
}
