use kumiki_replay::{Ring, SyncTest};

use crate::tag::{Tag, after, fails_with, input};

#[test]
fn a_sound_game_passes_with_no_allocation_and_is_heard_once() {
    let mut game = after(1, (0..100).map(input));
    let mut test = SyncTest::new(&game, 8).unwrap();
    kumiki_heap::assert_none(|| {
        (100..600).for_each(|tick| test.step(&mut game, input(tick)).unwrap())
    });
    assert_eq!((test.rollbacks(), game.live_ticks), (500, 600));
    assert_eq!(game.state(), after(1, (0..600).map(input)).state());
}

#[test]
fn state_outside_the_snapshot_is_named_by_tick_actor_and_component() {
    let mut game = Tag::new(1);
    game.leaks_from = 40;
    let mut test = SyncTest::new(&game, 8).unwrap();
    let error = (0..100)
        .try_for_each(|_| test.step(&mut game, [1, 2]))
        .unwrap_err()
        .to_string();
    assert!(
        ["tick 40 ", "1v1", "runner"]
            .iter()
            .all(|word| error.contains(word)),
        "{error}"
    );
}

#[test]
fn a_ring_holds_only_its_latest_ticks() {
    let mut ring = Ring::new(&Tag::new(1), 3).unwrap();
    (0..5).for_each(|ticks| ring.keep(&after(1, (0..ticks).map(input))).unwrap());
    assert!((2..5).all(|tick| ring.get(tick).is_ok()));
    fails_with(ring.get(1), "no snapshot of tick 1");
}
