//! A panic in any call of the game's code leaves the actors sound, and a restore makes them right.
//!
//! One program is run many times, and each time a later `Clone`, `Drop`, serde call or handler
//! panics. CI runs this under AddressSanitizer.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_actor::{Actor, Actors, Added, Context, Died, Limits, Snapshot, Wiring};
use serde::{Deserialize, Serialize};

/// When a `Drop` panics, hecs leaks the components beside it, which is safe. So LeakSanitizer is off
/// in this binary, and the test counts for itself what any other panic leaks.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn __lsan_is_turned_off() -> i32 {
    1
}

thread_local! {
    /// How many `Fragile`s there are, or `None` once a `Drop` has panicked.
    static ALIVE: Cell<Option<i32>> = const { Cell::new(Some(0)) };
    /// How many more calls go by before one panics.
    static FUSE: Cell<i32> = const { Cell::new(-1) };
}

fn burn() {
    if FUSE.replace(FUSE.get() - 1) == 0 {
        // Unlike `panic!`, it prints nothing.
        resume_unwind(Box::new("the fuse"));
    }
}

/// Owns memory, so that a second drop or a read of a stale copy is a fault.
struct Fragile<const N: u8>(Box<u32>);

fn fragile<const N: u8>() -> Fragile<N> {
    ALIVE.set(ALIVE.get().map(|alive| alive + 1));
    Fragile(Box::new(N.into()))
}

impl<const N: u8> Clone for Fragile<N> {
    fn clone(&self) -> Self {
        burn();
        assert_eq!(*self.0, u32::from(N));
        fragile()
    }
}

impl<const N: u8> Drop for Fragile<N> {
    fn drop(&mut self) {
        let alive = ALIVE.take();
        burn();
        ALIVE.set(alive.map(|alive| alive - 1));
    }
}

impl<const N: u8> Serialize for Fragile<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        burn();
        self.0.serialize(serializer)
    }
}

impl<'de, const N: u8> Deserialize<'de> for Fragile<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        burn();
        u32::deserialize(deserializer).map(|_| fragile())
    }
}

type Body = Fragile<0>;
type Hat = Fragile<1>;
type Note = Fragile<2>;
type Prefab = Arc<BuiltEntityClone>;
struct Grow;

fn grow(_: &mut Grow, _: &Body, cx: &mut Context, prefab: &mut Prefab) {
    let child = cx.spawn_from(prefab, (fragile::<1>(),)).unwrap();
    cx.attach(child, cx.me()).unwrap();
    cx.send_every(child, 1, fragile::<2>());
    cx.insert(cx.me(), fragile::<1>());
    burn();
}

fn read(note: &mut Note, _: &Hat, cx: &mut Context, _: &mut Prefab) {
    assert_eq!(*note.0, 2);
    cx.remove::<Hat>(cx.me());
    if cx.me().id() == 1 {
        cx.despawn(cx.me());
    }
    burn();
}

fn new_game() -> (Actors<Prefab>, Prefab) {
    let mut wiring = Wiring::new();
    wiring.on(grow);
    wiring.on(read);
    wiring.hook(|_: &mut Added<Hat>, (): (), _: &mut Context, _: &mut Prefab| burn());
    wiring.hook(|_: &mut Died, (): (), _: &mut Context, _: &mut Prefab| burn());
    wiring.pluggable::<Body>(fragile::<1>());
    wiring.register::<Body>("body");
    wiring.register::<Hat>("hat");
    wiring.register::<Note>("note");
    let mut builder = EntityBuilderClone::new();
    builder.add(fragile::<0>());
    let mut prefab = Arc::new(builder.build());
    let mut actors = wiring.build(Limits::new(3)).unwrap();
    for _ in 0..2 {
        actors.spawn((fragile::<0>(),), &mut prefab);
    }
    (actors, prefab)
}

/// Makes every call that can reach the game's code, and gives the hash at its end.
fn program(actors: &mut Actors<Prefab>, game: &mut Prefab, snapshot: &mut Snapshot) -> u64 {
    let prefab = game.clone();
    actors.snapshot(snapshot).unwrap();
    actors.reserve([(&*prefab, 2)], ());
    let last = actors.spawn_from(&prefab, (), game).unwrap();
    actors.ask(last, Grow, game);
    actors.restore(snapshot).unwrap();
    actors.sweep(Grow, game);
    actors.broadcast(fragile::<2>());
    actors.snapshot(snapshot).unwrap();
    let save = actors.save().unwrap();
    actors.advance();
    actors.deliver(game).unwrap();
    let group = actors.spawn_group(2, game, |_, _, builder| {
        builder.add(fragile::<1>());
        burn();
    });
    let first = group.unwrap()[0];
    actors.despawn(first, game);
    actors.restore(snapshot).unwrap();
    actors.clear(game);
    actors.load(&save).unwrap();
    let hash = actors.state_hash(&()).unwrap();
    actors.clear_without_hooks();
    hash
}

/// The world and the slots agree, and every component can be read where it is said to be.
fn check_whole(actors: &mut Actors<Prefab>) {
    let mut rows = Vec::new();
    actors.each_mut::<(Actor, Option<&mut Body>)>(|(actor, mut body)| {
        // A stale copy of this row would now point to freed memory.
        if let Some(body) = &mut body {
            let copy = body.0.clone();
            drop(std::mem::replace(&mut body.0, copy));
        }
        rows.push((actor, body.is_some()));
    });
    assert_eq!(rows.len(), actors.len());
    for (actor, has_body) in rows {
        assert!(actors.contains(actor));
        let body = actors.get::<Body>(actor).map(|body| *body.0);
        assert_eq!(body, has_body.then_some(0));
    }
}

#[test]
fn after_a_panic_anywhere_the_actors_play_on_and_a_restore_makes_them_right() {
    let (mut actors, mut game) = new_game();
    let expected = program(&mut actors, &mut game, &mut Snapshot::default());

    drop((actors, game));

    for fuse in 0.. {
        let leaked = ALIVE.replace(Some(0)).unwrap_or(0);
        assert_eq!(leaked, 0, "after a panic in call {}", fuse - 1);
        let (mut actors, mut game) = new_game();
        let (mut start, mut scratch) = (Snapshot::default(), Snapshot::default());
        actors.snapshot(&mut start).unwrap();
        FUSE.set(fuse);
        let run = AssertUnwindSafe(|| program(&mut actors, &mut game, &mut scratch));
        let finished = catch_unwind(run).is_ok();
        let burnt = FUSE.replace(-1) < 0;
        if finished {
            assert!(fuse > 150 && !burnt, "{fuse}");
            break;
        }
        assert!(burnt, "something else panicked before call {fuse}");

        check_whole(&mut actors);
        if fuse % 2 == 0 {
            actors.sweep(Grow, &mut game);
            actors.advance();
            actors.deliver(&mut game).unwrap();
            // It is whole or empty, even if the panic came while it was being taken.
            _ = actors.restore(&scratch);
            check_whole(&mut actors);
        }
        actors.restore(&start).unwrap();
        let hash = program(&mut actors, &mut game, &mut scratch);
        assert_eq!(hash, expected, "after a panic in call {fuse}");
    }
}

#[test]
fn a_bundle_with_two_components_of_one_type_panics_and_spawns_nothing() {
    let (mut actors, mut game) = new_game();
    let twins = (fragile::<1>(), fragile::<1>());
    assert!(catch_unwind(AssertUnwindSafe(|| actors.spawn(twins, &mut game))).is_err());
    assert_eq!(actors.len(), 2);
    actors.sweep(Grow, &mut game);
    check_whole(&mut actors);
}
