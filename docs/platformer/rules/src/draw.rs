//! The room, the actors and the words over them, through any `Canvas`.

use glam::{Vec2, vec2};
use kumiki_actor::{With, Without};
use kumiki_frame::Frame;
use kumiki_services::{
    Align, Animation, Camera, Canvas, Color, FontId, ImageId, Sheet, Space, TextStyle,
};
use kumiki_tiles::Art;

use crate::components::{Body, Fallen, Fox, Look, Sign};
use crate::game::Game;

pub const SPRITES: Sheet = Sheet::new(ImageId(0), [32, 32], 8);
pub const FONT: FontId = FontId(0);
pub const INK: Color = Color::hex(0x241a30);
pub const GOLD: Color = Color::hex(0xffe66b);
pub const TEXT: TextStyle = TextStyle::new(10.0).font(FONT).line_spacing(1.2);
pub const CENTERED: TextStyle = TEXT.align(Align::Center);

const IDLE: Animation = Animation::timed(&[(0, 40), (1, 20), (2, 20), (1, 20), (0, 50), (3, 8)]);
const RUN: Animation = Animation::new(&[4, 5, 6, 7], 5);
const PUSH: Animation = Animation::new(&[10, 11], 12);
const LOOP: Animation = Animation::new(&[0, 1, 2, 3], 9);

/// `alpha` is how far to draw things from the last tick to this one.
pub fn camera(game: &Game, alpha: f32) -> Camera {
    let (fox, body) = game.fox();
    let (at, gaze) = (body.was.lerp(body.at, alpha), fox.gaze[0].lerp(fox.gaze[1], alpha));
    // Rounded as the fox is, or it would shiver as it runs.
    let center = vec2(at.x.round() + gaze.x.round(), at.y + gaze.y);
    Camera::new(center).within(game.world.tiles.bounds(), [320.0, 180.0]).snapped()
}

pub fn room(game: &Game, canvas: &mut dyn Canvas, art: &Art, alpha: f32) {
    let Game { actors, world, .. } = game;
    let (ticks, seconds) = (actors.tick(), actors.tick() as f32 / 60.0);
    let sprite = |cell, body: &Body| {
        let at = body.was.lerp(body.at, alpha) - Vec2::Y * 16.0;
        SPRITES.sprite(cell, at).flipped(body.faces_left, false)
    };
    canvas.set_space(Space::World(camera(game, alpha)));
    let among = world.tiles.layer("actors").expect("loading checks it");
    art.draw(canvas, &world.tiles, ..among, seconds);
    actors.each::<(&Body, &Look, Without<Fox>)>(|(body, look, _)| {
        let active = look.active || body.velocity.y != 0.0;
        let first = 8 * u32::from(look.row) + 4 * u32::from(active);
        if look.glows && active {
            let mut glow = SPRITES.sprite(152, body.center()).tint(Color::hex(0x4fb4ee));
            glow.size = [64.0; 2];
            canvas.sprite(glow.additive());
        }
        canvas.sprite(sprite(first + LOOP.frame(ticks), body));
    });
    actors.each::<(&Body, Option<&Fallen>, With<Fox>)>(|(body, fallen, _)| {
        let cell = match body {
            _ if fallen.is_some() => 12,
            Body { on_floor: false, .. } => 8 + u32::from(body.velocity.y > 0.0),
            Body { at_wall: true, .. } => PUSH.frame(ticks),
            _ if body.velocity.x != 0.0 => RUN.frame(ticks),
            _ => IDLE.frame(ticks),
        };
        canvas.sprite(sprite(cell, body));
    });
    art.draw(canvas, &world.tiles, among.., seconds);
    for spark in world.sparks.as_slice() {
        let side = if spark.life > 10 { 2.0 } else { 1.0 };
        canvas.rect((spark.at.round() + side / 2.0).into(), [side; 2], spark.color);
    }
    canvas.set_space(Space::Canvas);
    veil(canvas, world.progress.dark * world.progress.dark);
}

/// The count of coins, and the sign that the fox is at.
pub fn hud(game: &Game, canvas: &mut dyn Canvas, frame: &Frame) {
    canvas.sprite(SPRITES.sprite(158, [10.0, 10.0]));
    let coins = frame.format(format_args!("{}", game.world.progress.coins));
    label(canvas, coins, [18.0, 5.0], TEXT);
    let (_, fox) = game.fox();
    game.actors.each::<(&Sign, &Body)>(|(sign, body)| {
        if body.touches(&fox) && game.world.progress.won.is_none() {
            let height = |text| canvas.paragraph_size(text, 220.0, TEXT)[1];
            let (english, japanese) = (height(&sign.english) + 4.0, height(&sign.japanese));
            let inside = english + japanese + 12.0;
            let center = [160.0, 10.0 + inside / 2.0];
            canvas.rect(center, [236.0, inside + 2.0], Color::hex(0xdca46a));
            canvas.rect(center, [234.0, inside], INK);
            canvas.paragraph(&sign.english, [50.0, 16.0], 220.0, TEXT);
            canvas.paragraph(&sign.japanese, [50.0, 16.0 + english], 220.0, TEXT.color(GOLD));
        }
    });
}

/// Darkens all that has been drawn.
pub fn veil(canvas: &mut dyn Canvas, opacity: f32) {
    canvas.rect([160.0, 90.0], [320.0, 180.0], INK.faded(opacity));
}

/// A line of text with a dark edge, to be read against anything.
pub fn label(canvas: &mut dyn Canvas, text: &str, [x, y]: [f32; 2], style: TextStyle) {
    for [right, down] in [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0], [1.0, 1.0]] {
        canvas.text(text, [x + right, y + down], style.color(INK));
    }
    canvas.text(text, [x, y], style);
}
