//! Tiles that change during play, and their snapshots and saves.

use std::collections::BTreeMap;

use kumiki_heap::{assert_none, count};
use kumiki_tiles::{EditError, Edits, LayerId, Solid, Tile, TileMap};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::fields::{GROUND, data, feet, field, standing, tile};

#[test]
fn a_changed_tile_reads_back_and_blocks_at_once() {
    let mut map = field(&[".", "#", ".", "."]);
    assert_eq!(map.set_tile(GROUND, [0, 1], Tile::EMPTY), Ok(tile('#')));
    assert_eq!(map.set_tile(GROUND, [0, 3], tile('_')), Ok(Tile::EMPTY));
    assert_eq!(map.tile(GROUND, [0, 3]), tile('_'));
    let mut mover = standing(8.0, 16.0);
    map.slide(&mut mover, [0.0, 99.0], &[]);
    assert_eq!(feet(&mover), [8.0, 61.0]);
}

#[test]
fn an_infinite_map_can_be_changed_anywhere() {
    let mut data = data(1, vec![Tile::EMPTY]);
    data.infinite = true;
    let mut map = TileMap::new(data).unwrap();
    map.set_tile(GROUND, [-900, 40], tile('#')).unwrap();
    assert!(
        map.overlap(map.cell_center(GROUND, [-900, 40]), [1.0; 2], &[])
            .is_some()
    );
}

#[test]
fn a_refused_change_says_why_and_changing_back_makes_room() {
    let mut map = field(&["..."]);
    map.set_edit_limit(1);
    assert_eq!(
        map.set_tile(LayerId(1), [0, 0], Tile(1)),
        Err(EditError::NoTileLayer(1))
    );
    assert_eq!(
        map.set_tile(GROUND, [3, 0], Tile(1)),
        Err(EditError::Outside([3, 0]))
    );
    assert_eq!(
        map.set_tile(GROUND, [0, 0], Tile(17)),
        Err(EditError::UnknownTile(Tile(17)))
    );
    map.set_tile(GROUND, [0, 0], Tile(1)).unwrap();
    map.set_tile(GROUND, [0, 0], Tile(2)).unwrap();
    assert_eq!(
        map.set_tile(GROUND, [1, 0], Tile(1)),
        Err(EditError::Full(1))
    );
    map.set_tile(GROUND, [0, 0], Tile::EMPTY).unwrap();
    map.set_tile(GROUND, [1, 0], Tile(1)).unwrap();
    map.set_edits(&Edits::default()).unwrap();
    assert_eq!(map, field(&["..."]));
}

#[test]
fn play_snapshots_and_restores_allocate_nothing() {
    let mut map = field(&["....", "./#=", "####"]);
    let (mut before, mut after) = (map.clone(), map.clone());
    let solids = [Solid::new(0, [4.0, 24.0], [8.0; 2]).moved([9.0, 0.0])];
    assert_none(|| {
        before.clone_from(&map);
        map.set_tile(GROUND, [2, 1], Tile::EMPTY).unwrap();
        map.slide(&mut standing(8.0, 35.0), [50.0, 9.0], &solids);
        map.ray([0.0; 2], [60.0; 2], &solids).unwrap();
        after.clone_from(&map);
        map.clone_from(&before);
        assert_eq!(map.tile(GROUND, [2, 1]), tile('#'));
        map.clone_from(&after);
        assert_eq!(map.tile(GROUND, [2, 1]), Tile::EMPTY);
    });
}

#[test]
fn a_clone_holds_no_copy_of_the_cells() {
    let [small, large] = [10, 1000]
        .map(|side| TileMap::new(data(side, vec![Tile(1); (side * side) as usize])).unwrap());
    assert_eq!(count(|| drop(small.clone())), count(|| drop(large.clone())));
}

#[cfg(feature = "serde")]
#[test]
fn edits_are_saved_in_one_order_and_a_damaged_save_changes_nothing() {
    let mut map = field(&["..", ".."]);
    for cell in [[1, 1], [0, 1], [1, 0]] {
        map.set_tile(GROUND, cell, Tile(2)).unwrap();
    }
    let format_1 = "[[0,1,0,2],[0,0,1,2],[0,1,1,2]]";
    let saved = serde_json::to_string(map.edits()).unwrap();
    assert!(saved.starts_with(&format!(r#"{{"cells":{format_1},"names":"#)));
    assert_eq!(&serde_json::from_str::<Edits>(&saved).unwrap(), map.edits());

    let mut loaded = field(&["..", ".."]);
    let mut load = |text: &str| -> Result<(), Box<dyn std::error::Error>> {
        Ok(loaded.set_edits(&serde_json::from_str(text)?)?)
    };
    load(format_1).unwrap();
    for (damaged, words) in [
        ("[[0,1,1,2],[0,0,0,2]]", "out of order"),
        ("[[0,0,0,2],[0,0,0,2]]", "repeated"),
        ("[[0,0,0,2],[7,0,0,2]]", "layer 7"),
        ("[[0,-1,0,2]]", "outside"),
        ("[[0,0,0,999]]", "tile 999"),
        ("[[0,0,", "EOF"),
    ] {
        let message = load(damaged).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(loaded, map);

    let mover = standing(0.1, 0.7).step(3.0).id(9);
    assert_eq!(
        mover,
        serde_json::from_value(serde_json::to_value(mover).unwrap()).unwrap()
    );
}

fn empty(side: u32) -> TileMap {
    TileMap::new(data(side, vec![Tile::EMPTY; (side * side) as usize])).unwrap()
}

#[test]
fn changes_in_any_order_read_back_and_allocate_nothing_while_they_fit_the_room() {
    let mut map = empty(30);
    map.reserve_edits(900);
    let (mut snapshot, mut model) = (map.clone(), BTreeMap::new());
    let mut dice = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    // The map fills and empties by turns, so that its blocks are split and joined.
    for (round, fullness) in (0..40).zip([10, 10, 3, 0, 0, 7, 1].into_iter().cycle()) {
        for _ in 0..2000 {
            let cell = [0; 2].map(|_| (dice.next_u32() % 30) as i32);
            let tile = Tile(u32::from(dice.next_u32() % 10 < fullness) * (1 + round % 9));
            let before = model.insert(cell, tile).unwrap_or(Tile::EMPTY);
            assert_none(|| assert_eq!(map.set_tile(GROUND, cell, tile), Ok(before)));
        }
        assert_none(|| {
            snapshot.clone_from(&map);
            match round % 3 {
                0 => map.clone_from(&snapshot),
                1 => map.set_edits(snapshot.edits()).unwrap(),
                _ => {}
            }
        });
        assert_eq!(map, snapshot);
        assert!(
            model
                .iter()
                .all(|(&cell, &tile)| snapshot.tile(GROUND, cell) == tile)
        );
        let changed = model.values().filter(|tile| !tile.is_empty());
        assert_eq!(map.edits().len(), changed.count());
    }
}

#[test]
fn changes_grow_past_their_room_and_a_snapshot_owns_little_more_than_they_need() {
    let mut map = empty(300);
    let mut snapshot = map.clone();
    assert!(snapshot.edits().bytes() < 40_000);
    for i in 0..90_000 {
        let place = i * 7919 % 90_000;
        map.set_tile(GROUND, [place % 300, place / 300], Tile(1))
            .unwrap();
    }
    snapshot.clone_from(&map);
    assert_eq!(snapshot.edits().len(), 90_000);
    assert!((16 * 90_000..21 * 90_000).contains(&snapshot.edits().bytes()));
}
