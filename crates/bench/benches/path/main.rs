//! Finds paths through rooms and caves, one at a time and for a crowd.

mod maze;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use kumiki_bench::Dice;
use kumiki_tiles::Paths;
use maze::{Cell, Maze, middle};
use pathfinding::prelude::dijkstra_all;

const SIDE: i32 = 256;

fn rooms(criterion: &mut Criterion, maze: &Maze, paths: &mut Paths, dice: &mut Dice) {
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| maze.open_cell(dice)));
    let joined = pairs.filter(|&[from, to]| paths.find(middle(from), middle(to)).is_some());
    let pairs = Vec::from_iter(joined.take(1000));

    let mut grid = PathingGrid::new(SIDE as usize, SIDE as usize, false);
    for [x, y] in maze.cells().filter(|&cell| maze.is_wall(cell)) {
        grid.set(x, y, true);
    }
    grid.generate_components();
    let theirs = |[from, to]: [Cell; 2]| {
        let [from, to] = [from, to].map(|[x, y]| Point::new(x, y));
        grid.get_waypoints_single_goal(from, to, false)
    };
    assert!(pairs.iter().all(|&pair| theirs(pair).is_some()));

    let mut group = criterion.benchmark_group("path_rooms");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("kumiki", |bencher| {
        bencher.iter(|| {
            for &[from, to] in &pairs {
                black_box(paths.find(middle(from), middle(to)));
            }
        });
    });
    group.bench_function("grid_pathfinding", |bencher| {
        bencher.iter(|| pairs.iter().for_each(|&pair| drop(black_box(theirs(pair)))));
    });
}

/// The goal is in another cell each time, so no search is used twice.
fn crowd(criterion: &mut Criterion, maze: &Maze, paths: &mut Paths, dice: &mut Dice) {
    let actors = Vec::from_iter((0..200).map(|_| maze.open_cell(dice)));
    let goals = Vec::from_iter((0..8).map(|step| [116 + step, 120]));
    let mut ours = |goal: Cell| {
        let next = |&actor: &Cell| black_box(paths.chase(middle(actor), &[middle(goal)]));
        actors.iter().filter_map(next).count()
    };
    let theirs = |goal: Cell| {
        let ways = dijkstra_all(&goal, |&cell| maze.steps(cell));
        actors
            .iter()
            .filter_map(|actor| black_box(ways.get(actor)))
            .count()
    };
    for &goal in &goals {
        assert_eq!(ours(goal), theirs(goal));
        assert!(ours(goal) > 150);
    }

    let mut group = criterion.benchmark_group("path_crowd");
    group.sampling_mode(SamplingMode::Flat);
    let mut goals = goals.iter().copied().cycle();
    group.bench_function("kumiki", |bencher| {
        bencher.iter(|| goals.next().map(&mut ours))
    });
    group.bench_function("pathfinding", |bencher| {
        bencher.iter(|| goals.next().map(theirs))
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    let mut dice = Dice::new(1);
    let maze = Maze::new(SIDE, 4, &mut dice);
    let mut paths = Paths::new([12.0; 2], 1);
    paths
        .update(&maze.map(), &[])
        .expect("the map is not too large");
    rooms(&mut criterion, &maze, &mut paths, &mut dice);
    crowd(&mut criterion, &maze, &mut paths, &mut dice);
    criterion.final_summary();
}
