//! A small box in 32 bits, so that one subtraction rules out most of those that do not meet it.
//!
//! Two boxes meet if four differences are not negative: the right and bottom of each, less the left and top of the
//! other. Edges are counted in whole [steps](crate::layout::STEPS), and a corner is `x + 256 * y` in 16 bits. Taking one
//! corner from another then leaves a difference in each byte, since whatever overflows a byte cancels out. If the boxes
//! meet, no difference is negative or over 127, so the top bit of every byte is clear.

use kumiki_services::Layers;

/// The most steps that the widths of two boxes may add up to, and their heights.
pub(crate) const SPAN: u32 = 126;

/// How many stamps are tested at once.
pub(crate) const LANES: u32 = 4;

/// A box that is to be found: its top left corner, and above that its bottom right corner, inverted.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stamp(u32);

/// A box that looks for others: a stamp with its corners exchanged.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Seeker(u32);

impl Stamp {
    #[inline]
    pub(crate) fn new([left, top, right, bottom]: [u32; 4]) -> Self {
        let corner = |x: u32, y: u32| x.wrapping_add(y << 8);
        Self(corner(left, top) & 0xffff | !corner(right, bottom) << 16)
    }

    #[inline]
    pub(crate) fn seeker(self) -> Seeker {
        // The one that is added makes up for what the lower corners may borrow in a subtraction.
        Seeker((!self.0).rotate_left(16).wrapping_add(1 << 16))
    }
}

impl Seeker {
    /// A bit for each stamp, which is set if its box meets this one. Now and then it is set for one that does not.
    #[inline(always)]
    pub(crate) fn test(self, stamps: &[Stamp; LANES as usize]) -> u32 {
        // The compiler makes one vector subtraction of this.
        let mut bits = 0;
        for (lane, stamp) in stamps.iter().enumerate() {
            bits |= u32::from(self.0.wrapping_sub(stamp.0) & 0x8080_8080 == 0) << lane;
        }
        bits
    }
}

/// A body's layers and mask, each folded into 16 bits. Layers 16 apart are not told apart.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Filter(u32);

impl Filter {
    #[inline]
    pub(crate) fn new(Layers(layers): Layers, Layers(mask): Layers) -> Self {
        Self((layers | layers >> 16) & 0xffff | (mask | mask << 16) & !0xffff)
    }

    /// False only if neither body looks for a layer that the other is on.
    #[inline]
    pub(crate) fn may_heed(self, other: Self) -> bool {
        self.0 & other.0.rotate_left(16) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::{SPAN, Stamp};

    #[test]
    fn boxes_that_meet_are_found_anywhere_and_near_misses_are_not() {
        for origin in (0..70_000).step_by(251).chain([0x4b3f_ff80, 0x4b40_0000]) {
            for (own, others) in [(0, 0), (5, 31), (SPAN - 31, 31)] {
                let at = origin + 200;
                let seeker = Stamp::new([at, at, at + own, at + own]).seeker();
                let found = |x: u32, y: u32| {
                    seeker.test(&[Stamp::new([x, y, x + others, y + others]); _]) != 0
                };
                let (first, last) = (at - others, at + own);
                for along in first..=last {
                    assert!(
                        found(along, first) && found(along, last),
                        "{origin} {along}"
                    );
                    assert!(
                        found(first, along) && found(last, along),
                        "{origin} {along}"
                    );
                    assert!(
                        !found(along, first - 2) && !found(along, last + 2),
                        "{origin} {along}"
                    );
                    assert!(
                        !found(first - 2, along) && !found(last + 2, along),
                        "{origin} {along}"
                    );
                }
            }
        }
    }
}
