//! The moving circles that every contender is given.

use kumiki_bench::Dice;

/// The circles turn back after this many ticks. A tree that is only refitted then stays as good as when it was built,
/// which is its best case, and the clusters do not disperse.
const SWAY: u32 = 16;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Circle {
    pub(crate) center: [f32; 2],
    pub(crate) radius: f32,
}

impl Circle {
    pub(crate) fn min(&self) -> [f32; 2] {
        self.center.map(|at| at - self.radius)
    }

    pub(crate) fn max(&self) -> [f32; 2] {
        self.center.map(|at| at + self.radius)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Scene {
    pub(crate) circles: Vec<Circle>,
    velocities: Vec<[f32; 2]>,
    tick: u32,
}

impl Scene {
    /// Radii of 2 to 6, and one circle for each 400 square pixels.
    pub(crate) fn even(count: usize) -> Self {
        let side = (count as f32 * 400.0).sqrt();
        Self::new(count, |dice, _| Circle {
            center: [(); 2].map(|()| dice.between(0.0, side)),
            radius: dice.between(2.0, 6.0),
        })
    }

    /// Five clusters that thicken towards their middles. One circle in 100 is 20 times larger, and ten are far away.
    pub(crate) fn uneven(count: usize) -> Self {
        const CLUSTERS: [[f32; 2]; 5] = [
            [0.0, 0.0],
            [4000.0, 700.0],
            [-6500.0, 3000.0],
            [1500.0, -9000.0],
            [12_000.0, 11_000.0],
        ];
        Self::new(count, |dice, n| {
            let mut center = CLUSTERS[dice.below(CLUSTERS.len())]
                .map(|at| at + dice.between(-300.0, 300.0) + dice.between(-300.0, 300.0));
            if n % 1000 == 999 {
                center = center.map(|_| dice.between(-1e6, 1e6));
            }
            Circle {
                center,
                radius: dice.between(2.0, 6.0) * if n % 100 == 0 { 20.0 } else { 1.0 },
            }
        })
    }

    fn new(count: usize, mut circle: impl FnMut(&mut Dice, usize) -> Circle) -> Self {
        let mut dice = Dice::new(1);
        let circles = (0..count).map(|n| circle(&mut dice, n)).collect();
        let velocities = (0..count)
            .map(|_| [(); 2].map(|()| dice.between(-1.0, 1.0)))
            .collect();
        Self {
            circles,
            velocities,
            tick: SWAY / 2,
        }
    }

    pub(crate) fn advance(&mut self) {
        let sign = if (self.tick / SWAY).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        self.tick += 1;
        for (circle, velocity) in self.circles.iter_mut().zip(&self.velocities) {
            circle.center = [0, 1].map(|axis| circle.center[axis] + velocity[axis] * sign);
        }
    }
}
