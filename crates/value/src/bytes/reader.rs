//! A place in the encoding, and the steps from there. Nothing in it is trusted.
//!
//! Nothing here is generic over what is read, so a game holds one copy, and not one for each type that it saves.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::tag::{self, MOST_DEPTH, TOO_DEEP};
use crate::error::Error;

/// More would tell the reader of a warning nothing new.
const MOST_UNREAD: usize = 64;

pub(super) struct Reader<'de> {
    rest: &'de [u8],
    depth: usize,
    /// The innermost one that is open.
    group: Group<'de>,
    /// Each path is from the innermost value that is still being read.
    pub(super) unread: Vec<String>,
    pub(super) is_skipping: bool,
    pub(super) may_hide_unread: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Map,
    /// It has no items, and no end is written.
    Marker,
}

/// A value whose items are being read.
pub(super) struct Group<'de> {
    kind: Kind,
    /// Of the entry that is being read, if it is text.
    key: &'de str,
    /// Where the notes on all its items start, and those on this one.
    first_unread: usize,
    item_unread: usize,
}

impl Group<'_> {
    fn new(kind: Kind, unread: usize) -> Self {
        Self {
            kind,
            key: "",
            first_unread: unread,
            item_unread: unread,
        }
    }
}

/// A value that holds no other.
pub(super) enum Leaf<'de> {
    U64(u64),
    U128(u128),
    I64(i64),
    I128(i128),
    Bool(bool),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'de str),
    Bytes(&'de [u8]),
    Unit,
    None,
}

fn cut() -> Error {
    Error::new("it ends too soon")
}

fn invalid() -> Error {
    Error::new("its encoding is not valid")
}

impl<'de> Reader<'de> {
    pub(super) fn new(bytes: &'de [u8]) -> Self {
        Self {
            rest: bytes,
            depth: 0,
            group: Group::new(Kind::Marker, 0),
            unread: Vec::new(),
            is_skipping: false,
            may_hide_unread: false,
        }
    }

    pub(super) fn expect_end(&self) -> Result<(), Error> {
        match self.rest {
            [] => Ok(()),
            _ => Err(Error::new("there are bytes after its end")),
        }
    }

    fn peek(&self) -> Result<u8, Error> {
        self.rest.first().copied().ok_or_else(cut)
    }

    /// Takes the next byte if it is this tag.
    pub(super) fn eat(&mut self, tag: u8) -> bool {
        self.rest.first() == Some(&tag) && self.rest.split_off_first().is_some()
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn varint<T: TryFrom<u128>>(&mut self) -> Result<T, Error> {
        let mut number = 0;
        for shift in (0..128).step_by(7) {
            let [byte] = self.take()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().map_err(|_| invalid());
            }
        }
        Err(invalid())
    }

    fn bytes(&mut self) -> Result<&'de [u8], Error> {
        let len: usize = self.varint()?;
        self.rest.split_off(..len).ok_or_else(cut)
    }

    pub(super) fn text(&mut self) -> Result<&'de str, Error> {
        str::from_utf8(self.bytes()?).map_err(|_| invalid())
    }

    pub(super) fn take_leaf(&mut self) -> Result<Leaf<'de>, Error> {
        Ok(match self.take::<1>()?[0] {
            small @ ..tag::UNSIGNED => Leaf::U64(small.into()),
            tag::UNSIGNED => {
                let number = self.varint::<u128>()?;
                number.try_into().map_or(Leaf::U128(number), Leaf::U64)
            }
            tag::NEGATIVE => {
                let number = !self.varint::<i128>()?;
                number.try_into().map_or(Leaf::I128(number), Leaf::I64)
            }
            tag::FALSE => Leaf::Bool(false),
            tag::TRUE => Leaf::Bool(true),
            tag::F32 => Leaf::F32(f32::from_le_bytes(self.take()?)),
            tag::F64 => Leaf::F64(f64::from_le_bytes(self.take()?)),
            tag::CHAR => Leaf::Char(char::from_u32(self.varint()?).ok_or_else(invalid)?),
            tag::TEXT => Leaf::Text(self.text()?),
            tag::BYTES => Leaf::Bytes(self.bytes()?),
            tag::UNIT => Leaf::Unit,
            tag::NONE => Leaf::None,
            _ => return Err(invalid()),
        })
    }

    /// Takes a marker. The first format of saves wrote one as `None`.
    pub(super) fn eat_unit(&mut self) -> bool {
        self.eat(tag::UNIT) || self.eat(tag::NONE)
    }

    /// Takes the tag of a value of one of these kinds, if that comes next.
    pub(super) fn eat_any(&mut self, kinds: &[Kind]) -> Option<Kind> {
        kinds.iter().copied().find(|kind| match kind {
            Kind::List => self.eat(tag::LIST),
            Kind::Map => self.eat(tag::MAP),
            Kind::Marker => self.eat_unit(),
        })
    }

    pub(super) fn go_down(&mut self) -> Result<(), Error> {
        if self.depth == MOST_DEPTH {
            return Err(Error::new(TOO_DEEP));
        }
        self.depth += 1;
        Ok(())
    }

    pub(super) fn go_up(&mut self) {
        self.depth -= 1;
    }

    /// Starts on the items of a value whose tag has been taken. Gives the group round it, to go back to.
    pub(super) fn open(&mut self, kind: Kind) -> Result<Group<'de>, Error> {
        // A marker holds nothing, and the writer counts no level for that.
        if kind != Kind::Marker {
            self.go_down()?;
        }
        let group = Group::new(kind, self.unread.len());
        Ok(std::mem::replace(&mut self.group, group))
    }

    /// Moves on to the next item, and notes its key. Gives false at the end of the group.
    pub(super) fn has_item(&mut self) -> Result<bool, Error> {
        self.end_item();
        let start = self.rest;
        if self.group.kind == Kind::Map && self.eat(tag::TEXT) {
            self.group.key = self.text()?;
            self.rest = start;
        }
        Ok(self.group.kind != Kind::Marker && self.peek()? != tag::END)
    }

    /// Passes over what is left of the group, and goes back to `outer`.
    pub(super) fn finish(&mut self, outer: Group<'de>) -> Result<(), Error> {
        match self.skip_items() {
            Ok(()) => {
                self.leave(outer);
                Ok(())
            }
            Err(error) => Err(self.abandon(outer, error)),
        }
    }

    /// Goes back to `outer`, and says in which field the error was.
    pub(super) fn abandon(&mut self, outer: Group<'de>, error: Error) -> Error {
        let error = error.within(self.group.key);
        self.leave(outer);
        error
    }

    fn leave(&mut self, outer: Group<'de>) {
        self.end_item();
        if std::mem::replace(&mut self.group, outer).kind != Kind::Marker {
            self.go_up();
        }
    }

    fn skip_items(&mut self) -> Result<(), Error> {
        while self.has_item()? {
            if self.group.kind == Kind::Map {
                IgnoredAny::deserialize(&mut *self)?;
            }
            IgnoredAny::deserialize(&mut *self)?;
        }
        if self.group.kind != Kind::Marker {
            self.eat(tag::END);
        }
        Ok(())
    }

    /// Puts the item's key before its notes, and drops those that another item has given.
    fn end_item(&mut self) {
        let (group, unread) = (&mut self.group, &mut self.unread);
        if unread.len() > group.item_unread {
            for inner in unread.split_off(group.item_unread) {
                let path = crate::reading::join(group.key, &inner);
                if unread.len() < MOST_UNREAD && !unread[group.first_unread..].contains(&path) {
                    unread.push(path);
                }
            }
        }
        group.item_unread = unread.len();
        group.key = "";
    }
}
