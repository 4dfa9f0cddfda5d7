//! What a walk tells of.

use serde::Serialize;

use super::order::Order;
use crate::error::Error;

/// A value that has no parts.
#[derive(Clone, Copy)]
pub(crate) enum Leaf {
    Bool(bool),
    /// With the size of its type.
    Unsigned(u128, usize),
    Signed(i128, usize),
    F32(f32),
    F64(f64),
    Char(char),
    /// This many bytes follow, through [`Sink::raw`].
    Text(usize),
    Bytes(usize),
    None,
    Unit,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Tuple,
    Struct,
    /// With its length, if it gives one.
    Sequence(Option<usize>, Order),
    Map(Option<usize>, Order),
}

pub(crate) trait Sink: Sized {
    /// What it keeps while a tuple, struct, sequence or map is open.
    type Group;

    fn leaf(&mut self, leaf: Leaf);

    fn raw(&mut self, bytes: &[u8]);

    /// The content of a `Some` follows.
    fn some(&mut self);

    /// Unless it `is_unit`, its content follows, and then [`end_variant`](Self::end_variant).
    fn variant(&mut self, index: u32, name: &'static str, is_unit: bool);

    fn end_variant(&mut self) {}

    /// What follows is a struct or an enum of this name.
    fn named(&mut self, _name: &'static str) {}

    /// Whether to go into a newtype of this name.
    #[inline]
    fn enters(&self, _name: &'static str) -> bool {
        true
    }

    fn open(&mut self, shape: Shape) -> Self::Group;

    /// An element, a field, or a key and its value follow.
    fn item(&mut self, group: &mut Self::Group);

    /// The item is the field of this name.
    fn field(&mut self, _name: &'static str) {}

    /// `count` more items are plain data of the same type as the last. Gives true to be spared them.
    fn skips_alike(&mut self, _group: &mut Self::Group, _count: usize) -> bool {
        false
    }

    fn close(&mut self, group: Self::Group);

    /// Calls `walk`, which tells of `part`.
    #[inline]
    fn part<T: Serialize + ?Sized>(
        &mut self,
        _part: &T,
        walk: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        walk(self)
    }
}
