//! rapier's character controller, with a tile as its unit of length. The walkers have no colliders and the world is
//! never stepped again, so only `move_shape` and the upkeep of the broad phase are timed.
//!
//! The blocks are bare colliders, which block but do not carry. As kinematic bodies they are slower, and boxes cling to
//! them.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

use crate::scene::{BOX, Block, Cell, Contender, Level, Outcome, SIDE, TILE};

/// The whole tiles are merged into rectangles. As one voxel collider they are slower, and boxes sink into them.
pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: Cuboid,
    blocks: Vec<ColliderHandle>,
}

fn cells(level: &Level) -> impl Iterator<Item = (usize, usize, Cell)> {
    let cells = level.0.as_flattened().iter().enumerate();
    cells.map(|(index, &cell)| (index % SIDE, index / SIDE, cell))
}

fn rectangles(level: &Level) -> Vec<ColliderBuilder> {
    let (mut left, mut colliders) = (level.0.clone(), Vec::new());
    for (x, y, _) in cells(level) {
        let width = left[y][x..]
            .iter()
            .take_while(|&&cell| cell == Cell::Full)
            .count();
        if width > 0 {
            let rows = left[y..].iter_mut().map(|row| &mut row[x..x + width]);
            let full = rows.take_while(|row| row.iter().all(|&cell| cell == Cell::Full));
            let height = full.fold(0, |height, row| {
                row.fill(Cell::Empty);
                height + 1
            });
            let half = Vector::new(width as f32, height as f32) / 2.0;
            colliders.push(
                ColliderBuilder::cuboid(half.x, half.y)
                    .translation(Vector::new(x as f32, y as f32) + half),
            );
        }
    }
    colliders
}

impl Contender for Rapier {
    const NAME: &str = "rapier";

    fn new(level: &Level, blocks: &[Block]) -> Self {
        let mut colliders = rectangles(level);
        for (x, y, cell) in cells(level) {
            if let &[a, b, c] = cell.corners() {
                let triangle = ColliderBuilder::triangle(a.into(), b.into(), c.into());
                colliders.push(triangle.translation(Vector::new(x as f32, y as f32)));
            }
        }
        let mut world = PhysicsWorld::new();
        for collider in colliders {
            world.insert_collider(collider, None);
        }
        let insert = |block: &Block| {
            let half = Vector::from(block.size) / TILE / 2.0;
            let center = Vector::from(block.center(0)) / TILE;
            world.insert_collider(
                ColliderBuilder::cuboid(half.x, half.y).translation(center),
                None,
            )
        };
        let blocks = blocks.iter().map(insert).collect();
        world.step();
        Self {
            blocks,
            world,
            controller: KinematicCharacterController {
                up: -Vector::Y,
                max_slope_climb_angle: 50_f32.to_radians(),
                min_slope_slide_angle: 50_f32.to_radians(),
                ..KinematicCharacterController::default()
            },
            shape: Cuboid::new(Vector::from(BOX) / TILE / 2.0),
        }
    }

    fn advance(&mut self, blocks: &[Block], tick: u64) {
        let world = &mut self.world;
        for (&handle, block) in self.blocks.iter().zip(blocks) {
            let collider = &mut world.colliders[handle];
            collider.set_translation(Vector::from(block.center(tick)) / TILE);
            let bounds = collider.compute_aabb();
            world
                .broad_phase
                .set_aabb(&world.integration_parameters, handle, bounds);
        }
    }

    fn slide(&self, center: [f32; 2], motion: [f32; 2]) -> Outcome {
        let (center, motion) = (Vector::from(center) / TILE, Vector::from(motion) / TILE);
        let (mut ceiling, mut wall) = (false, false);
        let moved = self.controller.move_shape(
            1.0 / 60.0,
            &self.world.query_pipeline(),
            &self.shape,
            &Pose::from_translation(center),
            motion,
            |collision| {
                ceiling |= collision.hit.normal1.y > 0.9;
                wall |= collision.hit.normal1.x * motion.x.signum() < -0.9;
            },
        );
        Outcome {
            center: ((center + moved.translation) * TILE).into(),
            floor: moved.grounded,
            ceiling,
            wall,
        }
    }
}
