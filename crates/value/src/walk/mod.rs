//! One serializer, which tells a [`Sink`] of each part of a value.

mod order;
mod serializer;
mod sink;

pub(crate) use order::Order;
pub(crate) use serializer::walk;
pub(crate) use sink::{Leaf, Shape, Sink};
