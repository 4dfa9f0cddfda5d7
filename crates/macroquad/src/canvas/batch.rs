//! One frame's quads, and their order.

use std::ops::Range;

use kumiki_services::{Color, Layer};

use super::atlas::Region;

/// How the shader fills a quad. It knows these numbers.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Image = 0,
    AdditiveImage = 1,
    DistanceField = 2,
    Box = 3,
    /// The first number of the region is the radius of the hole, in 65,535ths of the whole.
    Ring = 4,
}

/// One instance, laid out as the vertex shader reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(super) struct Quad {
    pub(super) center: [f32; 2],
    pub(super) half: [f32; 2],
    pub(super) rotation: f32,
    pub(super) kind: f32,
    pub(super) region: Region,
    pub(super) color: [u8; 4],
}

impl Quad {
    #[inline]
    pub(super) fn new(kind: Kind, center: [f32; 2], half: [f32; 2], region: Region) -> Self {
        Self {
            center,
            half,
            kind: f32::from(kind as u8),
            region,
            ..Self::default()
        }
    }
}

const LAYERS: usize = 1 << u8::BITS;

pub(super) struct Batch {
    quads: Vec<Quad>,
    /// Where each stretch of quads on one layer starts. Never empty.
    runs: Vec<(Layer, usize)>,
    sorted: Vec<Quad>,
}

impl Batch {
    pub(super) fn with_capacity(quads: usize) -> Self {
        let mut batch = Self {
            quads: Vec::with_capacity(quads),
            runs: Vec::with_capacity(quads + 1),
            sorted: Vec::with_capacity(quads),
        };
        batch.clear();
        batch
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        self.runs.push((Layer(0), 0));
    }

    pub(super) fn len(&self) -> usize {
        self.quads.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.quads.capacity()
    }

    pub(super) fn layer(&self) -> Layer {
        self.runs[self.runs.len() - 1].0
    }

    pub(super) fn set_layer(&mut self, layer: Layer) {
        let start = self.quads.len();
        self.runs.pop_if(|run| run.1 == start);
        if self.runs.last().is_none_or(|run| run.0 != layer) {
            self.runs.push((layer, start));
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad, color: Color) {
        let color = color.into();
        self.quads.push(Quad { color, ..quad });
    }

    /// The quads by layer, and within a layer as they came. A counting sort, when it takes one.
    pub(super) fn back_to_front(&mut self) -> &[Quad] {
        let runs = || ranges(&self.runs, self.quads.len());
        if runs().is_sorted_by_key(|(layer, _)| layer) {
            return &self.quads;
        }
        let mut next = [0; LAYERS + 1];
        for (layer, range) in runs() {
            next[layer + 1] += range.len();
        }
        for layer in 0..LAYERS {
            next[layer + 1] += next[layer];
        }
        self.sorted.resize(self.quads.len(), Quad::default());
        for (layer, range) in runs() {
            let length = range.len();
            self.sorted[next[layer]..][..length].copy_from_slice(&self.quads[range]);
            next[layer] += length;
        }
        &self.sorted
    }
}

fn ranges(runs: &[(Layer, usize)], end: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let ends = runs.iter().skip(1).map(|run| run.1).chain([end]);
    runs.iter()
        .zip(ends)
        .map(|(&(layer, start), end)| (layer.0.into(), start..end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quads_come_out_as_a_stable_sort_by_layer_would_have_them() {
        let mut batch = Batch::with_capacity(8);
        for (count, stride) in [(500, 77), (0, 1), (200, 1), (40, 0), (300, 128)] {
            batch.clear();
            let mut expected: Vec<_> = (0..count).map(|n| ((n / 3 * stride) as u8, n)).collect();
            for &(layer, n) in &expected {
                batch.set_layer(Layer(9));
                batch.set_layer(Layer(layer));
                let quad = Quad::new(Kind::Box, [n as f32; 2], [1.0; 2], [0; 4]);
                batch.push(quad, Color::WHITE);
            }
            expected.sort_by_key(|&(layer, _)| layer);
            let order = batch.back_to_front().iter().map(|q| q.center[0] as u32);
            assert!(order.eq(expected.iter().map(|&(_, n)| n)));
        }
    }
}
