//! Whether two values are equal, and how they differ.

use super::tree::Value;
use crate::reading::join;

/// A longer value is cut short in a message.
const MOST_SHOWN: usize = 80;

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) | (Self::None, Self::None) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Huge(a), Self::Huge(b)) => a == b,
            (Self::F32(a), Self::F32(b)) => a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
            (Self::F64(a), Self::F64(b)) => a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::Some(a), Self::Some(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => {
                a.len() == b.len() && pairs(a, b).all(|(_, a, b)| Some(a) == b)
            }
            _ => false,
        }
    }
}

type Entries = [(Value, Value)];

/// Each key of `ours`, with its value in both. It is quickest when they have the same order.
fn pairs<'a>(
    ours: &'a Entries,
    theirs: &'a Entries,
) -> impl Iterator<Item = (&'a Value, &'a Value, Option<&'a Value>)> {
    ours.iter().enumerate().map(move |(index, (key, value))| {
        let mut likeliest_first = theirs.get(index).into_iter().chain(theirs);
        let found = likeliest_first.find(|(other, _)| other == key);
        (key, value, found.map(|(_, value)| value))
    })
}

impl Value {
    /// The first way in which `other` differs, such as "health.lost is 2, not 0". `None` if they are equal.
    pub fn difference(&self, other: &Self) -> Option<String> {
        difference("", self, other)
    }
}

fn difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Some(ours), Value::Some(theirs)) => difference(path, ours, theirs),
        (Value::List(ours), Value::List(theirs)) if ours.len() == theirs.len() => {
            let index = ours.iter().zip(theirs).position(|(a, b)| a != b)?;
            difference(
                &join(path, &index.to_string()),
                &ours[index],
                &theirs[index],
            )
        }
        (Value::Map(ours), Value::Map(theirs))
            if ours.len() == theirs.len() && pairs(ours, theirs).all(|(.., it)| it.is_some()) =>
        {
            let (key, ours, theirs) = pairs(ours, theirs).find(|(_, a, b)| Some(*a) != *b)?;
            difference(&join(path, &key.to_string()), ours, theirs?)
        }
        _ => {
            let field = if path.is_empty() { "it" } else { path };
            let (ours, theirs) = (ours.to_string(), theirs.to_string());
            Some(format!(
                "{field} is {theirs:.MOST_SHOWN$}, not {ours:.MOST_SHOWN$}"
            ))
        }
    }
}
