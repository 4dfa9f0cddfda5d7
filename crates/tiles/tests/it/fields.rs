//! Maps written as text, with cells of 16 pixels.

use kumiki_tiles::data::{
    Cells, Image, LayerData, LayerKind, MapData, Outline, Sheet, TileShape, Tileset,
};
use kumiki_tiles::{LayerId, Mover, Properties, Property, Tile, TileMap};

pub(crate) const GROUND: LayerId = LayerId(0);

type Polygon = &'static [[f32; 2]];

/// Tile 1 is the first of these. `=` and `~` are one-way.
pub(crate) const PALETTE: [(char, Polygon); 13] = [
    ('#', &[[0., 0.], [16., 0.], [16., 16.], [0., 16.]]),
    ('/', &[[0., 16.], [16., 0.], [16., 16.]]),
    ('\\', &[[0., 0.], [16., 16.], [0., 16.]]),
    ('a', &[[0., 16.], [16., 8.], [16., 16.]]),
    ('b', &[[0., 8.], [16., 0.], [16., 16.], [0., 16.]]),
    ('s', &[[10., 16.], [16., 0.], [16., 16.]]),
    ('z', &[[0., 0.], [6., 16.], [0., 16.]]),
    ('_', &[[0., 13.], [16., 13.], [16., 16.], [0., 16.]]),
    ('|', &[[8., 0.], [8.25, 0.], [8.25, 16.], [8., 16.]]),
    ('7', &[[0., 0.], [16., 0.], [16., 16.]]),
    (
        'u',
        &[
            [0., 0.],
            [3., 0.],
            [3., 12.],
            [13., 12.],
            [13., 0.],
            [16., 0.],
            [16., 16.],
            [0., 16.],
        ],
    ),
    ('=', &[[0., 0.], [16., 0.], [16., 4.], [0., 4.]]),
    ('~', &[[0., 16.], [16., 0.], [16., 16.]]),
];

pub(crate) fn flag(name: &str, value: bool) -> Properties {
    [(name.to_owned(), Property::Bool(value))].into()
}

pub(crate) fn tile(symbol: char) -> Tile {
    let index = PALETTE.iter().position(|entry| entry.0 == symbol);
    index.map_or(Tile::EMPTY, |index| Tile(index as u32 + 1))
}

pub(crate) fn data(width: u32, tiles: Vec<Tile>) -> MapData {
    let mut map = MapData::new([width, tiles.len() as u32 / width], [16; 2]);
    map.images.push(Image::new("tiles.png", [64, 64]));
    let mut set = Tileset::new(1, [16; 2]);
    set.sheet = Some(Sheet::new(0, 0, 0));
    for (id, (symbol, points)) in (0..).zip(PALETTE) {
        let tile = set.tiles.entry(id).or_default();
        tile.shapes
            .push(TileShape::new([0.0; 2], Outline::Polygon(points.to_vec())));
        tile.properties = flag("one_way", "=~".contains(symbol));
    }
    map.tilesets.push(set);
    map.layers.push(LayerData::new(
        "ground",
        LayerKind::Tiles(Cells::from_rows(width, tiles)),
    ));
    map
}

pub(crate) fn field(rows: &[&str]) -> TileMap {
    let tiles = rows.concat().chars().map(tile).collect();
    TileMap::new(data(rows[0].len() as u32, tiles)).unwrap()
}

/// A box of 8 by 12 with its feet at `y`.
pub(crate) fn standing(x: f32, y: f32) -> Mover {
    Mover::new([x, y - 6.0], [8.0, 12.0])
}

pub(crate) fn feet(mover: &Mover) -> [f32; 2] {
    [mover.center[0], mover.center[1] + mover.size[1] / 2.0]
}
