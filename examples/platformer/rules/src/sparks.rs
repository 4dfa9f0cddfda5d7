//! Rings of sparks, and the glow round what burns.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::gates::Switch;

/// Older bursts give way to new ones.
const MOST_BURSTS: usize = 8;
/// The turn from one spark to the next, in radians, which spreads any number of them evenly.
const TURN: f32 = 2.4;

/// A sound, with sparks of one colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    sound: &'static str,
    color: u32,
    sparks: u8,
}

/// Glows, unless it is a switch that is still off.
#[derive(Clone, Serialize, Deserialize)]
struct Glows;

#[derive(Clone, Default)]
pub(crate) struct Sparks([Burst; MOST_BURSTS]);

#[derive(Clone, Copy, Default)]
struct Burst {
    effect: Effect,
    at: Vec2,
    age: u8,
}

impl Effect {
    pub(crate) const fn new(sound: &'static str, color: u32, sparks: u8) -> Self {
        Self {
            sound,
            color,
            sparks,
        }
    }
}

pub(crate) fn burst(game: &mut Game<Progress>, effect: Effect, at: Vec2) {
    game.play(effect.sound);
    let bursts = &mut game.state.sparks.0;
    bursts.rotate_right(1);
    bursts[0] = Burst { effect, at, age: 0 };
}

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Glows>("glows").requires("body");
    app.hook(clear);
    app.on(age);
    app.draw_room(draw_sparks);
    app.draw_room(draw_glows);
}

fn clear(_: &mut Added<Room>, _: &Room, _: &mut Context, game: &mut Game<Progress>) {
    game.state.sparks = Sparks::default();
}

fn age(_: &mut Step, _: &Room, _: &mut Context, game: &mut Game<Progress>) {
    for burst in &mut game.state.sparks.0 {
        burst.age = burst.age.saturating_add(1);
    }
}

fn draw_sparks(world: &World<Progress>, cx: &mut Draw) {
    cx.canvas.set_layer(layers::LIGHT);
    for Burst { effect, at, age } in world.game.state.sparks.0 {
        let time = f32::from(age);
        for index in 0..effect.sparks {
            let life_left = (10 + effect.sparks + index).saturating_sub(age);
            if life_left == 0 {
                continue;
            }
            // Each slows as it flies out, and drifts upwards.
            let speed = f32::from(effect.sparks + 4 * (index % 3)) / 14.0;
            let distance = speed * time / (1.0 + time / 22.0);
            let direction = Vec2::from_angle(TURN * f32::from(index));
            let spark = at + direction * distance - Vec2::Y * time * 0.08;

            let side = if life_left > 10 { 2.0 } else { 1.0 };
            let center = spark.round() + side / 2.0;
            cx.canvas
                .rect(center.into(), [side; 2], Color::hex(effect.color));
        }
    }
}

fn draw_glows(world: &World<Progress>, cx: &mut Draw) {
    cx.canvas.set_depth(None);
    world
        .actors
        .each::<(&Glows, &Body, &Place, Option<&Switch>)>(|(_, body, place, switch)| {
            if switch.is_none_or(|switch| switch.on)
                && let Some(mut glow) = cx.sprite("glow", body.center(place))
            {
                glow.size = [64.0; 2];
                cx.canvas.sprite(glow.tint(Color::hex(0x4fb4ee)).additive());
            }
        });
}
