use kumiki_collide::{Body, Collision, Grid, Layers, Probe, Shape};

fn main() {
    const SHIP: Layers = Layers::bit(0);
    let mut grid = Grid::with_capacity(1000);
    let radius = std::env::args().count() as f32;
    for id in 0..100 {
        let shape = Shape::circle([id as f32, 0.0], radius);
        grid.insert(Body::new(id, shape).layers(SHIP)).unwrap();
    }
    let (mut pairs, mut hits) = (Vec::new(), Vec::new());
    grid.pairs(&mut pairs);
    let bullet = Probe::new([50.0, -20.0], [0.0, 40.0], 0.5, SHIP);
    grid.probe(&[bullet], &mut hits).unwrap();
    println!("{} {}", pairs.len(), hits.len());
}
