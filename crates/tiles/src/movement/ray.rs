//! Rays against tiles and solids.

use super::piece::{FARTHEST, Hit, Piece};
use super::scene::Scene;
use super::solids::AsSolids;
use super::types::RayHit;
use crate::TileMap;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, along, sub, units};

impl TileMap {
    /// The first tile, tile object or solid on the line from `from` to `from + motion`.
    ///
    /// A ray that leaves a surface, or runs along it, does not hit it; one that runs down a seam does. One that starts
    /// inside something hits it at fraction 0. One-way platforms are hit only from above. Lengths are rounded as for
    /// [`slide`](Self::slide), and only the first 65,536 pixels are searched. A ray that is not finite hits nothing.
    pub fn ray(
        &self,
        from: impl Into<[f32; 2]>,
        motion: impl Into<[f32; 2]>,
        solids: &(impl AsSolids + ?Sized),
    ) -> Option<RayHit> {
        let (from, motion) = (from.into(), motion.into());
        if !from.iter().chain(&motion).all(|n| n.is_finite()) {
            return None;
        }
        let longest = f64::from(motion[X].abs().max(motion[Y].abs()));
        let searched = ((FARTHEST / PIXEL) as f64 / longest).min(1.0);
        let ray = Ray {
            from: from.map(units),
            motion: motion.map(|n| units(f64::from(n) * searched)),
        };
        let (fraction, hit) = ray.first(&Scene::new(self, solids.view()))?;
        let at = |i: usize| (ray.from[i] as f64 + ray.motion[i] as f64 * fraction) / PIXEL as f64;
        Some(RayHit {
            fraction: (fraction * searched) as f32,
            point: [at(X) as f32, at(Y) as f32],
            touch: hit.touch(),
        })
    }
}

struct Ray {
    from: Point,
    motion: Point,
}

impl Ray {
    /// The ray is taken as two, a hair to its left and to its right, and it is stopped when both are.
    fn first(&self, scene: &Scene<'_>) -> Option<(f64, Hit)> {
        let cell = scene.map.shared.layout.cell;
        let steps = (self.motion[X].abs() / cell[X]).max(self.motion[Y].abs() / cell[Y]) + 1;
        let at = |step: i64| Rect::point(add(self.from, self.motion.map(|n| n * step / steps)));
        let mut firsts: [Option<(f64, Hit)>; 2] = [None; 2];
        for step in 1..=steps {
            scene.near(at(step - 1).union(at(step)).grown(2), |piece| {
                for (first, hand) in firsts.iter_mut().zip([-1, 1]) {
                    if let Some(hit) = self.meet(piece, hand)
                        && first.is_none_or(|first| hit.0 < first.0)
                    {
                        *first = Some(hit);
                    }
                }
            });
            if let [Some(left), Some(right)] = firsts {
                let later = if right.0 > left.0 { right } else { left };
                if later.0 <= step as f64 / steps as f64 {
                    return Some(later);
                }
            }
        }
        None
    }

    fn meet(&self, piece: &Piece<'_>, hand: i128) -> Option<(f64, Hit)> {
        let Rect { min, max } = piece.shape.bounds;
        let upright = [X, Y].map(|i| [(along(i, -1), -min[i]), (along(i, 1), max[i])]);
        let slanted = piece
            .shape
            .faces
            .iter()
            .map(|face| (face.normal, face.offset));
        let from = sub(self.from, piece.origin);
        let across = if self.motion == [0; 2] {
            [1, 1]
        } else {
            [self.motion[Y], -self.motion[X]]
        };
        let (mut enter, mut leave, mut normal): (Option<Time>, Option<Time>, _) =
            (None, None, [0; 2]);
        for (side, offset) in slanted.chain(upright.into_iter().flatten()) {
            let dot = |v: Point| {
                i128::from(side[X]) * i128::from(v[X]) + i128::from(side[Y]) * i128::from(v[Y])
            };
            let (depth, hair, rate) = (
                i128::from(offset) - dot(from),
                -hand * dot(across),
                dot(self.motion),
            );
            let time = Time {
                length: depth * rate.signum(),
                hair: hair * rate.signum(),
                rate: rate.abs(),
            };
            match rate.signum() {
                0 if (depth, hair) < (0, 0) => return None,
                1 if leave.is_none_or(|leave| time.is_before(leave)) => leave = Some(time),
                -1 if enter.is_none_or(|enter| enter.is_before(time)) => {
                    (enter, normal) = (Some(time), side)
                }
                _ => {}
            }
        }
        let mut fraction = 0.0;
        if let (Some(enter), Some(leave)) = (enter, leave) {
            if leave.length <= 0 || leave.is_before(enter) || enter.length > enter.rate {
                return None;
            }
            if enter.length < 0 {
                normal = [0; 2];
            }
            fraction = enter.length.max(0) as f64 / enter.rate as f64;
        }
        (!piece.one_way || normal[Y] < 0).then(|| (fraction, piece.hit(0, normal)))
    }
}

/// The fraction `(length + hair × ε) / rate` of a ray, where ε is too small to do more than break a tie.
#[derive(Clone, Copy)]
struct Time {
    length: i128,
    hair: i128,
    rate: i128,
}

impl Time {
    fn is_before(self, other: Self) -> bool {
        (self.length * other.rate, self.hair * other.rate)
            < (other.length * self.rate, other.hair * self.rate)
    }
}
