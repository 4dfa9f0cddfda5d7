//! Writing the encoding.

use serde::Serialize;

use super::tag::{self, MOST_DEPTH, TOO_DEEP};
use crate::error::Error;
use crate::walk::{Leaf, Order, Shape, Sink, walk};

/// Adds a value's encoding to `out`. Only a hash map or set makes it allocate, to be sorted.
///
/// [`encode_checked`](crate::encode_checked) also makes sure that the value's type can read it back.
///
/// # Errors
/// If the value refuses to serialize, or is nested too deep.
pub fn encode(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) -> Result<(), Error> {
    walk(&mut Writer { out, depth: 0 }, value)
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    depth: usize,
}

impl Writer<'_> {
    fn number(&mut self, tag: u8, mut number: u128) {
        self.out.push(tag);
        while number >= 0x80 {
            self.out.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.out.push(number as u8);
    }

    fn float(&mut self, tag: u8, bytes: &[u8]) {
        self.out.push(tag);
        self.raw(bytes);
    }

    /// Sorts the items that start at these places, the last of which runs to the end.
    fn sort(&mut self, starts: &[usize]) {
        let Some(&first) = starts.first() else { return };
        let ends = starts[1..].iter().copied().chain([self.out.len()]);
        let all = self.out.split_off(first);
        let ranges = starts.iter().zip(ends);
        let mut items = Vec::from_iter(ranges.map(|(start, end)| &all[start - first..end - first]));
        items.sort_unstable();
        items.into_iter().for_each(|item| self.raw(item));
    }
}

impl Sink for Writer<'_> {
    /// Where each item starts, if they are to be sorted.
    type Group = Option<Vec<usize>>;

    #[inline]
    fn leaf(&mut self, leaf: Leaf) {
        match leaf {
            Leaf::Unsigned(small, _) if small < tag::UNSIGNED.into() => self.out.push(small as u8),
            Leaf::Unsigned(number, _) => self.number(tag::UNSIGNED, number),
            Leaf::Signed(number @ 0.., size) => self.leaf(Leaf::Unsigned(number as u128, size)),
            Leaf::Signed(number, _) => self.number(tag::NEGATIVE, !number as u128),
            Leaf::Bool(false) => self.out.push(tag::FALSE),
            Leaf::Bool(true) => self.out.push(tag::TRUE),
            Leaf::F32(number) => self.float(tag::F32, &number.to_le_bytes()),
            Leaf::F64(number) => self.float(tag::F64, &number.to_le_bytes()),
            Leaf::Char(letter) => self.number(tag::CHAR, letter.into()),
            Leaf::Text(len) => self.number(tag::TEXT, len as u128),
            Leaf::Bytes(len) => self.number(tag::BYTES, len as u128),
            Leaf::None => self.out.push(tag::NONE),
            Leaf::Unit => self.out.push(tag::UNIT),
        }
    }

    fn raw(&mut self, bytes: &[u8]) {
        // A little more, so that the ends of what holds a large block do not double the room.
        self.out.reserve(bytes.len() + bytes.len() / 16);
        self.out.extend_from_slice(bytes);
    }

    fn some(&mut self) {
        self.out.push(tag::SOME);
    }

    fn variant(&mut self, _: u32, name: &'static str, is_unit: bool) {
        if !is_unit {
            self.out.push(tag::MAP);
        }
        self.field(name);
    }

    fn end_variant(&mut self) {
        self.out.push(tag::END);
    }

    fn open(&mut self, shape: Shape) -> Self::Group {
        let (tag, order) = match shape {
            Shape::Tuple => (tag::LIST, Order::Kept),
            Shape::Struct => (tag::MAP, Order::Kept),
            Shape::Sequence(_, order) => (tag::LIST, order),
            Shape::Map(_, order) => (tag::MAP, order),
        };
        self.out.push(tag);
        (order == Order::Arbitrary).then(Vec::new)
    }

    #[inline]
    fn item(&mut self, group: &mut Self::Group) {
        if let Some(starts) = group {
            starts.push(self.out.len());
        }
    }

    fn field(&mut self, name: &'static str) {
        self.leaf(Leaf::Text(name.len()));
        self.raw(name.as_bytes());
    }

    fn close(&mut self, group: Self::Group) {
        if let Some(starts) = group {
            self.sort(&starts);
        }
        self.out.push(tag::END);
    }

    #[inline]
    fn part<T: Serialize + ?Sized>(
        &mut self,
        _: &T,
        walk: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.depth > MOST_DEPTH {
            return Err(Error::new(TOO_DEEP));
        }
        self.depth += 1;
        let walked = walk(self);
        self.depth -= 1;
        walked
    }
}
