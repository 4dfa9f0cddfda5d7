use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::num::{NonZeroU16, NonZeroU64};

const GENERATION_SHIFT: u32 = 24;
const POOL_SHIFT: u32 = 48;
pub(crate) const INDEX_MASK: u64 = (1 << GENERATION_SHIFT) - 1;
/// The generation of a retired slot. No handle is issued with it.
pub(crate) const RETIRED: u32 = (1 << (POOL_SHIFT - GENERATION_SHIFT)) - 1;

/// A handle without its type. From the top: 16 bits of pool identity, 24 of generation and 24 of slot index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Raw(pub(crate) NonZeroU64);

impl Raw {
    #[inline]
    pub(crate) fn new(pool: NonZeroU16, generation: u32, index: usize) -> Self {
        let bits = u64::from(pool.get()) << POOL_SHIFT
            | u64::from(generation) << GENERATION_SHIFT
            | index as u64;
        Self(NonZeroU64::new(bits).expect("the pool's identity is not zero"))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0.get() & INDEX_MASK) as usize
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        generation_of(self.0.get())
    }

    #[inline]
    pub(crate) fn pool(self) -> u16 {
        (self.0.get() >> POOL_SHIFT) as u16
    }

    #[inline]
    pub(crate) fn next_generation(self) -> Self {
        Self(self.0.saturating_add(1 << GENERATION_SHIFT))
    }

    #[inline]
    pub(crate) fn typed<T>(self) -> Handle<T> {
        Handle {
            raw: self,
            target: PhantomData,
        }
    }
}

#[inline]
pub(crate) fn generation_of(bits: u64) -> u32 {
    (bits >> GENERATION_SHIFT) as u32 & RETIRED
}

/// Names one object in one [`Pool`](crate::Pool), until that object is released and never again.
///
/// It is `Copy`, `Send` and `Sync` whatever `T` is, and takes 8 bytes, also inside an `Option`.
///
/// A handle carries its pool's identity, which depends on how many pools the process made before. So that replays
/// agree, `Hash` and `Debug` leave the identity out, and `Ord` looks at it only to break a tie. `==`,
/// [`to_bits`](Self::to_bits) and serde include it.
///
/// It has 16 bits of identity, 24 of generation and 24 of slot. A slot whose generations are used
/// up is retired, and a new one takes its place. Room for 64 such slots is reserved, and a later
/// one may allocate.
///
/// ```
/// use kumiki_pool::{Handle, Pool};
///
/// let mut names = Pool::new();
/// let boss = names.insert("boss")?;
/// let user_data: u64 = boss.to_bits();
/// assert_eq!(Handle::from_bits(user_data), Some(boss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Handle<T> {
    pub(crate) raw: Raw,
    target: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The handle as a number, never zero, for a script or a physics engine's user data. It includes the pool's
    /// identity, so keep it out of a replay's checksum: hash the handle itself.
    pub const fn to_bits(self) -> u64 {
        self.raw.0.get()
    }

    /// The handle that [`to_bits`](Self::to_bits) came from; `None` for zero. Any other number is safe to try: a
    /// pool refuses bits that name none of its live objects.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(bits) => Some(Self {
                raw: Raw(bits),
                target: PhantomData,
            }),
            None => None,
        }
    }

    /// The slot's number: small, fixed while the object lives, and shared with no other live object of its pool.
    /// It suits a side table. It is not a position in [`as_slice`](crate::Pool::as_slice).
    pub fn index(self) -> usize {
        self.raw.index()
    }

    /// How many objects had the slot before this one.
    pub fn generation(self) -> u32 {
        self.raw.generation()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |raw: Raw| (raw.index(), raw.generation(), raw.pool());
        key(self.raw).cmp(&key(other.raw))
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.to_bits() & ((1 << POOL_SHIFT) - 1));
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}v{})", self.index(), self.generation())
    }
}

impl<T> From<Handle<T>> for u64 {
    fn from(handle: Handle<T>) -> Self {
        handle.to_bits()
    }
}
