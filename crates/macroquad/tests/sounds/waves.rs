//! Counts the waves of the test tone in what was heard.

pub(crate) const WAVES: usize = 220;

/// The index at which each wave rises through a quarter of its height. A codec's faint ringing
/// before and after the tone is not counted.
pub(crate) fn rises(samples: impl IntoIterator<Item = f32>) -> Vec<usize> {
    let mut high = false;
    let rising = samples.into_iter().enumerate().filter(|&(_, sample)| {
        let was = high;
        high = sample > if was { -0.125 } else { 0.125 };
        high && !was
    });
    rising.map(|(index, _)| index).collect()
}
