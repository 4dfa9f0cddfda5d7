use kumiki_tiles::{Mover, Solid, TileMap};

fn main() {
    let tiles = std::hint::black_box(TileMap::default());
    let mut mover = Mover::new([0.0, -10.0], [8.0, 12.0]).step(3.0);
    let lift = Solid::new(7, [0.0, 0.0], [32.0, 8.0]);
    let motion = [std::env::args().count() as f32, 5.0];
    println!(
        "{}",
        tiles.slide(&mut mover, motion, &[lift]).floor.is_some()
    );
}
