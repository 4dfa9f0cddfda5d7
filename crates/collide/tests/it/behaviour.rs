//! What a game sees.

use kumiki_collide::{
    Body, BruteForce, Collision, Grid, Layers, Pair, Probe, ProbeHit, Shape, ShapeError,
};
use kumiki_services::conformance;

use crate::scenes::{EVEN, PILE, Tally, fill};

#[test]
fn both_implementations_conform() {
    conformance::collision(&mut Grid::new()).unwrap();
    conformance::collision(&mut BruteForce::new()).unwrap();
}

#[test]
fn a_grid_that_was_never_filled_finds_nothing() {
    let (mut grid, mut results) = (Grid::new(), Tally::default());
    grid.pairs(&mut results);
    grid.point([0.0, 0.0], Layers::ALL, &mut results).unwrap();
    assert_eq!(
        (results.0, grid.ray([0.0, 0.0], [1e9, 1e9], Layers::ALL)),
        (0, Ok(None))
    );
}

#[test]
fn a_fast_bullet_stops_at_the_nearer_of_two_walls_with_no_thickness() {
    let mut grid = Grid::new();
    for (id, x) in [(1, 300.0), (2, 200.0)] {
        grid.insert(Body::new(id, Shape::rect([x, 0.0], [0.0, 50.0])))
            .unwrap();
    }
    let mut hits = Vec::<ProbeHit>::new();
    grid.probe(
        &[Probe::new([0.0, 0.0], [1e9, 0.0], 1.0, Layers::ALL)],
        &mut hits,
    )
    .unwrap();
    assert_eq!(
        Vec::from_iter(hits.iter().map(|found| (found.hit.id, found.hit.position))),
        [(2, [199.0, 0.0])]
    );
}

#[test]
fn a_pile_has_every_pair_in_order() {
    let (mut grid, mut pairs) = (Grid::new(), Vec::<Pair>::new());
    fill(&mut grid, PILE, 200, Layers::ALL);
    grid.pairs(&mut pairs);
    let every_pair = (0..200).flat_map(|a| (a + 1..200).map(move |b| (a, b, [1.0, 0.0], 8.0)));
    assert!(
        pairs
            .iter()
            .map(|pair| (pair.a, pair.b, pair.normal, pair.depth))
            .eq(every_pair)
    );
}

#[test]
fn results_are_added_to_what_the_buffer_holds() {
    let (mut grid, mut ids) = (Grid::new(), vec![99_u64]);
    fill(&mut grid, PILE, 2, Layers::ALL);
    grid.point([5.0, -5.0], Layers::ALL, &mut ids).unwrap();
    assert_eq!(ids, [99, 0, 1]);
}

#[test]
fn stats_count_bodies_and_refusals() {
    let mut grid = Grid::with_capacity(50);
    fill(&mut grid, EVEN, 40, Layers::ALL);
    fill(&mut grid, EVEN, 10, Layers::ALL);
    assert_eq!(
        grid.insert(Body::new(0, Shape::circle([0.0, 0.0], -2.0))),
        Err(ShapeError::Radius(-2.0))
    );
    let stats = grid.stats();
    assert_eq!(
        (stats.live, stats.peak, stats.capacity, stats.refused),
        (10, 40, 50, 1)
    );
}
