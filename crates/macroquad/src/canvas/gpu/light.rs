//! The picture that a layer of light is drawn into, before it multiplies the window.

use macroquad::miniquad::{PassAction, RenderPass, RenderingBackend, TextureParams};

use super::textures::Texture;

/// Made when a frame first has light, and again when the window's size changes.
#[derive(Default)]
pub(super) struct LightMap(Option<(RenderPass, Texture)>);

impl LightMap {
    /// Starts a pass that draws into it, from white.
    pub(super) fn begin(&mut self, gl: &mut dyn RenderingBackend, size: [u16; 2]) -> Texture {
        if let Some((pass, _)) = self.0.take_if(|(_, texture)| texture.size != size) {
            // This deletes its texture too.
            gl.delete_render_pass(pass);
        }
        let (pass, texture) = *self.0.get_or_insert_with(|| {
            let id = gl.new_render_texture(TextureParams {
                width: size[0].into(),
                height: size[1].into(),
                ..TextureParams::default()
            });
            (gl.new_render_pass(id, None), Texture { id, size })
        });
        gl.begin_pass(Some(pass), PassAction::clear_color(1.0, 1.0, 1.0, 1.0));
        texture
    }
}

/// The least rectangle that holds both. Each is a left, a top, a width and a height.
pub(super) fn union(a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    let [left, top] = [0, 1].map(|axis| a[axis].min(b[axis]));
    let [right, bottom] = [0, 1].map(|axis| (a[axis] + a[axis + 2]).max(b[axis] + b[axis + 2]));
    [left, top, right - left, bottom - top]
}
