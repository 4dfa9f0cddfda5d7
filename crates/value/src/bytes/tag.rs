//! The format. Saves hold it, so it never changes.
//!
//! A value starts with one of these tags, or is a byte below [`UNSIGNED`], which stands for that number. A
//! varint is LEB128, and floats are little-endian.
//!
//! A tuple is a list. A struct is a map with text keys, and a newtype is its content. A unit variant is its
//! name, and any other variant is a map from its name to its content.

/// A varint follows.
pub(super) const UNSIGNED: u8 = 0xf0;
/// A varint follows, which is -1 minus the number.
pub(super) const NEGATIVE: u8 = 0xf1;
pub(super) const FALSE: u8 = 0xf2;
pub(super) const TRUE: u8 = 0xf3;
pub(super) const F32: u8 = 0xf4;
pub(super) const F64: u8 = 0xf5;
/// A varint follows.
pub(super) const CHAR: u8 = 0xf6;
/// A varint follows, and that many bytes.
pub(super) const TEXT: u8 = 0xf7;
pub(super) const BYTES: u8 = 0xf8;
pub(super) const UNIT: u8 = 0xf9;
pub(super) const NONE: u8 = 0xfa;
/// A value follows.
pub(super) const SOME: u8 = 0xfb;
/// Values follow, and then [`END`].
pub(super) const LIST: u8 = 0xfc;
/// Keys and values follow in turn, and then [`END`].
pub(super) const MAP: u8 = 0xfd;
pub(super) const END: u8 = 0xfe;

/// Reading is recursive, and this much fits a stack of 1 MB.
pub(super) const MOST_DEPTH: usize = 400;
pub(super) const TOO_DEEP: &str = "it is nested more than 400 deep";
