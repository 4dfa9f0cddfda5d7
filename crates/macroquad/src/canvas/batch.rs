//! One frame's quads, and their order.

use std::ops::Range;

use kumiki_services::{Color, Layer};

use super::atlas::Region;
use super::projection::View;

/// How the shader fills a quad. It knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(super) enum Kind {
    Image = 0,
    DistanceField = 2,
    Box = 3,
    /// The first number of the region is the radius of the hole, in 65,535ths of the whole.
    Ring = 4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Fill {
    pub(super) kind: Kind,
    pub(super) additive: bool,
    pub(super) nearest: bool,
    pub(super) transposed: bool,
}

/// One instance, laid out as the vertex shader reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Quad {
    pub(super) center: [f32; 2],
    pub(super) half: [f32; 2],
    pub(super) rotation: f32,
    pub(super) fill: Fill,
    pub(super) region: Region,
    pub(super) color: [u8; 4],
}

impl Quad {
    pub(super) fn new(kind: Kind, center: [f32; 2], half: [f32; 2], region: Region) -> Self {
        let fill = Fill {
            kind,
            additive: false,
            nearest: false,
            transposed: false,
        };
        Self {
            center,
            half,
            rotation: 0.0,
            fill,
            region,
            color: [0; 4],
        }
    }

    pub(super) fn colored(self, color: Color) -> Self {
        Self {
            color: color.into(),
            ..self
        }
    }
}

/// What the quads of a run have in common.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    layer: Layer,
    /// Whether they are on the screen already.
    shown: bool,
    page: u16,
    /// An index into the batch's views.
    view: u32,
}

/// Quads that one draw call can draw.
#[derive(Clone, Default)]
pub(super) struct Call {
    pub(super) page: u16,
    pub(super) view: u32,
    pub(super) quads: Range<usize>,
}

/// What [`Batch::back_to_front`] gives.
pub(super) struct Ordered<'a> {
    pub(super) calls: &'a [Call],
    pub(super) quads: &'a [Quad],
    pub(super) views: &'a [View],
}

const LAYERS: usize = 1 << u8::BITS;
/// The views that a frame holds without allocating.
const VIEWS: usize = 256;

pub(super) struct Batch {
    quads: Vec<Quad>,
    /// That of the last run.
    key: Key,
    /// Where each stretch of quads with one key starts. Never empty.
    runs: Vec<(Key, usize)>,
    views: Vec<View>,
    sorted: Vec<Quad>,
    calls: Vec<Call>,
}

impl Batch {
    pub(super) fn with_capacity(quads: usize) -> Self {
        let mut batch = Self {
            quads: Vec::with_capacity(quads),
            key: Key::default(),
            runs: Vec::with_capacity(quads + 1),
            views: Vec::with_capacity(VIEWS),
            sorted: Vec::with_capacity(quads),
            calls: Vec::with_capacity(quads),
        };
        batch.clear();
        batch
    }

    pub(super) fn reserve(&mut self, quads: usize) {
        fn hold<T>(list: &mut Vec<T>, len: usize) {
            list.reserve_exact(len.saturating_sub(list.len()));
        }
        hold(&mut self.quads, quads);
        hold(&mut self.runs, quads + 1);
        hold(&mut self.sorted, quads);
        hold(&mut self.calls, quads);
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        self.views.clear();
        self.views.push(View::default());
        self.start_run(Key::default());
    }

    pub(super) fn len(&self) -> usize {
        self.quads.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.quads.capacity()
    }

    pub(super) fn layer(&self) -> Layer {
        self.key.layer
    }

    pub(super) fn set_layer(&mut self, layer: Layer) {
        self.start_run(Key { layer, ..self.key });
    }

    pub(super) fn view(&self) -> View {
        self.views[self.key.view as usize]
    }

    pub(super) fn set_view(&mut self, view: View) {
        // A game goes to and fro between a few views, and runs in the same one can share a draw call.
        let mut recent = (0..self.views.len()).rev().take(16);
        let index = recent
            .find(|&index| self.views[index] == view)
            .unwrap_or_else(|| {
                self.views.push(view);
                self.views.len() - 1
            });
        self.start_run(Key {
            view: index as u32,
            ..self.key
        });
    }

    /// Shapes read no texture, and so leave the page as it is.
    #[inline]
    pub(super) fn set_page(&mut self, page: u16) {
        if page != self.key.page {
            self.start_run(Key { page, ..self.key });
        }
    }

