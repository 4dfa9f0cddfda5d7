//! Gives macroquad the space and the clip that the canvas is drawing in.
//!
//! Neither a viewport nor a scissor can confine it: `pop_camera_state` does not bring a viewport
//! back, and a scissor would cut the game's render targets too. So macroquad draws on the whole
//! window, and what lay outside the clip is put back afterwards.

use macroquad::camera::Camera;
use macroquad::math::{Mat4, Vec2, vec3};
use macroquad::miniquad::{TextureAccess, TextureFormat, TextureParams, TextureSource};
use macroquad::texture::{RenderPass, Texture2D};

use super::context::{forget_bindings, with_gl};
use super::textures::Texture;
use crate::canvas::projection::Projection;

/// A copy of the window.
#[derive(Default)]
pub(super) struct Backup(Option<Texture>);

impl Backup {
    pub(super) fn take(&mut self, size: [u16; 2]) -> Texture {
        let texture = with_gl(|context| {
            let gl = context.quad_context;
            if let Some(old) = self.0.take_if(|texture| texture.size != size) {
                gl.delete_texture(old.id);
            }
            *self.0.get_or_insert_with(|| {
                let params = TextureParams {
                    format: TextureFormat::RGB8,
                    width: size[0].into(),
                    height: size[1].into(),
                    ..TextureParams::default()
                };
                let id = gl.new_texture(TextureAccess::Static, TextureSource::Empty, params);
                Texture { id, size }
            })
        });
        Texture2D::from_miniquad_texture(texture.id).grab_screen();
        forget_bindings();
        texture
    }
}

/// The parts of a window that lie outside a rectangle. Each is a left, a top, a width and a height.
pub(super) fn outside(
    [left, top, width, height]: [i32; 4],
    window: [u16; 2],
) -> impl Iterator<Item = [i32; 4]> + Clone {
    let (right, bottom) = (left + width, top + height);
    let [window_width, window_height] = window.map(i32::from);
    let parts = [
        [0, 0, window_width, top],
        [0, top, left, height],
        [right, top, window_width - right, height],
        [0, bottom, window_width, window_height - bottom],
    ];
    parts.into_iter().filter(|part| part[2] > 0 && part[3] > 0)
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
        let ([width, height], [cos, sin]) = (self.window, to.turn);
        let offset = Vec2::from(to.area.origin) + Vec2::from(to.offset);
        Mat4::orthographic_rh_gl(0.0, width, height, 0.0, -1.0, 1.0)
            * Mat4::from_translation(offset.extend(0.0))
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
        None
    }
}
