//! Gives macroquad the coordinates that the canvas is drawing in.

use macroquad::camera::Camera;
use macroquad::math::{Mat4, Vec2, vec3};
use macroquad::texture::RenderPass;

use crate::canvas::projection::Projection;

/// A rectangle of the window as OpenGL counts it, from the bottom.
pub(super) fn from_bottom(
    [left, top, width, height]: [i32; 4],
    window: [f32; 2],
) -> (i32, i32, i32, i32) {
    (left, window[1] as i32 - top - height, width, height)
}

pub(super) fn set_camera(projection: Projection, window: [f32; 2]) {
    macroquad::camera::set_camera(&SameView { projection, window });
}

struct SameView {
    projection: Projection,
    window: [f32; 2],
}

impl Camera for SameView {
    fn matrix(&self) -> Mat4 {
        let to = &self.projection;
        let ([width, height], [cos, sin]) = (to.area.size, to.turn);
        Mat4::orthographic_rh_gl(0.0, width, height, 0.0, -1.0, 1.0)
            * Mat4::from_translation(Vec2::from(to.offset).extend(0.0))
            * Mat4::from_scale(vec3(to.scale[0], to.scale[1], 1.0))
            * Mat4::from_rotation_z(sin.atan2(cos))
            * Mat4::from_translation(-Vec2::from(to.origin).extend(0.0))
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        Some(from_bottom(self.projection.scissor(None), self.window))
    }
}
