//! Frames timed in ticks.

/// Which cell of a [`Sheet`](super::Sheet) shows, so many ticks after an animation began.
///
/// Write one out as below, or take it from a tag of an Aseprite file, which `kumiki-level` reads.
///
/// It has no state. The game keeps a count of ticks, which can be saved and rewound like any other number.
///
/// ```
/// use kumiki_services::Animation;
///
/// const RUN: Animation = Animation::new(&[4, 5, 6, 5], 6);
/// assert_eq!([0, 6, 23, 24].map(|ticks| RUN.frame(ticks)), [4, 5, 5, 4]);
///
/// const STRIKE: Animation = Animation::timed(&[(8, 10), (9, 2)]).once();
/// assert_eq!((STRIKE.frame(500), STRIKE.is_over(12)), (9, true));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Animation<'a> {
    frames: Frames<'a>,
    end: End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    Never,
    Once,
    After(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Frames<'a> {
    Even(&'a [u32], u32),
    Timed(&'a [(u32, u32)]),
}

impl<'a> Animation<'a> {
    /// A loop that shows each of these cells for `ticks_each` ticks.
    #[inline]
    pub const fn new(cells: &'a [u32], ticks_each: u32) -> Self {
        Self {
            frames: Frames::Even(cells, ticks_each),
            end: End::Never,
        }
    }

    /// A loop of cells, each paired with the ticks that it shows for.
    #[inline]
    pub const fn timed(frames: &'a [(u32, u32)]) -> Self {
        Self {
            frames: Frames::Timed(frames),
            end: End::Never,
        }
    }

    /// Plays once, and then stays on the last cell.
    #[must_use]
    #[inline]
    pub const fn once(mut self) -> Self {
        self.end = End::Once;
        self
    }

    /// Loops for so many ticks, and then stays on the cell that it has reached.
    #[must_use]
    #[inline]
    pub const fn lasting(mut self, ticks: u64) -> Self {
        self.end = End::After(ticks);
        self
    }

    /// The ticks that it takes to reach its end, or to go once round if it has none.
    #[inline]
    pub fn duration(&self) -> u64 {
        match self.end {
            End::Never | End::Once => self.round(),
            End::After(ticks) => ticks,
        }
    }

    /// Whether it has played to its end, which a loop never has.
    #[inline]
    pub fn is_over(&self, ticks: u64) -> bool {
        self.end != End::Never && ticks >= self.duration()
    }

    /// The cell that shows after so many ticks; 0 if there are no cells.
    #[inline]
    pub fn frame(&self, ticks: u64) -> u32 {
        let mut left = match self.end {
            End::Never => ticks % self.round().max(1),
            End::Once => ticks,
            End::After(end) => ticks.min(end.saturating_sub(1)) % self.round().max(1),
        };
        let mut shown = 0;
        for (cell, length) in self.frames() {
            shown = cell;
            match left.checked_sub(length.into()) {
                Some(rest) => left = rest,
                None => break,
            }
        }
        shown
    }

    #[inline]
    fn round(&self) -> u64 {
        self.frames().map(|(_, ticks)| u64::from(ticks)).sum()
    }

    #[inline]
    fn frames(&self) -> impl Iterator<Item = (u32, u32)> {
        let (even, each, timed) = match self.frames {
            Frames::Even(cells, each) => (cells, each, &[][..]),
            Frames::Timed(frames) => (&[][..], 0, frames),
        };
        even.iter()
            .map(move |&cell| (cell, each))
            .chain(timed.iter().copied())
    }
}
