//! Work goes by the size of the question and of the answer. It is counted, not timed.

use kumiki_collide::{Body, Collision, Grid, Layers, Probe, Shape};

use crate::scenes::{EVEN, PILE, SPARSE, Tally, fill, scatter};

/// Testing everything against everything would be at least 4,000 for each body or probe.
const COUNT: usize = 8000;

#[track_caller]
fn assert_work_each(grid: &Grid, limit: u64, scene: &str) {
    let each = grid.stats().work / COUNT as u64;
    assert!((1..=limit).contains(&each), "{scene}: {each} for each");
}

#[test]
fn pairs_cost_little_for_each_body_in_any_sparse_scene() {
    let mut grid = Grid::new();
    for (name, scene) in SPARSE {
        fill(&mut grid, scene, COUNT, Layers::ALL);
        grid.pairs(&mut Tally::default());
        assert!(
            grid.stats().work < 150 * COUNT as u64,
            "{name}: {:?}",
            grid.stats()
        );
    }
}

#[test]
fn bullets_cost_little_each_in_any_sparse_scene() {
    let mut grid = Grid::new();
    for (name, scene) in SPARSE {
        fill(&mut grid, scene, COUNT, Layers::NONE);
        let near_a_body =
            |n| Probe::new(scene(n, COUNT).bounds().min, [5.0, 7.0], 1.0, Layers::ALL);
        grid.probe(
            &Vec::from_iter((0..COUNT).map(near_a_body)),
            &mut Tally::default(),
        )
        .unwrap();
        assert_work_each(&grid, 150, name);
    }
}

#[test]
fn long_rays_do_not_each_scan_the_world() {
    let mut grid = Grid::new();
    fill(&mut grid, EVEN, COUNT, Layers::NONE);
    for n in 0..COUNT {
        grid.ray(
            [-2000.0, -2000.0],
            scatter(n).map(|unit| unit * 1e30),
            Layers::ALL,
        )
        .unwrap();
    }
    assert_work_each(&grid, 150, "even");
}

#[test]
fn even_the_first_long_sweep_stops_at_its_first_hit() {
    let mut grid = Grid::new();
    for (n, radius) in (0..40).zip([0.0, 5.0].into_iter().cycle()) {
        fill(&mut grid, EVEN, COUNT, Layers::NONE);
        let from = scatter(n).map(|unit| (unit - 0.5) * 500.0);
        let motion = scatter(n + 99).map(|unit| (unit - 0.5) * 1e5);
        let hit = grid.sweep(Shape::circle(from, radius), motion, Layers::ALL);
        assert!(hit.unwrap().is_some());
        assert!(grid.stats().work < 150, "{n}: {:?}", grid.stats());
    }
}

#[test]
fn long_rays_that_hit_nothing_do_not_each_cross_the_world() {
    let mut grid = Grid::new();
    fill(&mut grid, EVEN, COUNT, Layers::NONE);
    for n in 0..COUNT {
        let motion = scatter(n).map(|unit| 2000.0 + unit * 500.0);
        assert_eq!(grid.ray([-700.0; 2], motion, Layers::NONE), Ok(None));
    }
    assert_work_each(&grid, 200, "even");
}

#[test]
fn a_pile_that_ignores_itself_costs_only_its_pairs_with_others() {
    let (crowd, player) = (Layers::bit(0), Layers::bit(1));
    let mut grid = Grid::new();
    for n in 0..COUNT {
        let (layers, mask) = if n == 1234 {
            (player, crowd)
        } else {
            (crowd, player)
        };
        grid.insert(
            Body::new(n as u64, Shape::circle([1.0, 1.0], 1.0 + scatter(n)[0]))
                .layers(layers)
                .mask(mask),
        )
        .unwrap();
    }
    let mut pairs = Tally::default();
    grid.pairs(&mut pairs);
    assert_eq!(pairs.0, COUNT as u64 - 1);
    assert_work_each(&grid, 50, "pile");
}

#[test]
fn a_bullet_does_not_try_every_body_of_a_pile() {
    let mut grid = Grid::new();
    fill(&mut grid, PILE, COUNT, Layers::NONE);
    let probes = Vec::from_iter((0..COUNT).map(|n| {
        Probe::new(
            scatter(n).map(|unit| unit * -8.0),
            [9.0, 1.0],
            1.0,
            Layers::ALL,
        )
    }));
    let mut hits = Tally::default();
    grid.probe(&probes, &mut hits).unwrap();
    assert!(hits.0 > COUNT as u64 / 2);
    assert_work_each(&grid, 10, "pile");
}
