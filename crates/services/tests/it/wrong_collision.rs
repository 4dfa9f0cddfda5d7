//! The collision check catches wrong implementations.

use kumiki_services::{Body, Collision, Hit, Layers, Pair, Shape, ShapeError, Sink, conformance};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    OrdersById,
    NeedsBothMasks,
    FlipsNormals,
    OverlapsByBounds,
    Tunnels,
    LastWinsTies,
    AcceptsAnything,
}

struct Faulty(Vec<Body>, Option<Fault>);

impl Faulty {
    fn has(&self, fault: Fault) -> bool {
        self.1 == Some(fault)
    }
}

impl Collision for Faulty {
    fn warm(&mut self, _: usize) {}
    fn clear(&mut self) {
        self.0.clear();
    }
    fn len(&self) -> usize {
        self.0.len()
    }

    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        if !self.has(Fault::AcceptsAnything) {
            body.shape.check()?;
        }
        self.0.push(body);
        if self.has(Fault::OrdersById) {
            self.0.sort_by_key(|body| body.id);
        }
        Ok(())
    }

    fn pairs(&mut self, out: &mut dyn Sink<Pair>) {
        let mut rest = &self.0[..];
        while let Some(a) = rest.split_off_first() {
            for b in rest {
                let mutual = a.mask.intersects(b.layers) && b.mask.intersects(a.layers);
                let wanted = if self.has(Fault::NeedsBothMasks) {
                    mutual
                } else {
                    a.pairs_with(b)
                };
                let (from, to) = if self.has(Fault::FlipsNormals) {
                    (b, a)
                } else {
                    (a, b)
                };
                if let Some(contact) = from.shape.contact(&to.shape).filter(|_| wanted) {
                    out.put(Pair::new(a.id, b.id, contact));
                }
            }
        }
    }

    fn overlap(
        &mut self,
        shape: Shape,
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        shape.check()?;
        let near = self.0.iter().filter(|body| {
            body.layers.intersects(mask) && shape.bounds().intersects(&body.shape.bounds())
        });
        near.filter(|body| {
            self.has(Fault::OverlapsByBounds) || shape.contact(&body.shape).is_some()
        })
        .for_each(|body| out.put(body.id));
        Ok(())
    }

    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        let mut hits = Vec::<Hit>::new();
        self.sweep_all(shape, motion, mask, &mut hits)?;
        let ties = hits
            .iter()
            .take_while(|hit| hit.fraction == hits[0].fraction);
        Ok(if self.has(Fault::LastWinsTies) {
            ties.last()
        } else {
            hits.first()
        }
        .copied())
    }

    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        shape.check_sweep(motion)?;
        let solid = |body: &&Body| {
            !(self.has(Fault::Tunnels) && matches!(body.shape, Shape::Rect { size: [0.0, _], .. }))
        };
        let wanted = self
            .0
            .iter()
            .filter(solid)
            .filter(|body| body.layers.intersects(mask));
        let mut hits = Vec::from_iter(wanted.filter_map(|body| {
            shape
                .sweep(motion, &body.shape)
                .map(|impact| Hit::new(body.id, impact))
        }));
        hits.sort_by_key(|hit| hit.fraction.to_bits());
        hits.into_iter().for_each(|hit| out.put(hit));
        Ok(())
    }
}

#[test]
fn each_fault_is_named() {
    crate::assert_catches(
        |fault| conformance::collision(&mut Faulty(Vec::new(), fault)),
        &[
            (Fault::OrdersById, "pairs"),
            (Fault::NeedsBothMasks, "pairs"),
            (Fault::FlipsNormals, "pairs"),
            (Fault::OverlapsByBounds, "lists the"),
            (Fault::Tunnels, "sweep"),
            (Fault::LastWinsTies, "first inserted"),
            (Fault::AcceptsAnything, "invalid shape"),
        ],
    );
}
