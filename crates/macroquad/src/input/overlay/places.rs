//! Where the touch controls go: below the picture, else beside it, else over its lower corners.

use kumiki_services::{Canvas, TouchControls};

use crate::input::touch::TouchArea;

/// The least bar that holds controls, below the picture and beside it.
const LEAST_BAR: [f32; 2] = [96.0, 60.0];
/// The most that a thumb reaches from its corner without a stretch.
const THUMB: [f32; 2] = [200.0, 240.0];
/// The greatest radii.
const STICK: f32 = 64.0;
const BUTTON: f32 = 38.0;
const CORNER: f32 = 20.0;
const GAP: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Steering,
    Button(usize),
    Corner(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disc {
    pub(super) center: [f32; 2],
    pub(super) radius: f32,
}

#[derive(Debug, Default)]
pub(super) struct Places {
    /// The canvas's corner in the window, and the size there of one of its pixels.
    origin: [f32; 2],
    scale: [f32; 2],
    /// Where a finger that lands steers, and where it may mean a button.
    steering_zone: Option<TouchArea>,
    button_zone: Option<TouchArea>,
    /// The stick at rest. A strip has the same middle, and is `strip` in size.
    pub(super) steering: Disc,
    pub(super) strip: [f32; 2],
    buttons: Vec<Disc>,
    corner: Vec<Disc>,
}

impl Places {
    pub(super) fn make_room(&mut self, controls: &TouchControls) {
        self.buttons.resize(controls.buttons.len(), Disc::default());
        self.corner.resize(controls.corner.len(), Disc::default());
    }

    pub(super) fn arrange(&mut self, canvas: &dyn Canvas, controls: &TouchControls) {
        let (field, [width, height]) = (canvas.field_bounds(), canvas.window_size());
        self.origin = field.min;
        self.scale = [0, 1].map(|axis| (field.max[axis] - field.min[axis]) / canvas.size()[axis]);

        let (below, beside) = (
            height - field.max[1],
            field.min[0].min(width - field.max[0]),
        );
        let is_below = below >= LEAST_BAR[0] && below >= beside;
        let zone = if is_below {
            [width / 2.0, below]
        } else if beside >= LEAST_BAR[1] {
            [
                beside,
                height - 2.0 * (CORNER + GAP) * self.corner.len() as f32,
            ]
        } else {
            [THUMB[0].min(width / 3.0), THUMB[0].min(height / 2.0)]
        };
        let zone_at = |x: f32| Some(TouchArea::new([x, height - zone[1] / 2.0], zone));
        self.steering_zone = controls.steering.and(zone_at(zone[0] / 2.0));
        self.button_zone = zone_at(width - zone[0] / 2.0);

        let room = [0, 1].map(|axis| zone[axis].min(THUMB[axis]));
        let middle = [room[0] / 2.0, height - room[1] / 2.0];
        self.steering = Disc {
            center: middle,
            radius: (room[0].min(room[1]) / 2.0 - GAP).min(STICK),
        };
        self.strip = [(room[0] - 2.0 * GAP).min(4.0 * BUTTON), 2.0 * BUTTON];
        self.place_buttons([width - middle[0], middle[1]], room);

        for (index, disc) in self.corner.iter_mut().enumerate() {
            let (edge, along) = (CORNER + GAP, 2.0 * (CORNER + GAP) * index as f32);
            let center = if is_below {
                [width - edge - along, edge]
            } else {
                [width - edge, edge + along]
            };
            *disc = Disc {
                center,
                radius: CORNER,
            };
        }
    }

    /// In the grid that makes them largest, from the bottom right.
    fn place_buttons(&mut self, middle: [f32; 2], room: [f32; 2]) {
        let count = self.buttons.len();
        let grids = (1..=count).map(|columns| {
            let rows = count.div_ceil(columns);
            let pitch = (room[0] / columns as f32).min(room[1] / rows as f32);
            (pitch.min(2.0 * (BUTTON + GAP)), [columns, rows])
        });
        // Of grids that are as good, the first with two columns or more.
        let best = grids.reduce(|best, grid| {
            let is_better = grid.0 > best.0 || (grid.0 == best.0 && best.1[0] == 1);
            if is_better { grid } else { best }
        });
        let Some((pitch, grid)) = best else { return };
        for (index, disc) in self.buttons.iter_mut().enumerate() {
            let cell = [index % grid[0], index / grid[0]];
            let steps = [0, 1].map(|axis| (grid[axis] - 1) as f32 / 2.0 - cell[axis] as f32);
            *disc = Disc {
                center: [0, 1].map(|axis| middle[axis] + steps[axis] * pitch),
                radius: pitch / 2.0 - GAP,
            };
        }
    }

    pub(super) fn to_window(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.scale[axis])
    }

    /// How far a thumb goes to push the stick all the way.
    pub(super) fn reach(&self) -> f32 {
        (self.steering.radius * 0.6).max(20.0)
    }

    pub(super) fn disc(&self, spot: Spot) -> Disc {
        match spot {
            Spot::Steering => self.steering,
            Spot::Button(index) => self.buttons[index],
            Spot::Corner(index) => self.corner[index],
        }
    }

    /// A thumb cannot see what it covers, so a near miss counts.
    pub(super) fn spot_at(&self, point: [f32; 2]) -> Option<Spot> {
        let nearest = |discs: &[Disc], radii: f32| {
            let distances = discs.iter().map(|Disc { center, radius }| {
                (point[0] - center[0]).hypot(point[1] - center[1]) / radius
            });
            let near = distances
                .enumerate()
                .filter(|pair| (0.0..radii).contains(&pair.1));
            Some(near.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        let is_in = |zone: Option<TouchArea>| zone.is_some_and(|zone| zone.contains(point));
        let corner = nearest(&self.corner, 1.4).map(Spot::Corner);
        let button = nearest(&self.buttons, 2.2).filter(|_| is_in(self.button_zone));
        let steering = is_in(self.steering_zone).then_some(Spot::Steering);
        corner.or(button.map(Spot::Button)).or(steering)
    }
}
