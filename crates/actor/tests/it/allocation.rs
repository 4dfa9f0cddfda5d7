//! After warming, nothing allocates, from the first tick on.

use std::sync::Arc;

use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_actor::{Actor, Actors, Added, Context, Died, Limits, Others, Removed, Wiring};
use kumiki_heap::{assert_none, count};

use crate::{Damage, Health, Shield};

const SHIPS: usize = 300;

#[derive(Clone)]
struct Position(f32);
#[derive(Clone)]
struct Haste;
#[derive(Clone)]
struct Wreck;
#[derive(Clone)]
struct Pulse;
struct Equip;
struct Expire;
struct Nudge(f32);

struct Game {
    wreck: Arc<BuiltEntityClone>,
    expired: usize,
}

fn take_damage(hit: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut Game) {
    health.0 = health.0.saturating_sub(hit.0);
    if health.0 == 0 {
        cx.despawn(cx.me());
    }
}

fn equip(_: &mut Equip, _: &Health, cx: &mut Context, _: &mut Game) {
    let slot = cx.me().id();
    if slot.is_multiple_of(2) {
        cx.insert(cx.me(), Shield(1));
        cx.insert(cx.me(), Shield(2));
    }
    if slot.is_multiple_of(3) {
        cx.insert(cx.me(), Haste);
    }
}

fn start(_: &mut Added<Shield>, (): (), cx: &mut Context, _: &mut Game) {
    cx.send_after(cx.me(), 2, Expire);
}

fn expire(_: &mut Expire, (): (), cx: &mut Context, _: &mut Game) {
    cx.remove::<Shield>(cx.me());
    cx.remove::<Haste>(cx.me());
}

fn note(_: &mut Removed<Shield>, (): (), _: &mut Context, game: &mut Game) {
    game.expired += 1;
}

fn wreck(_: &mut Died, (at, _): (&Position, &Health), cx: &mut Context, game: &mut Game) {
    if let Some(wreck) = cx.spawn_from(&game.wreck, (at.clone(), Haste)) {
        cx.send_every(wreck, 1, Pulse);
    }
    cx.spawn((Wreck, 0u8));
}

fn pulse(_: &mut Pulse, positions: Others<Position>, cx: &mut Context, _: &mut Game) {
    if let Some(at) = positions.get(cx.me()) {
        cx.send(cx.me(), Nudge(at.0));
    }
}

fn nudge(nudge: &mut Nudge, at: &mut Position, _: &mut Context, _: &mut Game) {
    at.0 = (at.0 + nudge.0) / 2.0;
}

fn ship() -> (Position, Health) {
    (Position(0.0), Health(10))
}

fn load(trace: usize) -> (Actors<Game>, Game) {
    let mut wiring = Wiring::new();
    wiring.on(take_damage);
    wiring.on(equip);
    wiring.on(expire);
    wiring.on(pulse);
    wiring.on(nudge);
    wiring.hook(start);
    wiring.hook(note);
    wiring.hook(wreck);
    wiring.pluggable::<Health>(Shield(0));
    wiring.pluggable::<Health>(Haste);
    let mut builder = EntityBuilderClone::new();
    builder.add(Wreck).add(Position(0.0));
    let game = Game {
        wreck: Arc::new(builder.build()),
        expired: 0,
    };
    let limits = Limits::new(3 * SHIPS).trace(trace);
    (wiring.build(limits).unwrap(), game)
}

fn warm(actors: &mut Actors<Game>, game: &Game) {
    actors.warm_query::<&mut Position>();
    actors.warm(ship(), SHIPS);
    actors.warm((Wreck, 0u8), SHIPS);
    actors.reserve([(&*game.wreck, SHIPS)], (Position(0.0), Haste));
}

