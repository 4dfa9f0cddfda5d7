//! The player: running, jumping, touching things, and being hurt.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::movement::{GoHome, Push};

/// How many ticks late, after an edge, or early, before landing, a jump may be pressed.
const GRACE: u8 = 6;
/// The speed that the fox can gain or lose in one tick, on the floor and in the air.
const GRIP: f32 = 15.0;
const AIR_GRIP: f32 = 9.6;
/// Within this speed of the top of a jump, holding the button makes the fox hang.
const HANG: f32 = 48.0;
/// The most speed that the fox keeps against a wall, so that it stays with a crate that gives way.
const LEAN: f32 = 60.0;
const HARD_LANDING: f32 = 180.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fox {
    pub run: f32,
    pub jump: f32,
    /// The ticks left in which to jump, after leaving the floor.
    pub grace: u8,
    /// The ticks left in which to land, after pressing jump.
    pub wish: u8,
    /// Whether it is in a jump that letting go cuts short.
    pub jumping: bool,
}

/// The fox has this from being hurt until it is back at its checkpoint.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fallen;

/// Goes to all that the fox overlaps, in every tick.
pub struct Meet {
    pub fox: Actor,
    pub from_above: bool,
}

pub struct Hurt;

/// Throws the fox up at this speed.
pub struct Bounce(pub f32);

#[derive(Clone, Serialize, Deserialize)]
struct Revive;

pub(crate) fn register(app: &mut App<Progress>) {
    app.settings.axis("run");
    app.settings
        .action("jump")
        .keys(0, &[Key::Space, Key::Z, Key::Up, Key::W, Key::PadSouth]);
    app.settings
        .action("drop")
        .keys(0, &[Key::Down, Key::S, Key::PadDown]);

    app.component::<Fox>("fox")
        .requires("body")
        .requires("look");
    app.catalog
        .not_for_designers::<Fox>(&["grace", "wish", "jumping"]);
    app.register::<Fallen>("fallen");
    app.pluggable::<Fox>(Fallen);
    app.register::<Revive>("revive");
    app.check_room(check_room);

    app.on(run);
    app.on(jump);
    app.on(bump);
    app.on(bounce);
    app.on(meet);
    app.on(feel_tiles);
    app.on(animate);
    app.on(look_ahead);
    app.on(darken);
    app.on(fall);
    app.on(revive);
}

fn check_room(level: &Level, tiles: &TileMap, problems: &mut Problems) {
    let foxes = level.spawns.iter().filter_map(|spawn| spawn.get::<Fox>());
    if foxes.count() != 1 {
        problems.push(level.problem("a room needs exactly one fox"));
    }
    if tiles.layer("items").is_none() {
        problems.push(level.problem("a room needs a layer named `items`"));
    }
}

fn run(
    _: &mut Step,
    (fox, body, look, _): (&Fox, &mut Body, &mut Look, Without<Fallen>),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    let run = game.player(0).axis("run");
    let grip = if body.on_floor { GRIP } else { AIR_GRIP };
    body.velocity.x += (run * fox.run - body.velocity.x).clamp(-grip, grip);
    body.drop_through = game.player(0).held("drop");
    look.face(run);
}

fn jump(
    _: &mut Step,
    (fox, body, place, _): (&mut Fox, &mut Body, &Place, Without<Fallen>),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    fox.wish = fox.wish.saturating_sub(1);
    if game.player(0).pressed("jump") {
        fox.wish = GRACE;
    }
    fox.grace = fox.grace.saturating_sub(1);
    if body.on_floor {
        fox.grace = GRACE;
        fox.jumping = false;
    }
    if fox.wish > 0 && fox.grace > 0 {
        fox.wish = 0;
        fox.grace = 0;
        fox.jumping = true;
        body.velocity.y = -fox.jump;
        game.effect("jump", place.at);
    }

    // Letting go cuts a jump short, and holding on makes it hang at the top.
    fox.jumping &= body.velocity.y < HANG;
    let held = game.player(0).held("jump");
    let pull = body.gravity * TICK;
    if fox.jumping && !held && body.velocity.y < 0.0 {
        body.velocity.y += 2.0 * pull;
    } else if fox.jumping && held && body.velocity.y > -HANG {
        body.velocity.y -= pull / 2.0;
    }
}

