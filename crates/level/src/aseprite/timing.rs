//! A tag's frames in the order that they play, with milliseconds made into ticks.

use kumiki_services::Animation;

use super::model::{Frame, Tag};
use crate::loaded::Load;

pub(super) struct Timing {
    /// Once round: each frame with its ticks.
    steps: Vec<(u32, u32)>,
    /// The ticks after which it stops.
    end: Option<u64>,
}

impl Timing {
    pub(super) fn of_all(frames: &[Frame], ticks_per_second: u32) -> Self {
        Self {
            steps: steps(0..frames.len() as u32, frames, ticks_per_second),
            end: None,
        }
    }

    pub(super) fn of_tag(tag: &Tag, frames: &[Frame], ticks_per_second: u32) -> Self {
        let mut order = Vec::from_iter(u32::from(tag.from)..=u32::from(tag.to));
        if tag.reverse {
            order.reverse();
        }
        let (length, repeats) = (order.len(), usize::from(tag.repeats));
        let mut shown = length * repeats;
        if tag.ping_pong && length > 1 {
            // The frame at each turn shows once.
            let back = Vec::from_iter(order[1..length - 1].iter().rev().copied());
            order.extend(back);
            shown = 1 + (length - 1) * repeats;
        }
        let steps = steps(order, frames, ticks_per_second);
        let ticks = |steps: &[(u32, u32)]| steps.iter().map(|step| u64::from(step.1)).sum::<u64>();
        let (rounds, rest) = (shown / steps.len(), shown % steps.len());
        let end = (rounds as u64).saturating_mul(ticks(&steps));
        let end = (repeats > 0).then_some(end.saturating_add(ticks(&steps[..rest])));
        Self { steps, end }
    }

    pub(super) fn animation(&self) -> Animation<'_> {
        let endless = Animation::timed(&self.steps);
        self.end.map_or(endless, |end| endless.lasting(end))
    }

    pub(super) fn mark(&self, load: &mut Load<'_>) {
        load.mark_numbers(self.steps.iter().flat_map(|&(frame, ticks)| [frame, ticks]));
        load.mark_numbers(self.end);
    }
}

/// Rounds the time at which each frame ends, and not its length, so that errors do not add up.
/// No frame is skipped, since it may be the one with the hit box.
fn steps(
    order: impl IntoIterator<Item = u32>,
    frames: &[Frame],
    ticks_per_second: u32,
) -> Vec<(u32, u32)> {
    let (mut milliseconds, mut ticks) = (0, 0);
    let step = |frame: u32| {
        milliseconds += u64::from(frames[frame as usize].milliseconds);
        let end = (milliseconds * u64::from(ticks_per_second) + 500) / 1000;
        let length = end.saturating_sub(ticks).max(1);
        ticks += length;
        (frame, length.try_into().unwrap_or(u32::MAX))
    };
    order.into_iter().map(step).collect()
}
