/// A [`Frame`](crate::Frame)'s figures at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Bytes spent in this frame. That includes padding, the buffers that vectors have outgrown and, in a frame
    /// that had to grow, the end of each block that was too short for the next request.
    pub used: usize,
    /// The high-water mark: the most bytes that any frame has used, this one included.
    pub peak: usize,
    /// Bytes that a frame can use without touching the heap. With a budget, the budget.
    pub capacity: usize,
    /// Requests turned down, over all frames.
    pub refused: u64,
}

/// A [`FramePool`](crate::FramePool)'s figures at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolStats {
    /// Objects taken in this frame.
    pub live: usize,
    /// The most that any frame has taken, this one included.
    pub peak: usize,
    /// Objects that the pool has made and kept, taken or not.
    pub capacity: usize,
    /// Requests turned down, over all frames.
    pub refused: u64,
}
