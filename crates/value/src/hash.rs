//! A hash that is the same on every platform.
//!
//! It is 64-bit FNV-1a over postcard's encoding, on which stored recordings rely. It departs from that only
//! where equal values would differ, or postcard has no encoding:
//!
//! - Every NaN is the standard one.
//! - The items of a hash map or set of two or more, and of a map of unknown length, are hashed one by one
//!   and added up.
//! - A length that is not known at the start comes at the end.

use serde::Serialize;

use crate::error::Error;
use crate::walk::{Leaf, Order, Shape, Sink, walk};

const START: u64 = 0xcbf2_9ce4_8422_2325;

/// Hashes serde values without allocating. Equal values have equal hashes on every platform, whatever the
/// order of a hash map or the bits of a NaN.
///
/// A newtype struct with `#[serde(rename = "kumiki::Unhashed")]` is left out, and still saved.
///
/// ```
/// use std::collections::HashSet;
///
/// let [a, b] = [HashSet::from([1, 2, 3]), HashSet::from([3, 2, 1])].map(|set| {
///     let mut hasher = kumiki_value::Hasher::new();
///     hasher.add(&set).map(|()| hasher.finish())
/// });
/// assert_eq!(a?, b?);
/// # Ok::<(), kumiki_value::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Hasher(Fnv<false>);

impl Default for Hasher {
    fn default() -> Self {
        Self::new()
    }
}

impl Hasher {
    /// One to which nothing has been added.
    #[inline]
    pub fn new() -> Self {
        Self(Fnv::new())
    }

    /// Adds a value.
    ///
    /// # Errors
    /// If it refuses to serialize.
    #[inline]
    pub fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        walk(&mut self.0, value)
    }

    /// How many collections it has met whose order a hand-written `Serialize` chose.
    #[inline]
    pub(crate) fn unknown_orders(&self) -> usize {
        self.0.unknown_orders
    }

    /// The hash, mixed well enough that any of its bytes can stand for it, and that hashes can be added up.
    #[inline]
    pub fn finish(&self) -> u64 {
        mix(self.0.state)
    }

    /// The hash as FNV-1a leaves it.
    #[inline]
    pub fn unmixed(&self) -> u64 {
        self.0.state
    }
}

/// A hash by which to tell whether a value came back as it was. It covers names and types too, and no order
/// that may be a hash map's.
pub(crate) fn fingerprint(value: &impl Serialize) -> Result<u64, Error> {
    let mut hash = Fnv::<true>::new();
    walk(&mut hash, value).map(|()| hash.state)
}

#[inline]
fn mix(state: u64) -> u64 {
    let mixed = (state ^ (state >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

#[derive(Debug, Clone)]
struct Fnv<const FINGERPRINT: bool> {
    state: u64,
    unknown_orders: usize,
}

struct Group {
    /// Where the order is left out: the state before the group, and the sum of its items so far.
    unordered: Option<(u64, u64)>,
    count: usize,
    has_no_len: bool,
    is_order_unknown: bool,
}

impl<const FINGERPRINT: bool> Fnv<FINGERPRINT> {
    #[inline]
    fn new() -> Self {
        Self {
            state: START,
            unknown_orders: 0,
        }
    }

    #[inline]
    fn byte(&mut self, byte: u8) {
        self.state = (self.state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }

    #[inline]
    fn varint(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8);
    }

    #[inline]
    fn end_item(&mut self, group: &mut Group) {
        if let Some((_, sum)) = &mut group.unordered {
            *sum = sum.wrapping_add(mix(self.state));
            self.state = START;
        }
    }
}

impl<const FINGERPRINT: bool> Sink for Fnv<FINGERPRINT> {
    type Group = Group;

    #[inline(always)]
    fn leaf(&mut self, leaf: Leaf) {
        if FINGERPRINT {
            self.byte(match leaf {
                Leaf::Unsigned(_, size) => 32 + size as u8,
                Leaf::Signed(_, size) => 64 + size as u8,
                Leaf::Bool(_) => 2,
                Leaf::F32(_) => 3,
                Leaf::F64(_) => 4,
                Leaf::Char(_) => 5,
                Leaf::Text(_) => 6,
                Leaf::Bytes(_) => 7,
                Leaf::None => 8,
                Leaf::Unit => 9,
            });
        }
        match leaf {
            Leaf::Bool(flag) => self.byte(flag.into()),
            Leaf::Unsigned(number, 1) => self.byte(number as u8),
            Leaf::Signed(number, 1) => self.byte(number as u8),
            Leaf::Unsigned(number, _) => self.varint(number),
            Leaf::Signed(number, _) => self.varint(((number << 1) ^ (number >> 127)) as u128),
            Leaf::F32(number) if number.is_nan() => self.raw(&0x7fc0_0000_u32.to_le_bytes()),
            Leaf::F64(number) if number.is_nan() => self.raw(&(0x7ff8_u64 << 48).to_le_bytes()),
            Leaf::F32(number) => self.raw(&number.to_le_bytes()),
            Leaf::F64(number) => self.raw(&number.to_le_bytes()),
            Leaf::Char(letter) => {
                self.byte(letter.len_utf8() as u8);
                self.raw(letter.encode_utf8(&mut [0; 4]).as_bytes());
            }
            Leaf::Text(len) | Leaf::Bytes(len) => self.varint(len as u128),
            Leaf::None => self.byte(0),
            Leaf::Unit => {}
        }
    }

    #[inline]
    fn raw(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.byte(byte);
        }
    }

    #[inline]
    fn some(&mut self) {
        self.byte(1);
    }

    #[inline]
    fn variant(&mut self, index: u32, _: &'static str, _: bool) {
        self.varint(index.into());
    }

    #[inline]
    fn named(&mut self, name: &'static str) {
        if FINGERPRINT {
            self.raw(name.as_bytes());
        }
    }

    #[inline]
    fn enters(&self, name: &'static str) -> bool {
        FINGERPRINT || name != "kumiki::Unhashed"
    }

    #[inline]
    fn field(&mut self, name: &'static str) {
        self.named(name);
    }

    #[inline(always)]
    fn open(&mut self, shape: Shape) -> Group {
        let (has_no_len, order) = match shape {
            Shape::Tuple | Shape::Struct => (false, Order::Kept),
            // A struct with a flattened field, which may be a hash map.
            Shape::Map(None, _) => (true, Order::Arbitrary),
            Shape::Sequence(None, order) => (true, order),
            Shape::Sequence(Some(len), order) | Shape::Map(Some(len), order) => {
                self.varint(len as u128);
                (false, if len < 2 { Order::Kept } else { order })
            }
        };
        let is_unordered = order == Order::Arbitrary || FINGERPRINT && order == Order::Unknown;
        Group {
            unordered: is_unordered.then(|| (std::mem::replace(&mut self.state, START), 0)),
            count: 0,
            has_no_len,
            is_order_unknown: order == Order::Unknown,
        }
    }

    #[inline]
    fn item(&mut self, group: &mut Group) {
        self.end_item(group);
        group.count += 1;
    }

    #[inline(always)]
    fn close(&mut self, mut group: Group) {
        self.end_item(&mut group);
        if let Some((before, sum)) = group.unordered {
            self.state = before;
            self.raw(&sum.to_le_bytes());
        }
        if group.has_no_len {
            self.varint(group.count as u128);
        }
        self.unknown_orders += usize::from(group.is_order_unknown && group.count >= 2);
    }
}
