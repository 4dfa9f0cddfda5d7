/// A pool's figures at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Objects in use.
    pub live: usize,
    /// The most that were ever in use at once.
    pub peak: usize,
    /// How many can be in use at once: a fixed pool's limit, or what a growing pool has room for now.
    pub capacity: usize,
    /// Released or warmed objects that wait to be lent.
    pub spare: usize,
    /// Requests turned down because the pool was full.
    pub refused: u64,
    /// Slots that used up their generations and were replaced.
    pub retired: usize,
}
