//! Writing and reading that lose nothing without saying so.

use std::any::type_name;
use std::collections::BTreeMap;
use std::mem::needs_drop;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bytes::{Read, encode, read};
use crate::error::Error;
use crate::hash::{Hasher, fingerprint};
use crate::reading::{join, report_unread};
use crate::value::Value;

/// A hash set of two has the same order in this many copies one time in eight million.
const COPIES: usize = 24;

/// Adds a value's encoding to `out`, and checks that it reads back as the same value.
///
/// # Errors
/// If the value refuses to serialize, or its type cannot read what it wrote, or reads it as another value.
pub fn encode_checked<T: Serialize + DeserializeOwned>(
    value: &T,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let start = out.len();
    encode(value, out)?;
    let copy = read::<T>(&out[start..]).map_err(would_not_load)?;
    if fingerprint(&copy.value)? == fingerprint(value)? {
        return Ok(());
    }
    let mut again = Vec::new();
    encode(&copy.value, &mut again)?;
    refuse_difference(&out[start..], &again)
}

fn would_not_load(error: Error) -> Error {
    Error::new(format_args!("it would not load again: {error}"))
}

/// Fails with how the encodings of a value and of its copy differ.
fn refuse_difference(value: &[u8], copy: &[u8]) -> Result<(), Error> {
    let how = Value::of_encoding(value)?.difference(&Value::of_encoding(copy)?);
    let how = how.unwrap_or_else(|| "an `untagged` enum may have variants that look alike".into());
    Err(Error::new(format_args!(
        "it would load as another value: {how}"
    )))
}

/// Reads an encoding. Each field in it that `T` does not read is [reported](report_unread), after `name`.
///
/// # Errors
/// If the bytes are no encoding, or do not fit the type.
pub fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8], name: &str) -> Result<T, Error> {
    let Read {
        value,
        unread,
        may_hide_unread,
    } = read::<T>(bytes)?;
    let mut again = Vec::new();
    let is_encoded = may_hide_unread && encode(&value, &mut again).is_ok();
    report_all(name, unread, bytes, is_encoded.then_some(&again))?;
    Ok(value)
}

/// Reports these paths, and any others that are in the encoding `saved` but not in `kept`.
fn report_all(
    name: &str,
    mut unread: Vec<String>,
    saved: &[u8],
    kept: Option<&[u8]>,
) -> Result<(), Error> {
    if let Some(kept) = kept.filter(|&kept| kept != saved) {
        let (saved, kept) = (Value::of_encoding(saved)?, Value::of_encoding(kept)?);
        find_dropped("", &saved, &kept, &mut unread);
    }
    for path in unread {
        report_unread(match join(name, &path) {
            path if path.is_empty() => "part that has no name".into(),
            path => format!("`{path}`"),
        });
    }
    Ok(())
}

/// Adds the path of each field of `saved` that is not in `kept`.
fn find_dropped(path: &str, saved: &Value, kept: &Value, dropped: &mut Vec<String>) {
    match (saved, kept) {
        (Value::Some(saved), Value::Some(kept)) => find_dropped(path, saved, kept, dropped),
        (saved, Value::Some(kept)) => find_dropped(path, saved, kept, dropped),
        (Value::List(saved), Value::List(kept)) => {
            for (saved, kept) in saved.iter().zip(kept) {
                find_dropped(path, saved, kept, dropped);
            }
        }
        (Value::Map(_), Value::Map(_)) => {
            let (fields, mut kept) = (kept.fields(), BTreeMap::new());
            kept.extend(fields);
            let pairs = Vec::from_iter(
                saved
                    .fields()
                    .map(|(name, it)| (name, it, kept.remove(name))),
            );
            for (name, saved, same_name) in pairs {
                match same_name {
                    Some(kept) => find_dropped(&join(path, name), saved, kept, dropped),
                    // It was read under another name, through an `alias`.
                    None if kept.values().any(|kept| *kept == saved) => {}
                    None => dropped.push(join(path, name)),
                }
            }
        }
        _ => {}
    }
}

/// Hashes the values of one type, and checks that equal copies have one hash. They do not if a hand-written
/// `Serialize` goes through a hash map or set in its own order.
///
/// A check allocates. It runs only for a value that has more collections of such an order than any before it.
#[derive(Debug, Default)]
pub struct OrderCheck {
    most_checked: AtomicUsize,
}

impl OrderCheck {
    /// Adds a value to `hasher`.
    ///
    /// # Errors
    /// If equal copies have different hashes, or the value refuses to serialize.
    pub fn add<T>(&self, value: &T, hasher: &mut Hasher) -> Result<(), Error>
    where
        T: Serialize + DeserializeOwned,
    {
        let before = hasher.unknown_orders();
        hasher.add(value)?;
        let unknown = hasher.unknown_orders() - before;
        // A type with nothing to drop holds no hash map.
        if needs_drop::<T>() && unknown > self.most_checked.load(Ordering::Relaxed) {
            compare_copies(value)?;
            self.most_checked.store(unknown, Ordering::Relaxed);
        }
        Ok(())
    }
}

fn compare_copies<T: Serialize + DeserializeOwned>(value: &T) -> Result<(), Error> {
    let (mut bytes, mut first) = (Vec::new(), None);
    encode(value, &mut bytes)?;
    // A value that cannot be read back is for saving to refuse.
    for copy in (0..COPIES).map_while(|_| read::<T>(&bytes).ok()) {
        let mut hasher = Hasher::new();
        hasher.add(&copy.value)?;
        if *first.get_or_insert(hasher.finish()) != hasher.finish() {
            return Err(has_no_order(type_name::<T>()));
        }
    }
    Ok(())
}

fn has_no_order(path: &str) -> Error {
    Error::new(format_args!(
        "`{path}` cannot be hashed, since equal copies serialize in different orders: use a `BTreeMap` or \
         `BTreeSet`, or sort the items"
    ))
}

impl Value {
    /// The value as a `T`. Each field that `T` does not read is [reported](report_unread).
    ///
    /// # Errors
    /// If it does not fit the type.
    pub fn to<T: Serialize + DeserializeOwned>(&self) -> Result<T, Error> {
        let mut bytes = Vec::new();
        encode(self, &mut bytes)?;
        decode(&bytes, "")
    }
}
