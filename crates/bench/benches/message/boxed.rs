//! The textbook actor: a list of boxed components, each of which is shown every message at once
//! and downcasts it.

use std::any::Any;

use crate::scene::{Armor, Contender, Extra, Health, Position, Reading, Shape, for_each_component};

struct Hit<const KIND: u8>(u32);

trait Part: Any {
    fn receive(&mut self, _message: &mut dyn Any) {}
}

fn as_hit(message: &dyn Any) -> Option<(u8, u32)> {
    fn of<const KIND: u8>(message: &dyn Any) -> Option<(u8, u32)> {
        Some((KIND, message.downcast_ref::<Hit<KIND>>()?.0))
    }

    of::<0>(message)
        .or_else(|| of::<1>(message))
        .or_else(|| of::<2>(message))
}

impl Part for Health {
    fn receive(&mut self, message: &mut dyn Any) {
        if let Some((kind, points)) = as_hit(message) {
            self.take(kind, points);
        }
    }
}

impl Part for Armor {
    fn receive(&mut self, message: &mut dyn Any) {
        if let Some((kind, points)) = as_hit(message) {
            self.wear(kind, points);
        }
    }
}

impl Part for Position {}
impl<const N: u8> Part for Extra<N> {}

pub(crate) struct Boxed(Vec<Vec<Box<dyn Part>>>);

impl Boxed {
    fn get<T: Part>(&self, id: usize) -> Option<&T> {
        let mut parts = self.0[id].iter();
        parts.find_map(|part| (&**part as &dyn Any).downcast_ref())
    }
}

impl Contender for Boxed {
    const NAME: &str = "boxed";
    type Id = usize;

    fn new() -> Self {
        Self(Vec::new())
    }

    fn spawn(&mut self, shape: Shape) -> usize {
        let mut parts: Vec<Box<dyn Part>> = Vec::new();
        for_each_component!(shape, |component| parts.push(Box::new(component)));
        self.0.push(parts);
        self.0.len() - 1
    }

    fn send<const KIND: u8>(&mut self, target: usize, points: u32) {
        let mut hit = Hit::<KIND>(points);
        for part in &mut self.0[target] {
            part.receive(&mut hit);
        }
    }

    fn read(&self, id: usize) -> Reading {
        let health = self.get::<Health>(id).expect("every actor has health");
        (health.0, self.get::<Armor>(id).map(|armor| armor.0))
    }
}
