//! A history keeps to its budget as the state grows.

use kumiki_actor::hecs::EntityBuilder;
use kumiki_actor::{Limits, Wiring};
use kumiki_replay::{GameError, History, Pass, Simulation};
use kumiki_tiles::data::{Cells, LayerData, LayerKind, MapData};
use kumiki_tiles::{Tile, TileMap};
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

#[test]
fn what_inputs_own_counts() {
    let mut game = Holder::<Vec<u8>>::new([()]);
    let ((), peak) = kumiki_heap::peak_bytes(|| {
        let mut history = History::new(&game, BUDGET).unwrap();
        (0..3000).for_each(|_| history.step(&mut game, vec![0; 10_000]).unwrap());
    });
    assert!(peak < BUDGET as u64, "{peak} bytes");
}

/// Digs twenty cells a tick.
#[derive(Default)]
struct Mine {
    map: TileMap,
    ticks: u64,
}

impl Mine {
    fn copy(&mut self, other: &Self) -> Result<(), GameError> {
        self.map.clone_from(&other.map);
        self.ticks = other.ticks;
        Ok(())
    }
}

impl Simulation for Mine {
    type Input = ();
    type Snapshot = Self;

    fn step(&mut self, (): &(), _: Pass) {
        let (rock, y) = (self.map.layer("rock").unwrap(), self.ticks as i32);
        (0..20).for_each(|x| _ = self.map.set_tile(rock, [x, y], Tile::EMPTY).unwrap());
        self.ticks += 1;
    }

    fn ticks(&self) -> u64 {
        self.ticks
    }

    fn snapshot(&self, to: &mut Self) -> Result<(), GameError> {
        to.copy(self)
    }

    fn restore(&mut self, from: &Self) -> Result<(), GameError> {
        self.copy(from)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.ticks)
    }

    fn snapshot_bytes(snapshot: &Self) -> usize {
        snapshot.map.edits().bytes()
    }
}

#[test]
fn the_edits_of_a_tile_map_count() {
    let mut data = MapData::new([1000, 1000], [16, 16]);
    let rock = Cells::from_rows(1000, vec![Tile(1); 1000 * 1000]);
    data.layers
        .push(LayerData::new("rock", LayerKind::Tiles(rock)));
    let mut game = Mine {
        map: TileMap::new(data).unwrap(),
        ticks: 0,
    };
    let ((), peak) = kumiki_heap::peak_bytes(|| {
        let mut history = History::new(&game, BUDGET).unwrap();
        (0..1000).for_each(|_| history.step(&mut game, ()).unwrap());
    });
    assert!(peak < BUDGET as u64, "{peak} bytes");
}
