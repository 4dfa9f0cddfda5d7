//! Parts of the screen that a finger works as a button or a stick.

use kumiki_services::Axis;

use super::pad::without_dead_zone;

/// A rectangle of the canvas that a finger can press. It may reach into the bars round the field.
///
/// The game draws it, if it wants it seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TouchArea {
    /// The middle.
    pub center: [f32; 2],
    /// The width and height.
    pub size: [f32; 2],
}

impl TouchArea {
    /// The area that `Canvas::rect(center, size, _)` covers with no camera.
    pub const fn new(center: [f32; 2], size: [f32; 2]) -> Self {
        Self { center, size }
    }

    pub(super) fn contains(&self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| (point[axis] - self.center[axis]).abs() <= self.size[axis] / 2.0)
    }
}

/// A stick that appears under the finger that lands in its area.
#[derive(Debug)]
pub(super) struct Stick {
    pub(super) axes: [Axis; 2],
    area: TouchArea,
    reach: f32,
    /// The finger that holds it, with the stick's middle and the finger's place.
    pub(super) held: Option<(u64, [[f32; 2]; 2])>,
}

impl Stick {
    pub(super) fn new(axes: [Axis; 2], area: TouchArea, reach: f32) -> Self {
        Self {
            axes,
            area,
            reach: reach.max(1.0),
            held: None,
        }
    }

    pub(super) fn follow(&mut self, finger: u64, place: Option<[f32; 2]>, landed: bool) {
        self.held = match (self.held, place) {
            (None, Some(place)) if landed && self.area.contains(place) => {
                Some((finger, [place; 2]))
            }
            (Some((holder, [middle, _])), _) if holder == finger => {
                place.map(|place| (finger, [dragged(middle, place, self.reach), place]))
            }
            (held, _) => held,
        };
    }

    pub(super) fn push(&self, dead_zone: f32) -> [f32; 2] {
        self.held
            .map_or([0.0; 2], |(_, ends)| push(ends, self.reach, dead_zone))
    }
}

/// A stick's middle is dragged along by the finger, so that turning back never takes a long way.
pub(super) fn dragged(middle: [f32; 2], finger: [f32; 2], reach: f32) -> [f32; 2] {
    let away = [0, 1].map(|axis| finger[axis] - middle[axis]);
    let shrink = (reach / away[0].hypot(away[1])).min(1.0);
    [0, 1].map(|axis| finger[axis] - away[axis] * shrink)
}

/// How far a finger pushes a stick, right and down.
pub(super) fn push([middle, finger]: [[f32; 2]; 2], reach: f32, dead_zone: f32) -> [f32; 2] {
    without_dead_zone(
        [0, 1].map(|axis| (finger[axis] - middle[axis]) / reach),
        dead_zone,
    )
}
