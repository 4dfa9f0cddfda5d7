//! Frames timed in ticks.

/// Which cell of a [`Sheet`](super::Sheet) shows, so many ticks after an animation began.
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
    looping: bool,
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
            looping: true,
        }
    }

    /// A loop of cells, each paired with the ticks that it shows for.
    #[inline]
    pub const fn timed(frames: &'a [(u32, u32)]) -> Self {
        Self {
            frames: Frames::Timed(frames),
            looping: true,
        }
    }

    /// Plays once, and then stays on the last cell.
    #[must_use]
    #[inline]
    pub const fn once(mut self) -> Self {
        self.looping = false;
        self
    }

    /// The ticks that it takes to play once.
    #[inline]
    pub fn duration(&self) -> u64 {
        self.frames().map(|(_, ticks)| u64::from(ticks)).sum()
    }

    /// Whether it has played to its end, which a loop never has.
    #[inline]
    pub fn is_over(&self, ticks: u64) -> bool {
        !self.looping && ticks >= self.duration()
    }

    /// The cell that shows after so many ticks; 0 if there are no cells.
    #[inline]
    pub fn frame(&self, ticks: u64) -> u32 {
        let mut left = if self.looping {
            ticks % self.duration().max(1)
        } else {
            ticks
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
