//! Nothing allocates once there is room for the bodies.

use kumiki_collide::{BruteForce, Collision, Grid, Layers, Probe, Shape};

use crate::scenes::{EVEN, PILE, SPARSE, THRONG, Tally, fill, scatter};

fn ask_everything(collision: &mut dyn Collision, probes: &[Probe]) -> u64 {
    let mut results = Tally::default();
    collision.pairs(&mut results);
    collision.probe(probes, &mut results).unwrap();
    let everything = Shape::rect([0.0, 0.0], [1e36, 1e36]);
    collision
        .overlap(everything, Layers::ALL, &mut results)
        .unwrap();
    collision
        .sweep_all(everything, [1.0, 1.0], Layers::ALL, &mut results)
        .unwrap();
    results.0
}

fn long_probes() -> Vec<Probe> {
    (0..200)
        .map(|n| {
            Probe::new(
                [-900.0, -900.0],
                scatter(n).map(|unit| unit * 1e7),
                1.0,
                Layers::ALL,
            )
        })
        .collect()
}

#[test]
fn no_arrangement_allocates_from_the_first_call_on() {
    let probes = long_probes();
    for scene in SPARSE
        .map(|(_, scene)| scene)
        .into_iter()
        .chain([PILE, THRONG])
    {
        for count in [0, 1, 9, 33, 257] {
            let both: [&mut dyn Collision; 2] = [
                &mut Grid::with_capacity(count),
                &mut BruteForce::with_capacity(count),
            ];
            for collision in both {
                let results = kumiki_heap::assert_none(|| {
                    fill(collision, scene, count, Layers::ALL);
                    ask_everything(collision, &probes)
                });
                assert!(results >= 2 * count as u64);
            }
        }
    }
}

#[test]
fn a_grid_that_has_grown_is_warm_for_every_arrangement() {
    let (mut grid, probes) = (Grid::new(), long_probes());
    fill(&mut grid, EVEN, 300, Layers::ALL);
    kumiki_heap::assert_none(|| {
        fill(&mut grid, PILE, 300, Layers::ALL);
        ask_everything(&mut grid, &probes);
    });
}

#[test]
fn a_copy_of_a_grid_is_as_warm_and_finds_as_much() {
    let (mut grid, probes) = (Grid::with_capacity(300), long_probes());
    fill(&mut grid, EVEN, 100, Layers::ALL);
    let (mut copy, expected) = (grid.clone(), ask_everything(&mut grid, &probes));
    kumiki_heap::assert_none(|| {
        assert_eq!(ask_everything(&mut copy, &probes), expected);
        fill(&mut copy, THRONG, 300, Layers::ALL);
        ask_everything(&mut copy, &probes);
    });
}
