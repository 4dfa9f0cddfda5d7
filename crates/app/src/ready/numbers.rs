//! Checks on the numbers in `effects.toml` and `sequences.toml`, made while reading so that the error has a line.

use serde::de::{Deserialize, Deserializer, Error};

fn check<E: Error>(number: f32, is_fit: bool, wanted: &str) -> Result<f32, E> {
    match is_fit && number.is_finite() {
        true => Ok(number),
        false => Err(E::custom(format_args!("expected {wanted}, found {number}"))),
    }
}

pub(super) fn finite<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    check(f32::deserialize(from)?, true, "a finite number")
}

pub(super) fn finite_pair<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 2], D::Error> {
    let [first, second] = <[f32; 2]>::deserialize(from)?.map(|n| check(n, true, "a finite number"));
    Ok([first?, second?])
}

pub(super) fn not_negative<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(from)?;
    check(number, number >= 0.0, "a number of 0 or more")
}

pub(super) fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(from)?;
    check(number, number > 0.0, "a number above 0")
}
