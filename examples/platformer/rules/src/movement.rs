//! The ways to move. Any actor may be given any of them, in Tiled alone.

use kumiki_app::prelude::*;

use crate::Progress;

/// The speed along a path, unless a designer sets another.
const USUAL_SPEED: f32 = 36.0;

/// Moves in the shape of a path, from wherever it was placed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Follow {
    pub path: Path,
    pub speed: Option<f32>,
    #[serde(default)]
    pub gone: f32,
}

/// Walks, and turns at a wall or an edge.
#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    pub speed: f32,
}

/// Leaps to and fro.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hopper {
    /// The ticks between leaps.
    pub every: u32,
    pub leap: Vec2,
}

/// Has one animation on the floor, and another in the air.
#[derive(Clone, Serialize, Deserialize)]
pub struct Poses {
    pub floor: Name,
    pub air: Name,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pushable {
    pub speed: f32,
}

/// Pushes to the left (-1) or the right (1).
pub struct Push(pub f32);

#[derive(Clone)]
pub struct GoHome;

#[derive(Clone, Serialize, Deserialize)]
struct Leap;

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Follow>("follow");
    app.component::<Walker>("walker").requires("body");
    app.component::<Hopper>("hopper").requires("body");
    app.component::<Poses>("poses").requires("look");
    app.component::<Pushable>("pushable").requires("body");
    app.register::<Leap>("leap");

    app.on(follow);
    app.on(walk);
    app.hook(start_hopping);
    app.on(leap);
    app.on(pose);
    app.on(budge);
    app.on(go_home);
}

fn follow(
    _: &mut Step,
    (follow, place): (&mut Follow, &mut Place),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    let path = &follow.path;
    let length = path.length().max(1.0);
    let step = follow.speed.unwrap_or(USUAL_SPEED) * TICK;
    follow.gone = (follow.gone + step).rem_euclid(2.0 * length);

    let along = if path.is_closed() {
        follow.gone
    } else {
        // It goes there and back, and slows at each end.
        let part = 1.0 - (follow.gone / length - 1.0).abs();
        length * part * part * (3.0 - 2.0 * part)
    };
    let from_start = Vec2::from(path.point_at(along)) - Vec2::from(path.point_at(0.0));
    place.at = place.home + from_start;
}

fn walk(
    _: &mut Step,
    (walker, body, look, place): (&Walker, &mut Body, &mut Look, &Place),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    let nose = place.at + vec2(look.facing() * body.size.x / 2.0, -2.0);
    let ground = game.tiles.ray(nose, [0.0, body.size.x + 3.0], &[]);
    if body.at_wall || (body.on_floor && ground.is_none()) {
        look.flipped = !look.flipped;
    }
    body.velocity.x = look.facing() * walker.speed;
}

fn start_hopping(_: &mut Added<Hopper>, hopper: &Hopper, cx: &mut Context, _: &mut Game<Progress>) {
    let schedule = Schedule::after(30).then_every(hopper.every);
    cx.schedule(cx.me(), schedule.owned_by::<Hopper>(), Leap)
        .expect("the actor lives, and has a hopper");
}

fn leap(
    _: &mut Leap,
    (hopper, body, look): (&Hopper, &mut Body, &mut Look),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    if body.on_floor {
        look.flipped = !look.flipped;
        body.velocity = hopper.leap * vec2(look.facing(), 1.0);
    }
}

fn pose(
    _: &mut AfterMove,
    (poses, body, look): (&Poses, &Body, &mut Look),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    look.play(if body.on_floor {
        &poses.floor
    } else {
        &poses.air
    });
}

fn budge(
    push: &mut Push,
    (pushable, body): (&Pushable, &mut Body),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    body.velocity.x = push.0 * pushable.speed;
}

fn go_home(
    _: &mut GoHome,
    (body, place): (&mut Body, &mut Place),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    if body.gravity != 0.0 {
        body.velocity = Vec2::ZERO;
        place.teleport(place.home);
    }
}
