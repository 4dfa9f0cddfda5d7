//! The player behind `--autoplay`. It sees what is on the field, remembers nothing, and answers
//! with the same `Controls` that a keyboard gives.

use glam::Vec2;
use kumiki_frame::Frame;
use kumiki_rules::{Controls, FIELD, Game, Seen, SeenKind, Ship};

/// How many ticks it looks ahead.
const HORIZON: f32 = 36.0;
/// A plan is to steer one way for one of these numbers of ticks, and then to wait.
const STINTS: [f32; 3] = [3.0, 10.0, 26.0];
/// The gap in pixels that it likes to keep from anything harmful.
const COMFORT: f32 = 16.0;
/// The danger, even on the best plan, at which it drops a bomb.
const PANIC: f32 = 800.0;
/// Where it waits when there is nothing to do.
const HOME: Vec2 = Vec2::new(FIELD.x / 2.0, FIELD.y - 110.0);

pub(crate) fn play(game: &Game, frame: &Frame) -> Controls {
    let Some(ship) = game.ship() else {
        return Controls::default();
    };
    let seen = frame.collect(game.sight());
    let goal = goal(&ship, seen);
    let threats = frame.collect(seen.iter().copied().filter(|thing| {
        let reach = thing.radius + COMFORT + (ship.speed + thing.velocity.length()) * HORIZON;
        thing.kind != SeenKind::Gift && thing.position.distance(ship.position) < reach
    }));

    let plans = moves().flat_map(|controls| STINTS.map(|stint| (controls, stint)));
    let judged = plans.map(|(controls, stint)| {
        let speed = if controls.focus {
            ship.focus_speed
        } else {
            ship.speed
        };
        let end = ship.position + controls.direction() * speed * stint;
        let end = end.clamp(Vec2::splat(Ship::EDGE), FIELD - Ship::EDGE);
        let danger: f32 = threats
            .iter()
            .map(|threat| danger(&ship, end, stint, threat))
            .sum();
        let astray = ((end - goal).abs() * Vec2::new(0.1, 0.05)).element_sum();
        (danger + astray, danger, controls)
    });
    let best = judged.min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(Controls::default, |(_, danger, controls)| Controls {
        bomb: danger > PANIC && !ship.protected,
        ..controls
    })
}

/// Every way to steer, with the cannon firing. Full speed comes first, and so wins ties.
fn moves() -> impl Iterator<Item = Controls> {
    (0..18).map(|index: i8| Controls {
        x: [0, -1, 1][index as usize % 3],
        y: [0, -1, 1][index as usize / 3 % 3],
        focus: index >= 9,
        fire: true,
        ..Controls::default()
    })
}

/// Where it would like to be: at a gift, or else below where an enemy will be.
fn goal(ship: &Ship, seen: &[Seen]) -> Vec2 {
    let wishes = seen.iter().filter_map(|thing| {
        let on_field = thing.position.cmpgt(Vec2::ZERO).all() && thing.position.cmplt(FIELD).all();
        let above = ship.position.y - thing.position.y;
        let led = thing.position.x + thing.velocity.x * above / ship.shot_speed;
        match thing.kind {
            SeenKind::Gift if on_field && thing.position.y > FIELD.y * 0.4 => {
                Some((thing.position, -FIELD.x))
            }
            SeenKind::Enemy if on_field && above > 40.0 => Some((Vec2::new(led, HOME.y), 0.0)),
            _ => None,
        }
    });
    let effort = |&(place, bias): &(Vec2, f32)| (place.x - ship.position.x).abs() + bias;
    let easiest = wishes.min_by(|a, b| effort(a).total_cmp(&effort(b)));
    easiest.map_or(HOME, |(place, _)| place)
}

/// How bad `threat` is for a ship that flies to `end` in `stint` ticks and waits there.
fn danger(ship: &Ship, end: Vec2, stint: f32, threat: &Seen) -> f32 {
    let flight = (end - ship.position) / stint;
    let legs = [
        (0.0, stint, ship.position, flight),
        (stint, HORIZON, end, Vec2::ZERO),
    ];
    let dangers = legs.map(|(from, until, start, velocity)| {
        let offset = threat.position + threat.velocity * from - start;
        let closing = threat.velocity - velocity;
        let nearest = -offset.dot(closing) / closing.length_squared().max(1e-6);
        let wait = nearest.clamp(1.0, until - from);
        let gap = (offset + closing * wait).length() - threat.radius - ship.radius;
        let unease = (1.0 - gap / COMFORT).clamp(0.0, 1.0);
        let hit = if gap < 1.5 { 1000.0 } else { 0.0 };
        let urgency = 1.0 - (from + wait) / (HORIZON + 4.0);
        (hit + 60.0 * unease * unease) * urgency
    });
    dangers[0].max(dangers[1])
}
