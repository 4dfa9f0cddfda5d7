//! From the coordinates of a call to the window's device pixels.

use kumiki_services::{Bounds, Space};

use crate::letterbox::Letterbox;

/// The space and the clip that a call was made in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct View {
    pub(super) space: Space,
    pub(super) clip: Option<Bounds>,
}

/// What decides where the field lies in the window.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) field: [f32; 2],
    pub(super) whole_scale: bool,
    /// In device pixels.
    pub(super) window: [f32; 2],
    /// Device pixels to one of [`Space::Window`].
    pub(super) dpi: f32,
    /// Left, top, right and bottom, in [`Space::Window`].
    pub(super) margin: [f32; 4],
}

/// A point `p` shows `offset + scale * turn(p - origin)` device pixels from the corner of `area`.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// The field, or the whole window.
    pub(super) area: Letterbox,
    pub(super) origin: [f32; 2],
    pub(super) offset: [f32; 2],
    pub(super) scale: [f32; 2],
    /// A cosine and a sine.
    pub(super) turn: [f32; 2],
    /// Whether sprites keep to whole units.
    pub(super) snap: bool,
}

/// The nearest whole number. Halves go up on both sides of zero, so that a grid stays even.
pub(super) fn round_up(value: f32) -> f32 {
    (value + 0.5).floor()
}

impl Layout {
    /// The size of a texture that covers the window.
    pub(super) fn window_texels(&self) -> [u16; 2] {
        self.window.map(|side| (side as u16).max(1))
    }

    pub(super) fn letterbox(&self) -> Letterbox {
        let margin = |side: usize| {
            (self.margin[side] * self.dpi)
                .round()
                .max(0.0)
                .min(self.window[side % 2])
        };
        let room =
            [0, 1].map(|axis| (self.window[axis] - margin(axis) - margin(axis + 2)).max(0.0));
        let mut letterbox = if self.whole_scale {
            Letterbox::whole(self.field, room)
        } else {
            Letterbox::new(self.field, room)
        };
        letterbox.origin = [0, 1].map(|axis| letterbox.origin[axis] + margin(axis));
        letterbox
    }

    pub(super) fn project(&self, space: Space) -> Projection {
        let area = match space {
            Space::Window => Letterbox {
                origin: [0.0; 2],
                size: self.window.map(|side| side.max(1.0)),
                scale: [self.dpi; 2],
            },
            _ => self.letterbox(),
        };
        let plain = Projection {
            area,
            origin: [0.0; 2],
            offset: [0.0; 2],
            scale: area.scale,
            turn: [1.0, 0.0],
            snap: false,
        };
        let Space::World(camera) = space else {
            return plain;
        };
        // Taking a whole number off first is exact, so tiles far out in the world still meet.
        let origin = camera.position.map(round_up);
        let shown = camera.to_canvas(origin, self.field);
        let (sin, cos) = (-camera.rotation).sin_cos();
        Projection {
            origin,
            offset: [0, 1].map(|axis| shown[axis] * area.scale[axis]),
            scale: area.scale.map(|scale| scale * camera.zoom),
            turn: [cos, sin],
            snap: camera.snap,
            ..plain
        }
    }
}

impl Projection {
    /// Whether the axes are the window's, so that things can be moved to whole device pixels.
    pub(super) fn is_upright(&self) -> bool {
        self.turn == [1.0, 0.0]
    }

    /// For an upright projection only, as is its inverse.
    pub(super) fn to_device(self, axis: usize, at: f32) -> f32 {
        self.offset[axis] + self.scale[axis] * (at - self.origin[axis])
    }

    pub(super) fn to_space(self, axis: usize, device: f32) -> f32 {
        (device - self.offset[axis]) / self.scale[axis] + self.origin[axis]
    }

    /// Left, top, width and height of what is left of the area by a clip, in the window's device pixels.
    pub(super) fn scissor(&self, clip: Option<Bounds>) -> [i32; 4] {
        let Letterbox {
            origin,
            size,
            scale,
        } = self.area;
        let device = |point: [f32; 2]| {
            [0, 1].map(|axis| (point[axis] * scale[axis]).round().max(0.0).min(size[axis]))
        };
        let [min, max] = clip.map_or([[0.0; 2], size], |clip| [clip.min, clip.max].map(device));
        let [width, height] = [0, 1].map(|axis| (max[axis] - min[axis]).max(0.0));
        [origin[0] + min[0], origin[1] + min[1], width, height].map(|value| value as i32)
    }
}
