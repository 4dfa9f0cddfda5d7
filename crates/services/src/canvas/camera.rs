//! What the coordinates of a call mean.

use crate::collision::Bounds;

/// The coordinates that a [`Canvas`](super::Canvas) draws in.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub enum Space {
    /// The canvas's own logical pixels, as for a HUD. The pointer is given in these.
    #[default]
    Canvas,
    /// The world, as this camera sees it.
    World(Camera),
    /// The window's own pixels, from its top left corner, bars and margin included. They keep their size when the
    /// window is resized, and grow with the display's high-DPI factor.
    Window,
}

/// A view of the world.
///
/// ```
/// use kumiki_services::Camera;
///
/// let size = [320.0, 180.0];
/// let camera = Camera::new([1000.0, 500.0]).zoom(2.0);
/// assert_eq!(camera.to_canvas([1010.0, 500.0], size), [180.0, 90.0]);
/// assert_eq!(camera.to_world([0.0, 0.0], size), [920.0, 455.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world that is in the middle of the canvas.
    pub position: [f32; 2],
    /// Canvas pixels to a unit of the world.
    pub zoom: f32,
    /// Radians that the camera is turned clockwise, so that the world seems turned the other way.
    pub rotation: f32,
    /// Whether the camera and the sprites that it sees keep to whole units. See [`Camera::snapped`].
    pub snap: bool,
}

impl Camera {
    /// An upright camera centred on `position`, at a zoom of 1.
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self {
            position: position.into(),
            zoom: 1.0,
            rotation: 0.0,
            snap: false,
        }
    }

    /// Sets the zoom. At 2, things look twice as large.
    #[must_use]
    #[inline]
    pub const fn zoom(mut self, zoom: f32) -> Self {
        self.zoom = zoom;
        self
    }

    /// Sets the rotation, in radians clockwise.
    #[must_use]
    #[inline]
    pub const fn rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// For a world measured in pixels of its art: the position, and each sprite's top left corner before rotation, are
    /// rounded to whole units when drawn, so that all the art lies on one grid.
    #[must_use]
    #[inline]
    pub const fn snapped(mut self) -> Self {
        self.snap = true;
        self
    }

    /// Moves the camera as little as it takes for a canvas of this `size` to show nothing outside `room`. It centres
    /// on a room that is too small for that.
    #[must_use]
    #[inline]
    pub fn within(mut self, room: Bounds, size: [f32; 2]) -> Self {
        let [x, y] = size.map(|side| side / 2.0 / self.zoom);
        let corners = [[x, y], [x, -y]].map(|corner| turn(corner, self.rotation));
        let reach = [0, 1].map(|axis| corners[0][axis].abs().max(corners[1][axis].abs()));
        self.position = [0, 1].map(|axis| {
            let (low, high) = (room.min[axis] + reach[axis], room.max[axis] - reach[axis]);
            if low <= high {
                self.position[axis].clamp(low, high)
            } else {
                room.min[axis].midpoint(room.max[axis])
            }
        });
        self
    }

    /// Where a point of the world shows on a canvas of this `size`.
    pub fn to_canvas(&self, point: impl Into<[f32; 2]>, size: [f32; 2]) -> [f32; 2] {
        let (point, [eye, middle]) = (point.into(), self.anchors(size));
        let offset = [0, 1].map(|axis| (point[axis] - eye[axis]) * self.zoom);
        let offset = turn(offset, -self.rotation);
        [0, 1].map(|axis| middle[axis] + offset[axis])
    }

    /// The point of the world that shows at a point of a canvas of this `size`.
    pub fn to_world(&self, point: impl Into<[f32; 2]>, size: [f32; 2]) -> [f32; 2] {
        let (point, [eye, middle]) = (point.into(), self.anchors(size));
        let offset = [0, 1].map(|axis| (point[axis] - middle[axis]) / self.zoom);
        let offset = turn(offset, self.rotation);
        [0, 1].map(|axis| eye[axis] + offset[axis])
    }

    /// A point of the world, and the point of the canvas that it shows at.
    #[inline]
    fn anchors(&self, size: [f32; 2]) -> [[f32; 2]; 2] {
        let middle = size.map(|side| side / 2.0);
        if self.snap {
            // Halves go up on both sides of zero, which `round` would not do.
            let eye = self.position.map(|at| (at + 0.5).floor());
            [eye, middle.map(f32::floor)]
        } else {
            [self.position, middle]
        }
    }
}

#[inline]
pub(super) fn turn([x, y]: [f32; 2], radians: f32) -> [f32; 2] {
    // An upright camera uses no trigonometry, and so is exact on every platform.
    if radians == 0.0 {
        return [x, y];
    }
    let (sin, cos) = radians.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}
