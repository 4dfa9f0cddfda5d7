//! Random values over all of serde's data model.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::CString;
use std::net::Ipv4Addr;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

macro_rules! values {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

values! {
    #[derive(Default)]
    pub(crate) enum Any {
        #[default]
        UnitVariant,
        Unsigned(u8, u16, u32, u64, u128),
        Signed(i8, i16, i32, i64, i128),
        Floats(Floats),
        Words { flag: bool, letter: char, text: String, bytes: CString },
        Address(Ipv4Addr),
        Nothings((), Option<()>, Option<Option<Marker>>, Empty, [u8; 0]),
        Option(Option<Box<Any>>),
        Newtype(Newtype),
        Pair(Pair),
        Tuple(Box<(Any, [Any; 2])>),
        List(Vec<Any>),
        Map(BTreeMap<(Option<i8>, String), Any>),
        // The first format of hashes could not take the rest.
        HashMap(HashMap<u64, Any>, HashSet<String>),
        Flattened { own: Option<Marker>, #[serde(flatten)] others: HashMap<String, Vec<Tagged>> },
        Tagged(Tagged, Adjacent, Untagged),
    }
    pub(crate) struct Marker;
    pub(crate) struct Empty {}
    pub(crate) struct Newtype(Box<Any>);
    pub(crate) struct Pair(Box<Any>, Marker);
    #[serde(tag = "kind")]
    pub(crate) enum Tagged { Unit, Struct { key: Option<Marker>, number: i64, floats: Floats } }
    #[serde(tag = "kind", content = "content")]
    pub(crate) enum Adjacent { Unit, Newtype(Option<()>), Tuple(char, u32) }
    #[serde(untagged)]
    pub(crate) enum Untagged { Number(i64), Text(String), Letter(char), List(Vec<Option<Marker>>) }
}

/// Equal by their bits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Floats(f32, f64);

impl PartialEq for Floats {
    fn eq(&self, other: &Self) -> bool {
        (self.0.to_bits(), self.1.to_bits()) == (other.0.to_bits(), other.1.to_bits())
    }
}

pub(crate) struct Dice {
    numbers: Pcg32,
    /// Whether to keep to what postcard encodes in one way.
    is_plain: bool,
}

impl Dice {
    pub(crate) fn new(seed: u64, is_plain: bool) -> Self {
        let numbers = Pcg32::new(seed, 0);
        Self { numbers, is_plain }
    }

    pub(crate) fn any(&mut self, depth: u32) -> Any {
        let kinds = match depth {
            0 => 7,
            _ if self.is_plain => 13,
            _ => 16,
        };
        let inner = |dice: &mut Self| dice.any(depth - 1);
        let (kind, n) = (self.below(kinds), self.bits());
        match kind {
            0 => Any::UnitVariant,
            1 => Any::Unsigned(n as _, n as _, n as _, n as _, n),
            2 => Any::Signed(n as _, n as _, n as _, n as _, n as _),
            3 => Any::Floats(self.floats()),
            4 => Any::Words {
                flag: n % 2 == 0,
                letter: self.letter(),
                text: self.text(),
                bytes: CString::new(self.many::<_, Vec<u8>>(|dice| dice.bits() as u8 | 1)).unwrap(),
            },
            5 => Any::Address((n as u32).into()),
            6 => Any::Nothings(
                (),
                self.maybe(|_| ()),
                self.maybe(Self::marker),
                Empty {},
                [],
            ),
            7 => Any::Option(self.maybe(inner).map(Box::new)),
            8 => Any::Newtype(Newtype(inner(self).into())),
            9 => Any::Pair(Pair(inner(self).into(), Marker)),
            10 => Any::Tuple((inner(self), [inner(self), inner(self)]).into()),
            11 => Any::List(self.many(inner)),
            12 => {
                Any::Map(self.many(|it| ((it.maybe(|it| it.bits() as i8), it.text()), inner(it))))
            }
            13 => Any::HashMap(
                self.many(|it| (it.bits() as u64, inner(it))),
                self.many(Self::text),
            ),
            14 => Any::Flattened {
                own: self.marker(),
                others: self.many(|dice| (dice.text(), dice.many(Self::tagged))),
            },
            _ => Any::Tagged(self.tagged(), self.adjacent(), self.untagged()),
        }
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.numbers.next_u32() % limit
    }

    /// Of any length, and often at an edge.
    fn bits(&mut self) -> u128 {
        let random =
            u128::from(self.numbers.next_u64()) << 64 | u128::from(self.numbers.next_u64());
        let kinds = [random, !random, u128::MAX, 1 << 127];
        let bits = kinds[self.below(4) as usize] >> self.below(128);
        if self.below(2) == 0 { bits } else { !bits }
    }

    fn floats(&mut self) -> Floats {
        let floats = Floats(
            f32::from_bits(self.bits() as u32),
            f64::from_bits(self.bits() as u64),
        );
        match self.is_plain && (floats.0.is_nan() || floats.1.is_nan()) {
            true => Floats(f32::NAN, f64::NAN),
            false => floats,
        }
    }

    fn letter(&mut self) -> char {
        char::from_u32(self.below(0x11_0000) >> self.below(16)).unwrap_or('\0')
    }

    fn text(&mut self) -> String {
        self.many(Self::letter)
    }

    fn marker(&mut self) -> Option<Marker> {
        self.maybe(|_| Marker)
    }

    fn tagged(&mut self) -> Tagged {
        let (key, number, floats) = (self.marker(), self.bits() as i64, self.floats());
        self.maybe(|_| Tagged::Struct {
            key,
            number,
            floats,
        })
        .unwrap_or(Tagged::Unit)
    }

    fn adjacent(&mut self) -> Adjacent {
        match self.below(3) {
            0 => Adjacent::Unit,
            1 => Adjacent::Newtype(self.maybe(|_| ())),
            _ => Adjacent::Tuple(self.letter(), self.bits() as u32),
        }
    }

    fn untagged(&mut self) -> Untagged {
        match self.below(4) {
            0 => Untagged::Number(self.bits() as i64),
            1 => Untagged::Text(self.text()),
            2 => Untagged::Letter(self.letter()),
            _ => Untagged::List(self.many(Self::marker)),
        }
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(3) != 0).then(|| make(self))
    }

    fn many<T, All: FromIterator<T>>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> All {
        (0..self.below(5)).map(|_| make(self)).collect()
    }
}
