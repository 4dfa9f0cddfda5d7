//! The collision check catches wrong implementations.

use std::collections::BTreeSet;

use kumiki_services::{
    Body, Collision, Hit, Layers, Pair, Probe, ProbeError, ProbeHit, Shape, ShapeError, Sink,
    conformance,
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    OrdersById,
    NeedsBothMasks,
    FlipsNormals,
    OverlapsByBounds,
    Tunnels,
    LastWinsTies,
    AcceptsAnything,
    AcceptsAnyMotion,
    RefusesPoints,
    NeverClears,
    CountsIdsOnce,
    WidensPoints,
    WidensRays,
    ListsFarthestFirst,
    ProbesStandStill,
    StopsAtAnInvalidProbe,
}

struct Faulty(Vec<Body>, Option<Fault>);

impl Faulty {
    fn has(&self, fault: Fault) -> bool {
        self.1 == Some(fault)
    }

    /// A point, unless the fault makes a disc of it.
    fn dot(&self, center: [f32; 2], fault: Fault) -> Shape {
        Shape::circle(center, if self.has(fault) { 1.0 } else { 0.0 })
    }

    fn hits(&self, shape: Shape, motion: [f32; 2], mask: Layers) -> Result<Vec<Hit>, ShapeError> {
        shape.check_sweep(if self.has(Fault::AcceptsAnyMotion) {
            [0.0; 2]
        } else {
            motion
        })?;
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
        Ok(hits)
    }
}

impl Collision for Faulty {
    fn warm(&mut self, _: usize) {}
    fn clear(&mut self) {
        if !self.has(Fault::NeverClears) {
            self.0.clear();
        }
    }
    fn len(&self) -> usize {
        if self.has(Fault::CountsIdsOnce) {
            return BTreeSet::from_iter(self.0.iter().map(|body| body.id)).len();
        }
        self.0.len()
    }

    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        if !self.has(Fault::AcceptsAnything) {
            body.shape.check()?;
        }
        if self.has(Fault::RefusesPoints) && matches!(body.shape, Shape::Circle { radius: 0.0, .. })
        {
            return Err(ShapeError::Radius(0.0));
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
        let hits = self.hits(shape, motion, mask)?;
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
        let mut hits = self.hits(shape, motion, mask)?;
        if self.has(Fault::ListsFarthestFirst) {
            hits.reverse();
        }
        hits.into_iter().for_each(|hit| out.put(hit));
        Ok(())
    }

    fn point(
        &mut self,
        point: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        self.overlap(self.dot(point, Fault::WidensPoints), mask, out)
    }

    fn ray(
        &mut self,
        from: [f32; 2],
        reach: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        self.sweep(self.dot(from, Fault::WidensRays), reach, mask)
    }

    fn probe(&mut self, probes: &[Probe], out: &mut dyn Sink<ProbeHit>) -> Result<(), ProbeError> {
        let mut outcome = Ok(());
        for (index, probe) in probes.iter().enumerate() {
            let motion = if self.has(Fault::ProbesStandStill) {
                [0.0; 2]
            } else {
                probe.motion
            };
            match self.sweep(probe.shape(), motion, probe.mask) {
                Ok(Some(hit)) => out.put(ProbeHit::new(index, hit)),
                Ok(None) => {}
                Err(cause) => outcome = outcome.and(Err(ProbeError::new(index, cause))),
            }
            if self.has(Fault::StopsAtAnInvalidProbe) {
                outcome?;
            }
        }
        outcome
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
            (Fault::AcceptsAnyMotion, "invalid vector"),
            (Fault::RefusesPoints, "valid body is accepted"),
            (Fault::NeverClears, "clear removes"),
            (Fault::CountsIdsOnce, "len counts"),
            (Fault::WidensPoints, "point lists"),
            (Fault::WidensRays, "a ray is"),
            (Fault::ListsFarthestFirst, "sweep_all lists"),
            (Fault::ProbesStandStill, "probe lists"),
            (Fault::StopsAtAnInvalidProbe, "sweeps the rest"),
        ],
    );
}
