//! The quads of rectangles, lines and circles. A shape of no size has none.

use super::projection::Projection;
use super::quad::{Kind, Quad};

/// False for NaN too.
pub(super) fn positive(lengths: [f32; 2]) -> bool {
    lengths[0] > 0.0 && lengths[1] > 0.0
}

pub(super) fn rect(center: [f32; 2], size: [f32; 2], to: &Projection) -> Option<Quad> {
    if !positive(size) {
        return None;
    }
    if !to.is_upright() {
        return Some(Quad::new(
            Kind::Box,
            center,
            size.map(|side| side / 2.0),
            [0; 4],
        ));
    }
    // Each edge is snapped on its own, so that rectangles that share one leave no gap. Cutting
    // them off just outside the area keeps a huge one within what the GPU can place exactly.
    let corner = |side: f32| {
        [0, 1].map(|axis| {
            let edge = to.to_device(axis, center[axis] + side * size[axis]);
            edge.clamp(-1.0, to.area.size[axis] + 1.0).round()
        })
    };
    let (low, high) = (corner(-0.5), corner(0.5));
    let half = [0, 1].map(|axis| (high[axis] - low[axis]).max(1.0) / 2.0 / to.scale[axis]);
    let center = [0, 1].map(|axis| to.to_space(axis, low[axis]) + half[axis]);
    Some(Quad::new(Kind::Box, center, half, [0; 4]))
}

pub(super) fn line(
    start: [f32; 2],
    end: [f32; 2],
    thickness: f32,
    to: &Projection,
) -> Option<Quad> {
    let (dx, dy) = (end[0] - start[0], end[1] - start[1]);
    let center = [start[0] + dx / 2.0, start[1] + dy / 2.0];
    let size = [dx.hypot(dy), thickness];
    if !positive(size) {
        return None;
    }
    if to.is_upright() && (dx == 0.0 || dy == 0.0) {
        // Whole pixels, or lines of one thickness would differ by where they lie.
        let scale = to.scale[usize::from(dy == 0.0)];
        let (long, thick) = (size[0], (thickness * scale).round().max(1.0) / scale);
        let size = if dy == 0.0 {
            [long, thick]
        } else {
            [thick, long]
        };
        return rect(center, size, to);
    }
    Some(Quad {
        rotation: dy.atan2(dx),
        ..Quad::new(Kind::Box, center, size.map(|length| length / 2.0), [0; 4])
    })
}

pub(super) fn ring(center: [f32; 2], radius: f32, thickness: f32) -> Option<Quad> {
    let hole = ((1.0 - thickness / radius) * f32::from(u16::MAX)) as u16;
    positive([radius, thickness])
        .then(|| Quad::new(Kind::Ring, center, [radius; 2], [hole, 0, 0, 0]))
}

pub(super) fn glow(center: [f32; 2], radius: f32) -> Option<Quad> {
    let mut quad = Quad::new(Kind::Glow, center, [radius; 2], [0; 4]);
    quad.fill.additive = true;
    positive([radius; 2]).then_some(quad)
}
