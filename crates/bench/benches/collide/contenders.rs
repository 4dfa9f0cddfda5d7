//! Four ways to list the touching pairs, each with its normal and depth.
//!
//! The peers only find overlapping boxes, and share the cheapest test of two circles. Kumiki also puts its pairs in a
//! defined order, which they are spared.

use kumiki_collide::{Body, Collision, Grid, Pair, Shape};
use kumiki_services::Contact;
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::scene::Circle;

pub(crate) trait Contender {
    const NAME: &str;

    fn new(circles: &[Circle]) -> Self;

    /// The circles have moved since the last call.
    fn pairs(&mut self, circles: &[Circle], pairs: &mut Vec<Pair>);
}

#[inline]
fn keep_if_touching(circles: &[Circle], a: u32, b: u32, pairs: &mut Vec<Pair>) {
    let (first, second) = (circles[a as usize], circles[b as usize]);
    let [x, y] = [0, 1].map(|axis| second.center[axis] - first.center[axis]);
    let (squared, reach) = (x * x + y * y, first.radius + second.radius);
    if squared <= reach * reach {
        let distance = squared.sqrt();
        let normal = if distance > 0.0 {
            [x / distance, y / distance]
        } else {
            [1.0, 0.0]
        };
        pairs.push(Pair::new(
            a.into(),
            b.into(),
            Contact::new(normal, reach - distance),
        ));
    }
}

pub(crate) struct Kumiki(Grid);

impl Contender for Kumiki {
    const NAME: &str = "kumiki";

    fn new(circles: &[Circle]) -> Self {
        Self(Grid::with_capacity(circles.len()))
    }

    fn pairs(&mut self, circles: &[Circle], pairs: &mut Vec<Pair>) {
        self.0.clear();
        for (circle, id) in circles.iter().zip(0..) {
            self.0
                .insert(Body::new(id, Shape::circle(circle.center, circle.radius)))
                .expect("the scene is valid");
        }
        self.0.pairs(pairs);
    }
}

pub(crate) struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
}

pub(crate) fn aabb(circle: &Circle) -> Aabb {
    Aabb::new(circle.min().into(), circle.max().into())
}

impl Contender for Parry {
    const NAME: &str = "parry";

    fn new(circles: &[Circle]) -> Self {
        let mut tree = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            circles.iter().map(aabb).enumerate(),
        );
        let mut workspace = BvhWorkspace::default();
        tree.refit(&mut workspace);
        Self { tree, workspace }
    }

    fn pairs(&mut self, circles: &[Circle], pairs: &mut Vec<Pair>) {
        for (circle, leaf) in circles.iter().zip(0..) {
            self.tree
                .insert_or_update_partially(aabb(circle), leaf, 0.0);
        }
        // Quicker than `refit`, which also lays the nodes out again.
        self.tree.refit_without_opt();
        self.tree
            .traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
                keep_if_touching(circles, a, b, pairs)
            });
    }
}

/// Its boxes stay in the order of the last tree, which makes the next one quicker to build.
pub(crate) struct Broccoli(Vec<(broccoli::axgeom::Rect<f32>, u32)>);

impl Contender for Broccoli {
    const NAME: &str = "broccoli";

    fn new(circles: &[Circle]) -> Self {
        Self(
            (0..circles.len() as u32)
                .map(|id| (broccoli::rect(0.0, 0.0, 0.0, 0.0), id))
                .collect(),
        )
    }

    fn pairs(&mut self, circles: &[Circle], pairs: &mut Vec<Pair>) {
        for (rect, id) in &mut self.0 {
            let (min, max) = (circles[*id as usize].min(), circles[*id as usize].max());
            *rect = broccoli::rect(min[0], max[0], min[1], max[1]);
        }
        broccoli::Tree::new(&mut self.0)
            .find_colliding_pairs(|a, b| keep_if_touching(circles, a.1, b.1, pairs));
    }
}

/// When everything moves, loading a new tree is quicker than removing and inserting.
pub(crate) struct Rstar;

impl Contender for Rstar {
    const NAME: &str = "rstar";

    fn new(_: &[Circle]) -> Self {
        Self
    }

    fn pairs(&mut self, circles: &[Circle], pairs: &mut Vec<Pair>) {
        let boxes = circles.iter().zip(0_u32..).map(|(circle, id)| {
            GeomWithData::new(Rectangle::from_corners(circle.min(), circle.max()), id)
        });
        let tree = RTree::bulk_load(boxes.collect());
        for (a, b) in tree
            .intersection_candidates_with_other_tree(&tree)
            .filter(|(a, b)| a.data < b.data)
        {
            keep_if_touching(circles, a.data, b.data, pairs);
        }
    }
}
