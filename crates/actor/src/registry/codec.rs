//! Serde for one registered type, with that type erased.

use std::any::Any;
use std::ops::Range;

use ciborium::value::{Error, Value};
use hecs::{Archetype, Component};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::values::Values;

type Erased = dyn erased_serde::Serialize;
type Visit<'a> = &'a mut dyn FnMut(&Erased);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Codec {
    pub(crate) erase: fn(&dyn Any) -> &Erased,
    /// Lends the values in some rows of an archetype.
    pub(crate) visit: fn(&Archetype, Range<usize>, Visit<'_>),
    /// Reads a value onto the end of a list.
    pub(crate) push: fn(&Value, &mut dyn Values) -> Result<(), Error>,
    /// Reads a value into a row of an archetype.
    pub(crate) set: fn(&Value, &Archetype, usize) -> Result<(), Error>,
}

const MATCHED: &str = "the registry matches each type with its codec";

impl Codec {
    pub(crate) fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            erase: |value| value.downcast_ref::<T>().expect(MATCHED),
            visit: |archetype, rows, visit| {
                for value in &archetype.get::<&T>().expect(MATCHED)[rows] {
                    visit(value);
                }
            },
            push: |value, values| {
                let values: &mut Vec<T> = (values as &mut dyn Any).downcast_mut().expect(MATCHED);
                values.push(value.deserialized()?);
                Ok(())
            },
            set: |value, archetype, row| {
                archetype.get::<&mut T>().expect(MATCHED)[row] = value.deserialized()?;
                Ok(())
            },
        }
    }
}