    #[inline(never)]
    fn start_run(&mut self, key: Key) {
        let start = self.quads.len();
        self.key = key;
        self.runs.pop_if(|run| run.1 == start);
        if self.runs.last().is_none_or(|run| run.0 != key) {
            self.runs.push((key, start));
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        self.quads.push(quad);
    }

    /// Leaves what is now on layers up to `top` out of [`Batch::back_to_front`].
    pub(super) fn mark_shown(&mut self, top: Layer) {
        for (key, _) in &mut self.runs {
            key.shown |= key.layer <= top;
        }
        self.start_run(self.key);
    }

    /// The quads of the layers up to `top`, by layer, and within a layer as they came.
    pub(super) fn back_to_front(&mut self, top: Layer) -> Ordered<'_> {
        let runs = || {
            let ends = self
                .runs
                .iter()
                .skip(1)
                .map(|run| run.1)
                .chain([self.quads.len()]);
            (self.runs.iter().zip(ends))
                .filter(move |&(&(key, start), end)| key.layer <= top && !key.shown && start < end)
                .map(
                    |(
                        &(
                            Key {
                                layer, page, view, ..
                            },
                            start,
                        ),
                        end,
                    )| {
                        (
                            usize::from(layer.0),
                            Call {
                                page,
                                view,
                                quads: start..end,
                            },
                        )
                    },
                )
        };
        self.calls.clear();
        let in_order = runs().is_sorted_by_key(|(layer, _)| layer);
        if in_order {
            self.calls.extend(runs().map(|(_, call)| call));
        } else {
            // A counting sort.
            let mut next = [0; LAYERS + 1];
            runs().for_each(|(layer, _)| next[layer + 1] += 1);
            (0..LAYERS).for_each(|layer| next[layer + 1] += next[layer]);
            self.calls.resize(next[LAYERS], Call::default());
            for (layer, call) in runs() {
                self.calls[next[layer]] = call;
                next[layer] += 1;
            }
            self.sorted.clear();
            for call in &mut self.calls {
                let start = self.sorted.len();
                self.sorted
                    .extend_from_slice(&self.quads[call.quads.clone()]);
                call.quads = start..self.sorted.len();
            }
        }
        self.calls.dedup_by(|next, call| {
            let joins =
                (next.page, next.view, next.quads.start) == (call.page, call.view, call.quads.end);
            if joins {
                call.quads.end = next.quads.end;
            }
            joins
        });
        Ordered {
            calls: &self.calls,
            quads: if in_order { &self.quads } else { &self.sorted },
            views: &self.views,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP: Layer = Layer(u8::MAX);

    fn push(batch: &mut Batch, n: u32) {
        batch.push(Quad::new(Kind::Box, [n as f32; 2], [1.0; 2], [0; 4]));
    }

    fn order(batch: &mut Batch, top: Layer) -> Vec<u32> {
        let ordered = batch.back_to_front(top);
        let quads = ordered
            .calls
            .iter()
            .flat_map(|call| &ordered.quads[call.quads.clone()]);
        quads.map(|quad| quad.center[0] as u32).collect()
    }

    #[test]
    fn quads_come_out_as_a_stable_sort_by_layer_would_have_them() {
        let mut batch = Batch::with_capacity(8);
        for (count, stride) in [(500, 77), (0, 1), (200, 1), (40, 0), (300, 128)] {
            batch.clear();
            let mut expected: Vec<_> = (0..count).map(|n| ((n / 3 * stride) as u8, n)).collect();
            for &(layer, n) in &expected {
                batch.set_layer(Layer(9));
                batch.set_layer(Layer(layer));
                push(&mut batch, n);
            }
            expected.sort_by_key(|&(layer, _)| layer);
            assert!(
                order(&mut batch, TOP)
                    .iter()
                    .eq(expected.iter().map(|(_, n)| n))
            );
            assert!(batch.back_to_front(TOP).calls.len() <= 1);
        }
    }

    #[test]
    fn what_has_been_shown_is_not_drawn_again_and_what_follows_it_is() {
        let mut batch = Batch::with_capacity(8);
        for (n, layer) in [(0, 5), (1, 1), (2, 5), (3, 2)] {
            batch.set_layer(Layer(layer));
            push(&mut batch, n);
        }
        assert_eq!(order(&mut batch, Layer(2)), [1, 3]);
        batch.mark_shown(Layer(2));
        assert_eq!(order(&mut batch, TOP), [0, 2]);
        push(&mut batch, 4);
        assert_eq!(order(&mut batch, TOP), [4, 0, 2]);
    }
}
