use kumiki_tiles::data::{Cells, LayerData, LayerKind, MapData, Outline, TileShape, Tileset};
use kumiki_tiles::{Mover, Tile, TileMap};

use crate::scene::{BOX, Cell, Contender, Level, Outcome, SIDE, TILE};

pub struct Kumiki(TileMap);

impl Contender for Kumiki {
    const NAME: &str = "kumiki";

    fn new(level: &Level) -> Self {
        let mut set = Tileset::new(1, [TILE as u32; 2]);
        for cell in [Cell::Full, Cell::Up, Cell::Down] {
            let corners = cell.corners().iter().map(|corner| corner.map(|n| n * TILE));
            let shape = TileShape::new([0.0; 2], Outline::Polygon(corners.collect()));
            set.tiles
                .entry(cell as u32 - 1)
                .or_default()
                .shapes
                .push(shape);
        }
        let tiles = Vec::from_iter(level.0.as_flattened().iter().map(|&cell| Tile(cell as u32)));
        let mut data = MapData::new([SIDE as u32; 2], set.tile_size);
        data.tilesets.push(set);
        data.layers.push(LayerData::new(
            "ground",
            LayerKind::Tiles(Cells::from_rows(SIDE as u32, tiles)),
        ));
        Self(TileMap::new(data).unwrap())
    }

    fn slide(&self, center: [f32; 2], motion: [f32; 2]) -> Outcome {
        let mut mover = Mover::new(center, BOX);
        let moved = self.0.slide(&mut mover, motion, &[]);
        Outcome {
            center: mover.center,
            floor: moved.floor.is_some(),
            ceiling: moved.ceiling.is_some(),
            wall: moved.left.or(moved.right).is_some(),
        }
    }
}
