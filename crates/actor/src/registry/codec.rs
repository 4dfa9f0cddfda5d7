//! Serde for one registered type, with that type erased.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::mem::needs_drop;

use hecs::{Archetype, Component};
use kumiki_value::{Error, Hasher, OrderCheck, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::encoded::Encoded;
use super::values::Values;

/// Every `Any` that it is given must be of its type, and every archetype must have that type.
pub(crate) trait Codec: Send + Sync {
    fn erase<'a>(&self, value: &'a dyn Any) -> &'a dyn erased_serde::Serialize;
    fn to_value(&self, value: &dyn Any) -> Result<Value, Error>;
    /// Fails unless it would load again as it is.
    fn encode(&self, value: &dyn Any) -> Result<Encoded, Error>;
    fn hash(&self, value: &dyn Any, hasher: &mut Hasher) -> Result<(), Error>;
    fn hash_column(&self, archetype: &Archetype, hasher: &mut Hasher) -> Result<(), Error>;
    /// What the values own.
    fn heap_bytes(&self, values: &dyn Values) -> usize;
    fn lend(&self, archetype: &Archetype, row: usize, visit: &mut dyn FnMut(&dyn Any));
    /// Reads a value onto the end of a list. What it leaves unread is reported after `name`.
    fn push(&self, value: &Encoded, name: &str, values: &mut dyn Values) -> Result<(), Error>;
    fn set(&self, value: &Value, archetype: &Archetype, row: usize) -> Result<(), Error>;
}

impl dyn Codec {
    pub(crate) fn of<T: Component + Serialize + DeserializeOwned>() -> Box<Self> {
        Box::new(Of::<T> {
            order: OrderCheck::default(),
            of: PhantomData,
        })
    }
}

impl fmt::Debug for dyn Codec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Codec")
    }
}

struct Of<T> {
    order: OrderCheck,
    of: PhantomData<T>,
}

const MATCHED: &str = "the registry matches each type with its codec";

impl<T: Component + Serialize + DeserializeOwned> Of<T> {
    fn typed(value: &dyn Any) -> &T {
        value.downcast_ref().expect(MATCHED)
    }
}

impl<T: Component + Serialize + DeserializeOwned> Codec for Of<T> {
    fn erase<'a>(&self, value: &'a dyn Any) -> &'a dyn erased_serde::Serialize {
        Self::typed(value)
    }

    fn to_value(&self, value: &dyn Any) -> Result<Value, Error> {
        Value::of(Self::typed(value))
    }

    fn encode(&self, value: &dyn Any) -> Result<Encoded, Error> {
        let mut bytes = Vec::new();
        kumiki_value::encode_checked(Self::typed(value), &mut bytes)?;
        bytes.shrink_to_fit();
        Ok(Encoded(bytes))
    }

    fn hash(&self, value: &dyn Any, hasher: &mut Hasher) -> Result<(), Error> {
        self.order.add(Self::typed(value), hasher)
    }

    fn hash_column(&self, archetype: &Archetype, hasher: &mut Hasher) -> Result<(), Error> {
        let column = archetype.get::<&T>().expect(MATCHED);
        column
            .iter()
            .try_for_each(|value| self.order.add(value, hasher))
    }

    fn heap_bytes(&self, values: &dyn Values) -> usize {
        if !needs_drop::<T>() {
            return 0;
        }
        let values: &Vec<T> = (values as &dyn Any).downcast_ref().expect(MATCHED);
        values.iter().map(kumiki_value::heap_bytes).sum()
    }

    fn lend(&self, archetype: &Archetype, row: usize, visit: &mut dyn FnMut(&dyn Any)) {
        visit(&archetype.get::<&T>().expect(MATCHED)[row]);
    }

    fn push(&self, value: &Encoded, name: &str, values: &mut dyn Values) -> Result<(), Error> {
        let values: &mut Vec<T> = (values as &mut dyn Any).downcast_mut().expect(MATCHED);
        values.push(kumiki_value::decode(&value.0, name)?);
        Ok(())
    }

    fn set(&self, value: &Value, archetype: &Archetype, row: usize) -> Result<(), Error> {
        archetype.get::<&mut T>().expect(MATCHED)[row] = value.to()?;
        Ok(())
    }
}
