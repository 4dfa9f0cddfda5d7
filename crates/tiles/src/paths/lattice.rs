//! The points at which a box may stand, and the steps between them.

/// A column and a row.
pub(super) type Node = [i32; 2];

/// The eight directions, clockwise from the right. The odd ones are diagonal.
pub(super) const STEPS: [Node; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];
/// In place of a direction, where a search starts.
pub(super) const START: u8 = 8;

/// The lengths of steps. Their ratio is within two millionths of the square root of 2.
pub(super) const STRAIGHT: u32 = 408;
pub(super) const DIAGONAL: u32 = 577;

/// The directions whose bits are set.
pub(super) fn directions(mut bits: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub(super) fn stepped([x, y]: Node, direction: u8, count: i32) -> Node {
    let [across, down] = STEPS[usize::from(direction)];
    [x + across * count, y + down * count]
}

/// Lines of bits that are set where the way is shut, as it is all round them.
#[derive(Debug, Default)]
struct Lines {
    words: Vec<u64>,
    stride: usize,
}

impl Lines {
    fn reset(&mut self, length: i32, count: i32) {
        self.stride = length as usize / 64 + 3;
        self.words.clear();
        self.words
            .resize(self.stride * (count as usize + 2), u64::MAX);
    }

    fn locate(&self, [along, line]: Node) -> (usize, usize) {
        let bit = (along + 1) as usize;
        ((line + 1) as usize * self.stride + bit / 64, bit % 64)
    }

    fn flip(&mut self, node: Node) {
        let (word, bit) = self.locate(node);
        self.words[word] ^= 1 << bit;
    }

    /// The 64 bits from a node on.
    #[inline]
    fn window(&self, node: Node) -> u64 {
        let (word, bit) = self.locate(node);
        let both = u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word]);
        (both >> bit) as u64
    }
}

#[derive(Debug, Default)]
pub(super) struct Lattice {
    pub(super) size: Node,
    /// By rows, and again by columns.
    lines: [Lines; 2],
    /// For each node, a bit for each direction that it can be left by. No step cuts a corner.
    pub(super) exits: Vec<u8>,
    /// For each direction, what a step adds to an index.
    strides: [isize; 8],
}

impl Lattice {
    /// Shuts every node.
    pub(super) fn reset(&mut self, size @ [width, height]: Node) {
        self.size = size;
        for (index, lines) in self.lines.iter_mut().enumerate() {
            lines.reset(size[index], size[1 - index]);
        }
        self.exits.clear();
        self.exits.resize((width * height) as usize, 0);
        self.strides = STEPS.map(|[x, y]| (y * width + x) as isize);
    }

    pub(super) fn index(&self, [x, y]: Node) -> usize {
        (y * self.size[0] + x) as usize
    }

    pub(super) fn node(&self, index: usize) -> Node {
        [index as i32 % self.size[0], index as i32 / self.size[0]]
    }

    #[inline]
    pub(super) fn beside(&self, index: usize, direction: u8) -> usize {
        index.wrapping_add_signed(self.strides[usize::from(direction % 8)])
    }

    /// The nodes of the lattice from one corner to another, both included.
    pub(super) fn within(&self, min: Node, max: Node) -> impl Iterator<Item = Node> + use<> {
        let [columns, rows] = [0, 1].map(|i| min[i].max(0)..=max[i].min(self.size[i] - 1));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    pub(super) fn is_open(&self, node: Node) -> bool {
        (0..2).all(|i| (0..self.size[i]).contains(&node[i])) && self.lines[0].window(node) & 1 == 0
    }

    /// Opens a node that is shut, or shuts one that is open. Those round it then need [`Self::find_exits`].
    pub(super) fn flip(&mut self, [x, y]: Node) {
        self.lines[0].flip([x, y]);
        self.lines[1].flip([y, x]);
    }

    pub(super) fn find_exits(&mut self, node: Node) {
        let open = (0..8).filter(|&way| self.is_open(node) && self.is_open(stepped(node, way, 1)));
        let open = open.fold(0_u8, |bits, way| bits | 1 << way);
        let (index, flanked) = (self.index(node), open.rotate_left(1) & open.rotate_right(1));
        self.exits[index] = open & (0b0101_0101 | flanked);
    }

    /// The ways on from a node that was come to in a direction. Of paths that are as short, it keeps only the one that
    /// takes its diagonal steps first, and so turns from a straight run only at a corner.
    #[inline]
    pub(super) fn ways_on(&self, index: usize, came: u8) -> u8 {
        let exits = self.exits[index];
        if came == START {
            return exits;
        }
        // Turned so that bit 0 is straight on.
        let wanted = if came % 2 == 1 {
            0b1000_0011
        } else {
            let before = self.exits[self.beside(index, came + 4)];
            let missed = !before.rotate_right(came.into());
            let (right, left) = (missed & 0b10, missed & 0b1000_0000);
            1 | right | right << 1 | left | left >> 1
        };
        exits & wanted.rotate_left(came.into())
    }

    /// Whether all the nodes round each point of a line are open. The points are in columns and rows.
    pub(super) fn is_straight(&self, a: [f32; 2], b: [f32; 2]) -> bool {
        let is_inside =
            |p: [f32; 2]| (0..2).all(|i| p[i] >= 0.0 && p[i] <= (self.size[i] - 1) as f32);
        if !is_inside(a) || !is_inside(b) {
            return false;
        }
        // The fewer lines that it crosses, the fewer words there are to read.
        let side = usize::from((a[1] - b[1]).abs() > (a[0] - b[0]).abs());
        let [a, b] = [a, b].map(|p| [f64::from(p[side]), f64::from(p[1 - side])]);
        let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
        let along_at =
            |line: f64| a[0] + (b[0] - a[0]) * (line.clamp(top, bottom) - a[1]) / (b[1] - a[1]);
        let ceil = |n: f64| n as i32 + i32::from(f64::from(n as i32) < n);
        (top as i32..=ceil(bottom)).all(|line| {
            let [p, q] = match top == bottom {
                true => [a[0], b[0]],
                false => [-1, 1].map(|by| along_at(f64::from(line + by))),
            };
            let (first, last) = (p.min(q) as i32, ceil(p.max(q)));
            (first..=last).step_by(64).all(|along| {
                let open = self.lines[side].window([along, line]).trailing_zeros() as i32;
                open > (last - along).min(63)
            })
        })
    }
}
