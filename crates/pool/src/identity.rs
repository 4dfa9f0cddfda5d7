//! The number that tells one pool's handles from another's.

use core::num::NonZeroU16;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

static NEXT: AtomicU32 = AtomicU32::new(0);

/// One bit for each identity that arrived in a save, so that the counter passes over it when it next gets there.
#[cfg(feature = "serde")]
static LOADED: [AtomicU32; 1 << 11] = [const { AtomicU32::new(0) }; 1 << 11];

#[cfg(feature = "serde")]
fn loaded_bit(identity: NonZeroU16) -> (&'static AtomicU32, u32) {
    (
        &LOADED[usize::from(identity.get() / 32)],
        1 << (identity.get() % 32),
    )
}

#[cfg(feature = "serde")]
pub(crate) fn claim(identity: NonZeroU16) {
    let (word, bit) = loaded_bit(identity);
    word.fetch_or(bit, Relaxed);
}

pub(crate) fn next() -> NonZeroU16 {
    loop {
        let Some(identity) = NonZeroU16::new(NEXT.fetch_add(1, Relaxed) as u16) else {
            continue;
        };
        #[cfg(feature = "serde")]
        {
            let (word, bit) = loaded_bit(identity);
            if word.fetch_and(!bit, Relaxed) & bit != 0 {
                continue;
            }
        }
        return identity;
    }
}
