//! Edits in a save.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::edits::Edits;
use super::names::Names;
use crate::data::Tile;

/// Layer, column, row and tile.
type Cell = (u32, i32, i32, Tile);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Edits")]
struct Saved<C, N> {
    cells: C,
    names: N,
}

struct Cells<'a>(&'a Edits);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        for (layer, [x, y], tile) in self.0.iter() {
            list.serialize_element(&(layer, x, y, tile))?;
        }
        list.end()
    }
}

impl Serialize for Edits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cells, names) = (Cells(self), self.names());
        Saved { cells, names }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Edits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { cells, names } = deserializer.deserialize_any(EitherFormat)?;
        let (mut edits, mut last) = (Self::named(names.into()), None);
        for (layer, x, y, tile) in cells {
            if last.replace((layer, y, x)) >= Some((layer, y, x)) {
                return Err(D::Error::custom(format_args!(
                    "the edit of cell [{x}, {y}] in layer {layer} is repeated or out of order"
                )));
            }
            edits.insert(layer, [x, y], tile);
        }
        Ok(edits)
    }
}

struct EitherFormat;

impl<'de> Visitor<'de> for EitherFormat {
    type Value = Saved<Vec<Cell>, Names>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the changed tiles of a map")
    }

    /// Format 1 has only the cells.
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Ok(Saved {
            cells: Vec::deserialize(SeqAccessDeserializer::new(list))?,
            names: Names::default(),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }
}
