//! Reads the fields that name something: a path, a prefab or an object.

use serde::de::value::MapDeserializer;
use serde::de::{Deserializer, Visitor};

use super::attempt::Purpose;
use super::fault::{Fault, Wanted};
use super::reader::{Reader, Visited};
use super::{Node, Target, Value};
use crate::{ObjectRef, Path, object_ref};

impl Reader<'_> {
    pub(super) fn path<'de, V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.spelled_out(|reader| match &reader.node.value {
            Value::Object(Target {
                path: Some(path), ..
            }) => path.lend(visitor),
            Value::Object(Target { id, .. }) => Err(Fault::new(format!(
                "object {id} is not a polyline or polygon"
            ))),
            Value::List(_) | Value::Table(_) => reader.deserialize_any(visitor),
            _ => Err(reader.expected("a polyline, a polygon or a list of points", "object")),
        })
    }

    pub(super) fn prefab_name<'de, V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let Some(name) = self.text() else {
            return Err(self
                .expected("the name of a prefab", "string")
                .wanting(Wanted::Prefab));
        };
        let name = name.trim();
        if let Purpose::Check(prefabs) = self.attempt.purpose {
            if let Some(objection) = prefabs.objection("prefab", name) {
                return Err(Fault::new(objection));
            }
            (self.attempt.references.borrow_mut().prefabs).push(name.into());
        }
        visitor.visit_str(name)
    }

    pub(super) fn object_ref<'de, V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Object(target) => visitor.visit_u64(self.resolve(target)?.bits()),
            _ => Err(self.expected("a reference to an object of the level", "object")),
        }
    }

    /// For types that buffer their input, such as untagged enums, and so do not say what they want.
    pub(super) fn buffered<'de, V: Visitor<'de>>(
        self,
        target: &Target,
        visitor: V,
    ) -> Visited<'de, V> {
        let Some(path) = &target.path else {
            let entry = (object_ref::MARKER, self.resolve(target)?.bits());
            return visitor.visit_map(MapDeserializer::new([entry].into_iter()));
        };
        let value = path_as_table(path, self.node);
        Reader {
            node: &Node {
                value,
                ..*self.node
            },
            ..self
        }
        .deserialize_any(visitor)
    }

    fn resolve(self, target: &Target) -> Result<ObjectRef, Fault> {
        let id = target.id;
        match self.attempt.purpose {
            _ if !target.has_class => Err(Fault::new(format!(
                "object {id} has no class, so it never spawns; set its class to a prefab"
            ))),
            _ if !target.visible => Ok(ObjectRef::default()),
            Purpose::Check(_) => {
                self.attempt.references.borrow_mut().objects.push(id);
                Ok(ObjectRef::default())
            }
            Purpose::Link(entity_of) => Ok(entity_of(id).into()),
        }
    }
}

fn path_as_table(path: &Path, like: &Node) -> Value {
    let node = |value| Node {
        value,
        origin: like.origin,
    };
    let point = |point: &[f32; 2]| Value::List(point.map(|n| node(Value::Float(n.into()))).into());
    let points = Value::List(path.points().iter().map(point).map(node).collect());
    let entries = [
        ("points", points),
        ("closed", Value::Bool(path.is_closed())),
    ];
    Value::Table(
        entries
            .map(|(key, value)| (key.to_owned(), node(value)))
            .into(),
    )
}
