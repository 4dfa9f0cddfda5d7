//! Ways to move that suit anything: an enemy, a rock or a gift.

use glam::Vec2;
use kumiki_actor::{Added, Context, With};
use kumiki_services::Shape;
use serde::{Deserialize, Serialize};

use crate::components::{FollowPath, Position};
use crate::mediator::HasScene;
use crate::messages::{APPLY, Linger, Move, PREPARE, Push, REACT, Touch};
use crate::setup::Setup;
use crate::units::{FASTEST, LONGEST, covered, per_tick, ticks, wave};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Drift {
    x: f32,
    y: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Sway {
    width: f32,
    seconds: f32,
    #[serde(default)]
    ticks: u64,
    /// How far aside it has put the actor.
    #[serde(default)]
    offset: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Bounce {}

pub(super) fn register<G: HasScene + 'static>(setup: &mut Setup<G>) {
    setup
        .component::<FollowPath>("follow_path")
        .range("speed", 0.0..=FASTEST);
    setup
        .component::<Drift>("drift")
        .range("x", -FASTEST..=FASTEST)
        .range("y", -FASTEST..=FASTEST);
    setup
        .component::<Sway>("sway")
        .range("width", -1000.0..=1000.0)
        .range("seconds", 0.1..=LONGEST);
    setup.component::<Bounce>("bounce").requires("drift");
    setup.catalog.not_for_designers::<FollowPath>(&["ticks"]);
    setup
        .catalog
        .not_for_designers::<Sway>(&["ticks", "offset"]);

    setup.wiring.hook(start_on_path);
    setup.wiring.on(remember).stage(PREPARE);
    setup.wiring.on(unsway).after(PREPARE).before(APPLY);
    setup.wiring.on(follow).stage(APPLY);
    setup.wiring.on(drift).stage(APPLY);
    setup.wiring.on(sway).stage(REACT);
    setup.wiring.on(bounce_off_edges).stage(REACT);
    setup.wiring.on(bounce_off_others);
    setup.wiring.on(push);
    setup.wiring.on(finish_path);
}

impl FollowPath {
    fn distance(&self) -> f32 {
        covered(self.speed, self.ticks) as f32
    }
}

impl Drift {
    fn velocity(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Turns round as off a wall that faces `normal`, unless it is leaving the wall already.
    fn rebound(&mut self, normal: Vec2) {
        if self.velocity().dot(normal) < 0.0 {
            [self.x, self.y] = self.velocity().reflect(normal).into();
        }
    }
}

fn remember<G>(_: &mut Move, position: &mut Position, _: &mut Context, _: &mut G) {
    position.before = position.now;
}

fn start_on_path<G>(
    _: &mut Added<FollowPath>,
    (follower, position): (&FollowPath, &mut Position),
    _: &mut Context,
    _: &mut G,
) {
    if let Some(path) = &follower.path {
        *position = Position::at(path.point_at(0.0).into());
    }
}

fn follow<G>(
    _: &mut Move,
    (follower, position): (&mut FollowPath, &mut Position),
    _: &mut Context,
    _: &mut G,
) {
    follower.ticks = follower.ticks.saturating_add(1);
    if let Some(path) = &follower.path {
        position.now = path.point_at(follower.distance()).into();
    }
}

/// A follower stays while its path may still bring it into the view.
fn finish_path(
    linger: &mut Linger,
    follower: &FollowPath,
    _: &mut Context,
    game: &mut impl HasScene,
) {
    let Some(path) = follower.path.as_ref().filter(|_| follower.speed > 0.0) else {
        return;
    };
    let view = &game.scene().view;
    let rest_of_map = view.corner + view.size;
    let rest_of_map = Shape::rect(rest_of_map / 2.0, rest_of_map);
    let ahead = path.segments().any(|[from, to]| {
        let motion = Vec2::from(to) - Vec2::from(from);
        Shape::circle(from, 0.0)
            .sweep(motion.into(), &rest_of_map)
            .is_some()
    });
    linger.0 |= ahead && (path.is_closed() || follower.distance() < path.length());
}

fn drift<G>(_: &mut Move, (drift, position): (&Drift, &mut Position), _: &mut Context, _: &mut G) {
    position.now += drift.velocity().map(per_tick);
}

fn push<G>(push: &mut Push, drift: &mut Drift, _: &mut Context, _: &mut G) {
    [drift.x, drift.y] = (drift.velocity() + push.0).into();
}

/// Sway is taken off before other movement and put back after it, so it combines with any.
fn unsway<G>(_: &mut Move, (sway, position): (&Sway, &mut Position), _: &mut Context, _: &mut G) {
    position.now.x -= sway.offset;
}

fn sway<G>(_: &mut Move, (sway, position): (&mut Sway, &mut Position), _: &mut Context, _: &mut G) {
    sway.ticks = sway.ticks.wrapping_add(1);
    sway.offset = sway.width * wave(sway.ticks, ticks(sway.seconds));
    position.now.x += sway.offset;
}

fn bounce_off_edges(
    _: &mut Move,
    (drift, position, _): (&mut Drift, &Position, With<Bounce>),
    _: &mut Context,
    game: &mut impl HasScene,
) {
    let inwards = game.scene().view.clamp(position.now, 0.0) - position.now;
    if inwards != Vec2::ZERO {
        drift.rebound(inwards.normalize_or_zero());
    }
}

fn bounce_off_others<G>(
    touch: &mut Touch,
    (drift, _): (&mut Drift, With<Bounce>),
    _: &mut Context,
    _: &mut G,
) {
    drift.rebound(touch.normal);
}
