//! Keeps a texture for each page of the atlas.

use macroquad::miniquad::{
    RenderingBackend, TextureAccess, TextureId, TextureParams, TextureSource,
};

use crate::canvas::atlas::Place;
use crate::canvas::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct Texture {
    pub(super) id: TextureId,
    pub(super) size: [u16; 2],
}

/// By page, each with its side.
#[derive(Default)]
pub(super) struct Textures(Vec<Option<(TextureId, u16)>>);

impl Textures {
    pub(super) fn get(&self, page: u16) -> Texture {
        let texture = self.0[usize::from(page)];
        let (id, side) = texture.expect("a page is freed only while no quad is on it");
        Texture {
            id,
            size: [side; 2],
        }
    }

    pub(super) fn update(&mut self, gl: &mut dyn RenderingBackend, scene: &mut Scene) {
        self.0.resize(scene.atlas.sides().count(), None);
        for (texture, side) in self.0.iter_mut().zip(scene.atlas.sides()) {
            if texture.map(|(_, side)| side) == side {
                continue;
            }
            if let Some((old, _)) = texture.take() {
                gl.delete_texture(old);
            }
            *texture = side.map(|side| {
                let params = TextureParams {
                    width: side.into(),
                    height: side.into(),
                    ..TextureParams::default()
                };
                (
                    gl.new_texture(TextureAccess::Static, TextureSource::Empty, params),
                    side,
                )
            });
        }

        let mut copy = |place: Place, pixels: &[[u8; 4]]| {
            let [left, top, width, height] = place.region.map(i32::from);
            gl.texture_update_part(
                self.get(place.page).id,
                left,
                top,
                width,
                height,
                pixels.as_flattened(),
            );
        };
        for (place, bitmap) in scene.atlas.take_waiting() {
            copy(place, &bitmap.pixels);
        }
        scene.fonts.take_new_glyphs(&mut copy);
    }
}
