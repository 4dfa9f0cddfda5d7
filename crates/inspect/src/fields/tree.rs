//! A value, flattened in the order in which it serializes.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Name(&'static str),
    Index(usize),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Index(index) => index.fmt(f),
        }
    }
}

/// Floats are kept as bits, so that a NaN equals itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Flag(bool),
    Whole(i128),
    Single(u32),
    Double(u64),
    /// Where it starts and ends in the tree's text.
    Text(usize, usize),
    Word(&'static str),
    /// The nodes after it, as far as the next of its own depth or less, are inside it.
    Branch,
}

impl Kind {
    pub(crate) fn is_number_or_flag(self) -> bool {
        matches!(
            self,
            Self::Flag(_) | Self::Whole(_) | Self::Single(_) | Self::Double(_)
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    pub(crate) depth: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) text: String,
}

impl Tree {
    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(1024),
            text: String::with_capacity(4096),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.text.clear();
    }

    pub(super) fn push(&mut self, key: Key, depth: usize, kind: Kind) {
        self.nodes.push(Node { key, kind, depth });
    }

    /// All the nodes inside the one at `index`.
    pub(crate) fn inside(&self, index: usize) -> &[Node] {
        let after = &self.nodes[index + 1..];
        let depth = self.nodes[index].depth;
        &after[..after.iter().take_while(|node| node.depth > depth).count()]
    }

    /// The indices of the nodes that are directly inside the one at `index`.
    pub(crate) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let depth = self.nodes[index].depth + 1;
        let inside = (index + 1..).zip(self.inside(index));
        inside.filter_map(move |(index, node)| (node.depth == depth).then_some(index))
    }

    pub(crate) fn show(&self, kind: Kind) -> impl fmt::Display {
        Shown(kind, &self.text)
    }
}

struct Shown<'a>(Kind, &'a str);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Flag(flag) => flag.fmt(f),
            Kind::Whole(number) => number.fmt(f),
            Kind::Single(bits) => write!(f, "{:?}", f32::from_bits(bits)),
            Kind::Double(bits) => write!(f, "{:?}", f64::from_bits(bits)),
            Kind::Text(start, end) => write!(f, "\"{}\"", &self.1[start..end]),
            Kind::Word(word) => word.fmt(f),
            Kind::Branch => f.write_str("empty"),
        }
    }
}
