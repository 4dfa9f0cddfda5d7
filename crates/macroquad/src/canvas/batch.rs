//! One frame's quads, and their order.

use std::ops::Range;

use kumiki_services::Layer;

use super::projection::View;
use super::quad::{Mode, Quad};

/// A place in the order of a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(i32);

impl Rank {
    /// That of ambient light. No number has this rank or the default.
    const BOTTOM: Self = Self(i32::MIN);

    #[inline]
    fn of(depth: f32) -> Self {
        // A float's bits, less its sign, rise with its size.
        let size = depth.abs().to_bits() as i32;
        Self(if depth < 0.0 { -size } else { size })
    }
}

/// That of what has no depth.
impl Default for Rank {
    fn default() -> Self {
        Self(i32::MIN + 1)
    }
}

/// What the quads of one draw call have in common.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct State {
    pub(super) page: u16,
    pub(super) mode: Mode,
    /// An index into the batch's views.
    pub(super) view: u32,
}

/// What the quads of a run have in common.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    layer: Layer,
    rank: Rank,
    /// Whether they are on the screen already.
    shown: bool,
    state: State,
}

/// Quads that one draw call can draw.
#[derive(Clone, Default)]
pub(super) struct Call {
    pub(super) state: State,
    /// Their layer, if it is one of light.
    pub(super) light: Option<Layer>,
    rank: Rank,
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
    depth: Option<f32>,
    /// Which layers are of light.
    lights: [bool; LAYERS],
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
            depth: None,
            lights: [false; LAYERS],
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
        self.depth = None;
        self.lights.fill(false);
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

    pub(super) fn depth(&self) -> Option<f32> {
        self.depth
    }

    #[inline]
    pub(super) fn set_depth(&mut self, depth: Option<f32>) {
        self.depth = depth.filter(|depth| !depth.is_nan());
        let rank = self.depth.map_or_else(Rank::default, Rank::of);
        self.start_run(Key { rank, ..self.key });
    }

    /// Makes the present layer one of light, with `ambient` under all else on it.
    pub(super) fn light(&mut self, ambient: Option<Quad>) {
        self.lights[usize::from(self.key.layer.0)] = true;
        let key = self.key;
        self.start_run(Key {
            rank: Rank::BOTTOM,
            ..key
        });
        if let Some(quad) = ambient {
            self.push_shape(quad);
        }
        self.start_run(key);
    }

    pub(super) fn view(&self) -> View {
        self.views[self.key.state.view as usize]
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
        let mut key = self.key;
        key.state.view = index as u32;
        self.start_run(key);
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
    pub(super) fn push(&mut self, page: u16, mode: Mode, quad: Quad) {
        if (page, mode) != (self.key.state.page, self.key.state.mode) {
            let state = State {
                page,
                mode,
                ..self.key.state
            };
            self.start_run(Key { state, ..self.key });
        }
        self.quads.push(quad);
    }

    /// A shape reads no texture, and so leaves the page as it is.
    pub(super) fn push_shape(&mut self, quad: Quad) {
        self.push(self.key.state.page, Mode::Cover, quad);
    }

    /// Leaves what is now on layers up to `top` out of [`Batch::back_to_front`].
    pub(super) fn mark_shown(&mut self, top: Layer) {
        for (key, _) in &mut self.runs {
            key.shown |= key.layer <= top;
        }
        self.start_run(self.key);
    }

    /// The quads of the layers up to `top`: by layer, then by depth, and then as they came.
    pub(super) fn back_to_front(&mut self, top: Layer) -> Ordered<'_> {
        let call = |key: Key, quads| {
            let layer = usize::from(key.layer.0);
            let call = Call {
                state: key.state,
                light: self.lights[layer].then_some(key.layer),
                rank: key.rank,
                quads,
            };
            (layer, call)
        };
        let runs = || {
            let ends = self.runs.iter().skip(1).map(|run| run.1);
            (self.runs.iter().zip(ends.chain([self.quads.len()])))
                .filter(move |&(&(key, start), end)| key.layer <= top && !key.shown && start < end)
                .map(|(&(key, start), end)| call(key, start..end))
        };
        self.calls.clear();
        let in_order = runs().is_sorted_by_key(|(layer, call)| (layer, call.rank));
        if in_order {
            self.calls.extend(runs().map(|(_, call)| call));
        } else {
            // A counting sort by layer.
            let mut next = [0; LAYERS + 1];
            runs().for_each(|(layer, _)| next[layer + 1] += 1);
            (0..LAYERS).for_each(|layer| next[layer + 1] += next[layer]);
            self.calls.resize(next[LAYERS], Call::default());
            for (layer, call) in runs() {
                self.calls[next[layer]] = call;
                next[layer] += 1;
            }
            let mut start = 0;
            for end in next {
                // Unlike the stable sort, this does not allocate.
                self.calls[start..end].sort_unstable_by_key(|call| (call.rank, call.quads.start));
                start = end;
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
            let joins = (next.state, next.light, next.quads.start)
                == (call.state, call.light, call.quads.end);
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
    use crate::canvas::quad::Kind;

    const TOP: Layer = Layer(u8::MAX);

    fn push(batch: &mut Batch, n: u32) {
        batch.push_shape(Quad::new(Kind::Box, [n as f32; 2], [1.0; 2], [0; 4]));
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
    fn quads_come_out_as_a_stable_sort_by_layer_and_depth_would_have_them() {
        let mut batch = Batch::with_capacity(8);
        for (count, stride) in [(500, 77), (0, 1), (200, 1), (40, 0), (300, 128)] {
            batch.clear();
            let mut expected: Vec<_> = (0..count).map(|n| ((n / 3 * stride) as u8, n)).collect();
            let depths = [
                None,
                Some(0.0),
                Some(-0.0),
                Some(-2.5),
                Some(f32::NEG_INFINITY),
                Some(1e-40),
                Some(7.0),
            ];
            let depth = |n: u32| depths[(n * stride % 7) as usize];
            for &(layer, n) in &expected {
                batch.set_depth(depth(n));
                batch.set_layer(Layer(9));
                batch.set_layer(Layer(layer));
                push(&mut batch, n);
            }
            expected.sort_by(|a, b| (a.0, depth(a.1)).partial_cmp(&(b.0, depth(b.1))).unwrap());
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
