//! Where a room is solid, for the explorer's picture of it.

/// The samples along a square of the room, unless a side of the room would then have over [`MOST_SAMPLES`].
const SAMPLES: f32 = 4.0;
const MOST_SAMPLES: f32 = 1024.0;

#[derive(Debug, Clone)]
pub(crate) struct Walls {
    pub(crate) corners: [[f32; 2]; 2],
    step: f32,
    columns: usize,
    solid: Vec<bool>,
}

impl Walls {
    /// `None` for a room of no size. `is_solid` is given each sample's centre and width.
    pub(crate) fn sample(
        corners: [[f32; 2]; 2],
        grain: f32,
        is_solid: impl Fn([f32; 2], f32) -> bool,
    ) -> Option<Self> {
        let [min, max] = corners;
        let size = [max[0] - min[0], max[1] - min[1]];
        if !size.iter().all(|side| side.is_finite() && *side > 0.0) {
            return None;
        }
        let step = (grain / SAMPLES).max(size[0].max(size[1]) / MOST_SAMPLES);
        let [columns, rows] = size.map(|side| (side / step).ceil() as usize);
        let center = |index: usize| {
            let cell = [index % columns, index / columns];
            [0, 1].map(|axis| min[axis] + (cell[axis] as f32 + 0.5) * step)
        };
        let solid = (0..columns * rows).map(|index| is_solid(center(index), step));
        Some(Self {
            corners,
            step,
            columns,
            solid: solid.collect(),
        })
    }

    pub(crate) fn is_solid(&self, point: [f32; 2]) -> bool {
        let [min, max] = self.corners;
        let is_inside = (0..2).all(|axis| (min[axis]..max[axis]).contains(&point[axis]));
        let [column, row] = [0, 1].map(|axis| ((point[axis] - min[axis]) / self.step) as usize);
        is_inside && self.solid.get(row * self.columns + column) == Some(&true)
    }
}
