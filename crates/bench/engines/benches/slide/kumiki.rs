use kumiki_tiles::data::{Cells, LayerData, LayerKind, MapData, Outline, TileShape, Tileset};
use kumiki_tiles::{Mover, Solid, Solids, Tile, TileMap};

use crate::scene::{BOX, Block, Cell, Contender, Level, Outcome, SIDE, TILE};

pub struct Kumiki {
    map: TileMap,
    solids: Solids,
}

impl Contender for Kumiki {
    const NAME: &str = "kumiki";

    fn new(level: &Level, blocks: &[Block]) -> Self {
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
        Self {
            map: TileMap::new(data).unwrap(),
            solids: Solids::with_capacity(blocks.len()),
        }
    }

    fn advance(&mut self, blocks: &[Block], tick: u64) {
        self.solids.clear();
        for (id, block) in (0..).zip(blocks) {
            let [from, to] = [tick - 1, tick].map(|tick| block.center(tick));
            let solid = Solid::new(id, to, block.size);
            self.solids
                .push(solid.moved([to[0] - from[0], to[1] - from[1]]));
        }
    }

    fn slide(&self, center: [f32; 2], motion: [f32; 2]) -> Outcome {
        let mut mover = Mover::new(center, BOX);
        let moved = self.map.slide(&mut mover, motion, &self.solids);
        Outcome {
            center: mover.center,
            floor: moved.floor.is_some(),
            ceiling: moved.ceiling.is_some(),
            wall: moved.left.or(moved.right).is_some(),
        }
    }
}
