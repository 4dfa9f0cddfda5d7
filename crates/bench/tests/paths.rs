//! Our paths against those of the crate `pathfinding`, on seeded random maps.

#[path = "../benches/path/maze.rs"]
mod maze;

use kumiki_bench::Dice;
use kumiki_tiles::{Mover, Paths, TileMap};
use maze::{Maze, STRAIGHT, middle};
use pathfinding::prelude::dijkstra_all;

/// It fills a cell, so it has no shortcut that a smaller box would.
const SIZE: [f32; 2] = [16.0; 2];

/// Slides through each point that `next` gives, until it gives none, and says how far that was.
fn follow(
    map: &TileMap,
    mover: &mut Mover,
    mut next: impl FnMut([f32; 2]) -> Option<[f32; 2]>,
) -> f32 {
    let mut length = 0.0;
    while let Some(point) = next(mover.center).filter(|&point| point != mover.center) {
        let motion = [0, 1].map(|i| point[i] - mover.center[i]);
        map.slide(mover, motion, &[]);
        assert_eq!(mover.center, point);
        length += motion[0].hypot(motion[1]);
    }
    length
}

#[test]
fn each_path_is_as_short_as_dijkstras_and_a_mover_that_follows_it_arrives() {
    let (mut joined, mut apart) = (0, 0);
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let maze = Maze::new(20 + dice.below(120) as i32, seed as usize % 3, &mut dice);
        let (map, mut paths) = (maze.map(), Paths::new(SIZE, 1));
        paths.update(&map, &[]).unwrap();
        let goal = maze.open_cell(&mut dice);
        let shortest = dijkstra_all(&goal, |&cell| maze.steps(cell));

        for from in (0..60)
            .map(|_| maze.open_cell(&mut dice))
            .filter(|&from| from != goal)
        {
            let path = paths.find(middle(from), middle(goal)).map(<[_]>::to_vec);
            let is_joined = shortest.contains_key(&from);
            assert_eq!(path.is_some(), is_joined, "seed {seed}, from {from:?}");
            assert_eq!(
                paths.chase(middle(from), &[middle(goal)]).is_some(),
                is_joined
            );
            let Some(path) = path else {
                apart += 1;
                continue;
            };
            joined += 1;

            let most = shortest[&from].1 as f32 / STRAIGHT as f32 * 16.0 + 0.05;
            let [mut alone, mut in_crowd] = [Mover::new(middle(from), SIZE).top_down(); 2];
            let mut points = path.into_iter();
            let lengths = [
                follow(&map, &mut alone, |_| points.next()),
                follow(&map, &mut in_crowd, |at| paths.chase(at, &[middle(goal)])),
            ];
            assert!(
                lengths.iter().all(|&it| it <= most),
                "seed {seed}, from {from:?}: {lengths:?} > {most}"
            );
            assert_eq!([alone.center, in_crowd.center], [middle(goal); 2]);
        }
    }
    assert!(joined > 1000 && apart > 300, "{joined} and {apart}");
}
