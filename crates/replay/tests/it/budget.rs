//! A history keeps to its budget as the state grows.

use kumiki_actor::hecs::EntityBuilder;
use kumiki_actor::{Limits, Wiring};
use kumiki_replay::{History, Simulation};
use serde::{Deserialize, Serialize};

use crate::holder::{Held, Holder, holding};

const BUDGET: usize = 8_000_000;

/// Plays while `grow` changes the game, and then checks that the past can still be reached.
#[track_caller]
fn check<S: Held + Default>(mut game: Holder<S>, mut grow: impl FnMut(&mut Holder<S>, u64)) {
    let start = game.hash().unwrap();
    let (mut history, peak) = kumiki_heap::peak_bytes(|| {
        let mut history = History::new(&game, BUDGET).unwrap();
        for tick in 0..2000 {
            grow(&mut game, tick);
            history.step(&mut game, S::default()).unwrap();
        }
        history
    });
    assert!(
        (BUDGET / 2..BUDGET).contains(&(peak as usize)),
        "{peak} bytes"
    );
    history.seek(&mut game, 0).unwrap();
    assert_eq!(game.hash().unwrap(), start);
}

#[test]
fn actors_that_come_later_count() {
    check(holding::<[[u64; 32]; 4]>([]), |game, tick| {
        for _ in (0..200).filter(|_| tick == 100) {
            game.actors.spawn(([[0_u64; 32]; 4],), &mut ());
        }
    });
}

#[test]
fn what_a_component_comes_to_own_counts() {
    check(holding([Vec::<u8>::new()]), |game, _| {
        game.actors
            .each_mut::<&mut Vec<u8>>(|bytes| bytes.extend([0; 100]));
    });
}

#[test]
fn what_serde_does_not_show_counts_where_allocations_are_counted() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Cache {
        #[serde(skip)]
        _pixels: Vec<u8>,
    }

    let _pixels = vec![0; 200_000];
    check(holding([Cache { _pixels }]), |_, _| {});
}

#[test]
fn archetypes_count() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Mark<const N: u8>;

    let mut wiring = Wiring::new();
    macro_rules! adders {
        ($($n:literal)*) => { [$({
            wiring.register::<Mark<$n>>(stringify!($n));
            (|builder| _ = builder.add(Mark::<$n>)) as fn(&mut EntityBuilder)
        }),*] };
    }
    let adders = adders!(0 1 2 3 4 5 6 7 8);
    let actors = wiring.build(Limits::new(512)).unwrap();
    check(
        Holder {
            actors,
            ..holding([()])
        },
        |game, tick| {
            if tick % 4 == 0 {
                let mut builder = EntityBuilder::new();
                for bit in (0..9).filter(|bit| (tick / 4) >> bit & 1 == 1) {
                    adders[bit](&mut builder);
                }
                game.actors.spawn(builder.build(), &mut ());
            }
        },
    );
}

#[test]
fn a_snapshot_states_at_least_the_memory_that_it_took() {
    let mut game = Holder::<Vec<String>>::new([vec![[1_u32; 9]; 5000], Vec::new()]);
    game.state = vec!["lantern".into(); 5000];
    let mut snapshot = Default::default();
    let ((), counts) = kumiki_heap::count(|| game.snapshot(&mut snapshot).unwrap());
    let (real, stated) = (
        counts.net_bytes() as usize,
        Holder::snapshot_bytes(&snapshot),
    );
    assert!((real..2 * real).contains(&stated), "{stated} for {real}");
}
