//! Collision for both peers: parry's `Bvh` over the actors, with a leaf for each seat.
//!
//! The exact tests are the cheapest that serve the scene. Unlike Kumiki's, they work out no normal, depth or position,
//! check no numbers and keep no order.

use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace, TraversalAction};

use crate::scene::{ACTORS, BULLET_RADIUS, Bullet, Disc, Seat, recruit};

/// The ticks between rebuilds of the tree. Refitting is far cheaper, but leaves it worse as the actors wander.
const REBUILD: u32 = 8;

/// `E` is the ECS's name for an actor.
pub(crate) struct Field<E> {
    tree: Bvh,
    workspace: BvhWorkspace,
    seats: Vec<(E, Disc)>,
    ticks: u32,
}

fn aabb(disc: &Disc) -> Aabb {
    Aabb::from_half_extents(disc.center.into(), Vector::splat(disc.radius))
}

impl<E: Copy> Field<E> {
    pub(crate) fn new(nobody: E) -> Self {
        let seats = Vec::from_iter((0..ACTORS).map(|seat| (nobody, recruit(Seat(seat), 0).0.1)));
        let tree = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            seats.iter().map(|(_, disc)| aabb(disc)).enumerate(),
        );
        Self {
            tree,
            workspace: BvhWorkspace::default(),
            seats,
            ticks: 0,
        }
    }

    /// Takes a dead actor's leaf out, so that its replacement gets one in the right part of the tree.
    pub(crate) fn vacate(&mut self, seat: Seat) {
        self.tree.remove(seat.0);
    }

    #[inline]
    pub(crate) fn place(&mut self, seat: Seat, actor: E, disc: Disc) {
        self.seats[seat.0 as usize] = (actor, disc);
        self.tree
            .insert_or_update_partially(aabb(&disc), seat.0, 0.0);
    }

    /// Call it once every actor is placed.
    pub(crate) fn refit(&mut self) {
        self.ticks += 1;
        self.tree.refit_without_opt();
        if self.ticks.is_multiple_of(REBUILD) {
            self.tree
                .rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
    }

    /// The first actor on the bullet's path in this tick.
    #[inline]
    pub(crate) fn first_hit(&self, bullet: &Bullet) -> Option<E> {
        let (from, motion) = (Vector::from(bullet.center), Vector::from(bullet.velocity));
        let path = Aabb::from_half_extents(from + motion / 2.0, motion.abs() / 2.0 + BULLET_RADIUS);
        let path = BvhNode::leaf(path, 0);
        let mut first = (f32::INFINITY, u32::MAX);
        // This walk is quicker than the iterator of `intersect_aabb`.
        self.tree.traverse(|node| {
            if !node.intersects(&path) {
                return TraversalAction::Prune;
            }
            if let Some(seat) = node.leaf_data()
                && let Some(fraction) = impact(from, motion, &self.seats[seat as usize].1)
                && (fraction, seat) < first
            {
                first = (fraction, seat);
            }
            TraversalAction::Continue
        });
        self.seats.get(first.1 as usize).map(|&(actor, _)| actor)
    }

    /// Calls `found` with each pair of actors that touch.
    pub(crate) fn pairs(&mut self, mut found: impl FnMut([E; 2])) {
        self.tree
            .traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
                let [(a, first), (b, second)] = [a, b].map(|seat| self.seats[seat as usize]);
                let reach = first.radius + second.radius;
                if Vector::from(first.center).distance_squared(second.center.into())
                    <= reach * reach
                {
                    found([a, b]);
                }
            });
    }
}

/// How much of its motion a bullet has done when it touches the disc.
#[inline]
fn impact(from: Vector, motion: Vector, disc: &Disc) -> Option<f32> {
    let (to_center, reach) = (
        Vector::from(disc.center) - from,
        disc.radius + BULLET_RADIUS,
    );
    let outside = to_center.length_squared() - reach * reach;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let approach = to_center.dot(motion);
    let discriminant = approach * approach - motion.length_squared() * outside;
    if approach <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some((approach - discriminant.sqrt()) / motion.length_squared())
        .filter(|&fraction| fraction <= 1.0)
}
