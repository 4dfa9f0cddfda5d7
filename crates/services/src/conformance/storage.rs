//! The rules of [`Storage`].

use super::{ConformanceError, expect, succeed};
use crate::{Storage, StorageError};

const NAME: &str = "conformance";
const OTHER: &str = "conformance-2";

/// Checks a [`Storage`] that has nothing under the names `conformance` and `conformance-2`, and leaves it so.
///
/// # Errors
/// The first rule that is broken.
#[inline]
pub fn storage(storage: &mut dyn Storage) -> Result<(), ConformanceError> {
    holds("a name never saved has no value", storage, NAME, None)?;
    succeed("removing nothing is no error", storage.remove(NAME))?;

    let every_byte = Vec::from_iter(0..=u8::MAX);
    let saves: [(&str, &str, &[u8]); 4] = [
        ("a saved value loads unchanged", NAME, &every_byte),
        (
            "a shorter value wholly replaces a longer one",
            NAME,
            b"short",
        ),
        ("an empty value is a value", NAME, b""),
        ("each name has a value of its own", OTHER, b"other"),
    ];
    for (rule, name, value) in saves {
        succeed(rule, storage.save(name, value))?;
        holds(rule, storage, name, Some(value))?;
        holds("loading leaves the value there", storage, name, Some(value))?;
    }
    holds("each name has a value of its own", storage, NAME, Some(b""))?;

    let rule = "replace saves only over the value that is expected";
    let replacements: [(Option<&[u8]>, bool); 3] =
        [(None, false), (Some(b"else"), false), (Some(b""), true)];
    for (expected, replaces) in replacements {
        expect(
            rule,
            succeed(rule, storage.replace(NAME, expected, b"new"))?,
            replaces,
        )?;
        holds(
            rule,
            storage,
            NAME,
            Some(if replaces { b"new" } else { b"" }),
        )?;
    }

    let rule = "remove forgets that value and no other";
    succeed(rule, storage.remove(NAME))?;
    holds(rule, storage, NAME, None)?;
    holds(rule, storage, OTHER, Some(b"other"))?;
    succeed(rule, storage.remove(OTHER))?;

    // None of these leads out of a folder, in case the implementation does take them for paths.
    for name in ["", "Upper", "a/b", "a.b", "é", &"n".repeat(65)] {
        let outcomes = [
            storage.load(name).map(drop),
            storage.save(name, b""),
            storage.remove(name),
        ];
        if !outcomes
            .iter()
            .all(|outcome| matches!(outcome, Err(StorageError::InvalidName { .. })))
        {
            let expected = format_args!("InvalidName for {name:?} from load, save and remove");
            return Err(ConformanceError::new(
                "an invalid name is refused",
                expected,
                outcomes,
            ));
        }
    }
    Ok(())
}

#[inline]
fn holds(
    rule: &'static str,
    storage: &mut dyn Storage,
    name: &str,
    value: Option<&[u8]>,
) -> Result<(), ConformanceError> {
    expect(rule, succeed(rule, storage.load(name))?.as_deref(), value)
}
