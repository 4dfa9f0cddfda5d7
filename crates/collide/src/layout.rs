//! How large the cells are, and which bucket each one falls in.

use kumiki_services::{Bounds, Layers};

use crate::outline::{Outline, greatest, least};
use crate::packed::Packed;

/// How many bodies are looked at to learn what size is ordinary.
const SAMPLE: usize = 32;

/// Cells are numbered from the origin up to this far each way. The outermost take in everything beyond.
const FARTHEST: f32 = ((1 << 22) - 4) as f32;

/// Adding this to a number within [`FARTHEST`] rounds it to a whole one, which then stands in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// A mapping from points to cells, and from cells to buckets.
///
/// The cells of a row fall in consecutive buckets. If the world is compact, the rows lie end to end and each cell has a
/// bucket to itself. If not, they start at scattered places in a table that wraps round, and cells share buckets.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Layout {
    cells_per_unit: f32,
    /// Round all the bodies.
    world: [f32; 4],
    /// The least that each edge can be, in cells.
    low: [f32; 4],
    /// The greatest.
    high: [f32; 4],
    /// From a cell's bucket to that of the cell below.
    stride: u32,
    offset: u32,
    wrap: u32,
    pub(crate) buckets: usize,
}

impl Layout {
    /// The most buckets that a layout for this many bodies has.
    pub(crate) fn max_buckets(bodies: usize) -> usize {
        bodies.saturating_mul(4).saturating_add(64)
    }

    /// Makes the cells just large enough for the bodies of ordinary size. On the way, it writes down the `bounds` of each.
    pub(crate) fn new(bodies: &[Packed], bounds: &mut [Bounds]) -> Self {
        let (world, mut side) = survey(bodies, bounds);
        if side == 0.0 {
            side = world.extent() / (bodies.len() as f32).sqrt();
        }
        // A little over, so that rounding does not spread the largest ordinary body over three cells.
        let cells_per_unit = 1.0 / greatest(side * 1.01, f32::MIN_POSITIVE);
        let mut layout = Self {
            cells_per_unit,
            world: world.edges(),
            low: [-FARTHEST; 4],
            high: [FARTHEST; 4],
            ..Self::default()
        };
        let cells = layout.cells(&world.bounds);
        let [left, top, right, bottom] = cells.map(|cell| f32::from_bits(cell) - ROUNDER);
        (layout.low, layout.high) = ([left, top, left, top], [right, bottom, right, bottom]);

        // A border of spare cells gives every cell of the world all its neighbours.
        let [left, top, right, bottom] = cells;
        let (columns, rows) = (right - left + 3, bottom - top + 3);
        let limit = Self::max_buckets(bodies.len());
        if u64::from(columns) * u64::from(rows) <= limit as u64 {
            layout.buckets = columns as usize * rows as usize;
            layout.stride = columns;
            layout.offset = (top - 1).wrapping_mul(columns).wrapping_add(left - 1);
            layout.wrap = u32::MAX;
        } else {
            layout.buckets = 1 << limit.ilog2();
            // Steps of the golden ratio keep any run of rows evenly spread over the table.
            layout.stride = (layout.buckets as f64 * 0.618_033_988_749_895) as u32 | 1;
            layout.wrap = (layout.buckets - 1) as u32;
        }
        layout
    }

    pub(crate) fn cell_side(&self) -> f32 {
        1.0 / self.cells_per_unit
    }

    #[inline]
    pub(crate) fn world(&self) -> Bounds {
        let [left, top, right, bottom] = self.world;
        Bounds {
            min: [left, top],
            max: [right, bottom],
        }
    }

    /// The column or row of the left, top, right and bottom edges. An edge beyond the world gets that of the world's edge.
    ///
    /// A greater coordinate never gets a lesser cell. The index relies on nothing else, so rounding cannot lose a contact.
    #[inline]
    pub(crate) fn cells(&self, &Bounds { min, max }: &Bounds) -> [u32; 4] {
        let mut cells = [0; 4];
        for (edge, at) in [min[0], min[1], max[0], max[1]].into_iter().enumerate() {
            let at = greatest(at * self.cells_per_unit, self.low[edge]);
            cells[edge] = (least(at, self.high[edge]) + ROUNDER).to_bits();
        }
        cells
    }

    #[inline]
    pub(crate) fn bucket(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride)
            .wrapping_add(column)
            .wrapping_sub(self.offset)
            & self.wrap
    }

    /// From a cell's bucket to that of the cell below.
    #[inline]
    pub(crate) fn below(&self, bucket: u32) -> u32 {
        bucket.wrapping_add(self.stride) & self.wrap
    }
}

/// The bounds round all the bodies, and the extent of the largest that is of ordinary size.
fn survey(bodies: &[Packed], bounds: &mut [Bounds]) -> (Outline, f32) {
    let limit = ordinary_limit(bodies);
    let (mut outermost, mut largest) = ([f32::INFINITY; 4], 0.0);
    for (outline, bounds) in bodies.iter().map(Packed::outline).zip(bounds) {
        *bounds = outline.bounds;
        // With two edges negated, one vector instruction keeps all four.
        let [left, top, right, bottom] = outline.edges();
        for (outermost, edge) in outermost.iter_mut().zip([left, top, -right, -bottom]) {
            *outermost = least(*outermost, edge);
        }
        let extent = outline.extent();
        largest = greatest(largest, if extent <= limit { extent } else { 0.0 });
    }
    let [left, top, right, bottom] = outermost;
    let bounds = Bounds {
        min: [left, top],
        max: [-right, -bottom],
    };
    (Outline::query(bounds, Layers::NONE), largest)
}

/// The extent beyond which a body is far larger than most.
fn ordinary_limit(bodies: &[Packed]) -> f32 {
    let mut sample = [0.0; SAMPLE];
    let sample = &mut sample[..bodies.len().min(SAMPLE)];
    let step = bodies.len() / sample.len();
    for (n, extent) in sample.iter_mut().enumerate() {
        // An uneven step, since games often insert their kinds of body in a repeating pattern.
        *extent = bodies[n * step + n * n % step].outline().extent();
    }
    let (_, upper_quartile, _) =
        sample.select_nth_unstable_by(sample.len() * 3 / 4, f32::total_cmp);
    2.0 * *upper_quartile
}
