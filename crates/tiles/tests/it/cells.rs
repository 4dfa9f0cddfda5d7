//! From pixels to cells and back.

use kumiki_tiles::data::{Orientation, Stagger};
use kumiki_tiles::{Property, Tile, TileMap};

use crate::fields::{GROUND, data, field, flag};

pub(crate) fn orientations() -> impl Iterator<Item = Orientation> {
    use Stagger::{EvenColumns, EvenRows, OddColumns, OddRows};
    let shifted = [OddRows, EvenRows, OddColumns, EvenColumns].map(|stagger| {
        [
            Orientation::Staggered(stagger),
            Orientation::Hexagonal { stagger, side: 6 },
        ]
    });
    [Orientation::Orthogonal, Orientation::Isometric]
        .into_iter()
        .chain(shifted.into_iter().flatten())
}

#[test]
fn solid_counts_with_capitals_and_as_text_or_a_number() {
    let text = |text: &str| Property::Text(text.into());
    for (name, value, blocks) in [
        ("Solid", Property::Bool(true), true),
        ("solid", text(" True"), true),
        ("SOLID", Property::Int(1), true),
        ("solid", text("false"), false),
        ("solid", Property::Int(0), false),
        ("solidity", Property::Bool(true), false),
    ] {
        let mut data = data(1, vec![Tile(16)]);
        data.layers[0].properties = [(name.into(), value)].into();
        let map = TileMap::new(data).unwrap();
        let hit = map.ray([4.0, -9.0], [0.0, 20.0], &[]);
        assert_eq!(hit.is_some(), blocks, "{name}");
    }
}

#[test]
fn in_every_orientation_a_point_is_in_the_cell_that_covers_it() {
    for orientation in orientations() {
        let mut data = data(9, vec![Tile(16); 81]);
        data.orientation = orientation;
        data.tile_size = [20, 14];
        data.layers[0].offset = [3.0, -5.0];
        data.layers[0].properties = flag("solid", true);
        let map = TileMap::new(data).unwrap();
        for cell in [[0, 0], [3, 4], [-7, 2], [-1, -1], [8, -9]] {
            assert_eq!(
                map.cell_at(GROUND, map.cell_center(GROUND, cell)),
                cell,
                "{orientation:?}"
            );
        }
        let [left, top] = map.cell_center(GROUND, [4, 4]);
        for i in 0..400_u16 {
            let point = [
                left + f32::from(i % 20) * 1.13 - 11.0,
                top + f32::from(i / 20) * 0.87 - 8.0,
            ];
            let cell = map.cell_at(GROUND, point);
            assert!(
                map.tiles_in(GROUND, point, [0.02; 2])
                    .any(|found| found.0 == cell),
                "{orientation:?} {point:?}"
            );
        }
    }
}

#[test]
fn a_box_is_in_the_tiles_that_it_overlaps_and_not_those_that_it_touches() {
    let map = field(&["###", "#.#", "###"]);
    assert_eq!(map.tiles_in(GROUND, [24.0; 2], [16.0; 2]).count(), 0);
    let cells: Vec<_> = map
        .tiles_in(GROUND, [25.0; 2], [16.0; 2])
        .map(|found| found.0)
        .collect();
    assert_eq!(cells, [[2, 1], [1, 2], [2, 2]]);
    assert_eq!((map.bounds().min, map.bounds().max), ([0.0; 2], [48.0; 2]));
}

#[test]
fn hexagons_of_odd_size_are_spaced_as_in_tiled() {
    for (stagger, size, cell, distance) in [
        (Stagger::OddRows, [120, 139], [0, 40], [0.0, 4160.0]),
        (Stagger::EvenColumns, [139, 121], [40, 3], [4160.0, 360.0]),
        (Stagger::OddRows, [120, 140], [1, 40], [120.0, 4160.0]),
    ] {
        let mut data = data(1, vec![Tile(1)]);
        data.orientation = Orientation::Hexagonal { stagger, side: 69 };
        data.tile_size = size;
        let map = TileMap::new(data).unwrap();
        let [from, to] = [[0, 0], cell].map(|cell| map.cell_center(GROUND, cell));
        assert_eq!([to[0] - from[0], to[1] - from[1]], distance);
        assert_eq!(map.cell_at(GROUND, to), cell);
    }
}
