//! The same view of a small tile map and of a large one. It has no peer: the two should cost the same.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use kumiki_services::{Camera, Canvas, ImageId, RecordingCanvas, Space};
use kumiki_tiles::data::{Cells, Image, LayerData, LayerKind, MapData, Sheet, Tileset};
use kumiki_tiles::{Art, Tile, TileMap};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Three full layers of random tiles.
fn map(side: u32) -> TileMap {
    let mut dice = Pcg32::seed_from_u64(1);
    let mut data = MapData::new([side; 2], [16; 2]);
    data.images.push(Image::new("tiles.png", [256; 2]));
    data.tilesets.push(Tileset::new(1, [16; 2]));
    data.tilesets[0].sheet = Some(Sheet::new(0, 0, 0));
    for name in ["back", "ground", "front"] {
        let tiles = Vec::from_iter((0..side * side).map(|_| Tile(1 + dice.next_u32() % 256)));
        data.layers.push(LayerData::new(
            name,
            LayerKind::Tiles(Cells::from_rows(side, tiles)),
        ));
    }
    TileMap::new(data).unwrap()
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    for side in [100, 2000] {
        let (map, art) = (map(side), Art::new(ImageId(0)));
        let mut canvas = RecordingCanvas::new([640.0, 360.0]);
        // The camera crosses the whole map, so that a large one does not stay in the cache.
        let (mut travelled, room) = (0.0, side as f32 * 16.0 - 640.0);
        criterion
            .benchmark_group(format!("draw_{side}"))
            .bench_function("kumiki", |bencher| {
                bencher.iter(|| {
                    travelled = (travelled + 7.25) % room;
                    canvas.clear();
                    canvas.set_space(Space::World(Camera::new([320.0 + travelled; 2])));
                    art.draw(&mut canvas, &map, .., 0.0);
                    black_box(&canvas);
                });
            });
    }
    criterion.final_summary();
}