/// Uses every call that a tick might.
fn play(actors: &mut Actors<Game>, game: &mut Game) {
    let ships: [_; SHIPS] = std::array::from_fn(|_| actors.spawn(ship(), game).unwrap());
    actors.sweep(Equip, game);
    for _ in 0..12 {
        actors.advance();
        actors.broadcast(Damage(1));
        actors.send(ships[0], "undeclared");
        actors.ask(ships[1], Equip, game);
        actors.insert(ships[2], Haste, game);
        actors.remove::<Haste>(ships[2], game);
        actors.sweep(Nudge(1.0), game);
        actors.each::<(Actor, &Position, Option<&Shield>)>(|(_, at, _)| assert!(at.0 >= 0.0));
        for at in actors.query_mut::<&mut Position>() {
            at.0 += 1.0;
        }
        assert_eq!(
            actors.pending().count(),
            actors.stats().queued + actors.stats().timers
        );
        actors.deliver(game).unwrap();
        assert!(actors.trace().all(|entry| entry.handlers().len() <= 1));
    }
    assert!(actors.len() == 2 * SHIPS && game.expired >= SHIPS);
    game.expired = 0;
    actors.clear(game);
}

#[test]
fn nothing_allocates_after_warming_with_or_without_the_trace() {
    for trace in [0, 64] {
        let (mut actors, mut game) = load(trace);
        warm(&mut actors, &game);
        assert_none(|| (0..3).for_each(|_| play(&mut actors, &mut game)));
        assert_eq!(actors.stats().refused, 0);
    }
}

#[test]
fn without_warming_the_same_game_plays_and_allocates() {
    let (mut actors, mut game) = load(0);
    let (_, counts) = count(|| play(&mut actors, &mut game));
    assert!(counts.allocations > 0);
}

#[test]
fn warming_runs_no_hook_and_uses_no_id() {
    let (mut actors, mut game) = load(0);
    let first = actors.spawn(ship(), &mut game).unwrap();
    warm(&mut actors, &game);
    let second = actors.spawn(ship(), &mut game).unwrap();
    assert_eq!(format!("{first:?} {second:?}"), "0v1 1v1");
    assert_eq!((actors.world().len(), actors.stats().peak), (2, 2));
    assert_eq!((game.expired, actors.pending().count()), (0, 0));
}

#[test]
fn long_rounds_over_many_archetypes_do_not_allocate_whether_of_one_type_or_two() {
    type Wide<'a> = (&'a mut Position, Option<&'a u8>, Option<&'a u16>, Actor);

    fn step<M>(_: &mut M, (at, _, _, me): Wide, cx: &mut Context, _: &mut ()) {
        assert_eq!(me, cx.me());
        at.0 += 1.0;
    }

    let mut wiring = Wiring::new();
    wiring.on(step::<Pulse>);
    wiring.on(step::<Equip>);
    let mut actors = wiring.build(Limits::new(64).changes(0)).unwrap();
    let parts: [fn(&mut EntityBuilderClone) -> &mut EntityBuilderClone; 6] = [
        |builder| builder.add(0u8),
        |builder| builder.add(0u16),
        |builder| builder.add(0u32),
        |builder| builder.add(0u64),
        |builder| builder.add(0i8),
        |builder| builder.add(0i16),
    ];
    let ids = Vec::from_iter((0..64).map(|bits| {
        let mut builder = EntityBuilderClone::new();
        builder.add(Position(0.0));
        for (_, add) in (0..).zip(parts).filter(|(bit, _)| bits >> bit & 1 == 1) {
            add(&mut builder);
        }
        actors.spawn(&builder.build(), &mut ()).unwrap()
    }));
    assert_none(|| {
        for mixed in [false, true, false, true] {
            for (number, &id) in ids.iter().cycle().take(640).enumerate() {
                match mixed && number % 3 == 0 {
                    true => actors.send(id, Equip),
                    false => actors.send(id, Pulse),
                };
            }
            assert_eq!(actors.deliver(&mut ()), Ok(640));
        }
    });
    actors.each::<&Position>(|at| assert_eq!(at.0, 40.0));
}