fn bump(
    bump: &mut Bump,
    (_, body, place): (&Fox, &mut Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    if bump.normal.y < -0.5 && bump.speed > HARD_LANDING {
        game.effect("land", place.at);
    }
    if body.at_wall && bump.normal.y == 0.0 {
        let ahead = -bump.normal.x;
        body.velocity.x = ahead * bump.speed.min(LEAN);
        if let Some(wall) = bump.other.filter(|_| body.on_floor) {
            cx.send(wall, Push(ahead));
        }
    }
}

fn bounce(
    bounce: &mut Bounce,
    (fox, body): (&mut Fox, &mut Body),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    fox.grace = 0;
    fox.jumping = false;
    body.velocity.y = -bounce.0;
    body.on_floor = false;
}

fn meet(
    touch: &mut Touch,
    (_, place, places, bodies): (&Fox, &Place, Others<Place>, Others<Body>),
    cx: &mut Context,
    _: &mut Game<Progress>,
) {
    let Some((its_place, its_body)) = places.get(touch.other).zip(bodies.get(touch.other)) else {
        return;
    };
    let its_top = its_place.was.y - its_body.size.y;
    let meet = Meet {
        fox: cx.me(),
        from_above: place.was.y <= its_top + 4.0,
    };
    cx.send(touch.other, meet);
}

/// Coins and water are tiles, and not actors.
fn feel_tiles(
    _: &mut AfterMove,
    (_, body, place, _): (&Fox, &Body, &Place, Without<Fallen>),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    let items = game.tiles.layer("items").expect("`check_room` asks for it");
    let find = |tiles: &TileMap, class: &str| {
        let is_it = |tile| tiles.tile_data(tile).is_some_and(|it| it.class == class);
        let mut inside = tiles.tiles_in(items, body.center(place), body.size);
        inside.find(|&(_, tile)| is_it(tile)).map(|(cell, _)| cell)
    };

    if let Some(cell) = find(&game.tiles, "coin")
        && game.tiles.set_tile(items, cell, Tile::EMPTY).is_ok()
    {
        game.state.coins = game.state.coins.saturating_add(1);
        game.effect("coin", game.tiles.cell_center(items, cell).into());
    }

    let fell_out = place.at.y > game.tiles.bounds().max[1] + 24.0;
    if fell_out || body.crushed || find(&game.tiles, "water").is_some() {
        cx.send(cx.me(), Hurt);
    }
}

fn animate(
    _: &mut AfterMove,
    (_, body, look, _): (&Fox, &Body, &mut Look, Without<Fallen>),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    look.play(match body {
        _ if !body.on_floor && body.velocity.y > 0.0 => "fox_fall",
        _ if !body.on_floor => "fox_jump",
        _ if body.at_wall => "fox_push",
        _ if body.velocity.x != 0.0 => "fox_run",
        _ => "fox_idle",
    });
}

/// The camera looks where the fox is going, and follows a jump lazily.
fn look_ahead(
    _: &mut AfterMove,
    (camera, place, look): (&mut CameraTarget, &Place, &Look),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    camera.offset.y -= place.at.y - place.was.y;
    let wanted = vec2(24.0 * look.facing(), -20.0);
    camera.offset += (wanted - camera.offset) * vec2(0.025, 0.08);
}

fn darken(
    _: &mut AfterMove,
    (_, fallen): (&Fox, Option<&Fallen>),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    let change = if fallen.is_some() { 0.03 } else { -0.06 };
    game.state.dark = (game.state.dark + change).clamp(0.0, 1.0);
}

fn fall(
    _: &mut Hurt,
    (body, look, place, _): (&mut Body, &mut Look, &Place, Without<Fallen>),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    game.state.falls = game.state.falls.saturating_add(1);
    game.effect("hurt", body.center(place));
    body.disabled = true;
    look.play("fox_hurt");
    cx.insert(cx.me(), Fallen);
    cx.send_after(cx.me(), 40, Revive);
}

fn revive(_: &mut Revive, body: &mut Body, cx: &mut Context, _: &mut Game<Progress>) {
    body.disabled = false;
    cx.remove::<Fallen>(cx.me());
    // Whatever falls goes back too, so that no crate is lost for good.
    cx.broadcast(GoHome);
}
