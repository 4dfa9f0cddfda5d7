//! The [`Canvas`]: every call becomes quads in one batch. Only `gpu` touches OpenGL.

mod atlas;
mod batch;
mod decode;
mod gpu;
mod images;
mod projection;
mod quad;
mod scene;
mod shapes;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::sync::atomic::{Ordering, fence};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kumiki_services::{
    Bounds, Canvas, CanvasError, Color, FontData, FontId, ImageData, ImageId, Layer, Space, Sprite,
    TextStyle,
};

pub(crate) use self::gpu::Renderer;
use self::scene::Scene;
pub use self::scene::ScreenStats;
use self::text::{Line, runs_leftwards};
use crate::config::Config;
use crate::letterbox::Letterbox;

/// The [`Canvas`] of the window. A clone is a handle to the same canvas, for a mediator to own.
///
/// - The field is scaled to fit the window, between black bars, and all drawing but that in
///   [`Space::Window`] is clipped to it.
/// - Rectangles, upright lines and text are moved to whole device pixels, to stay sharp.
///   Sprites and circles go exactly where they are put.
/// - In the built-in font, every character is three quarters of the text's size wide, and a
///   letter outside ASCII is drawn as a box. It stands in for a font that is not loaded.
/// - A tab is as wide as four spaces.
/// - A sprite whose image is not loaded is drawn as a magenta box, and counted.
/// - Only what is drawn during [`Game::draw`](crate::Game::draw) shows. Images and fonts can be
///   loaded at any time.
#[derive(Clone)]
pub struct Screen {
    /// Not `Rc`, as programs may rely on a screen being `Send` and `Sync`.
    scene: Arc<Mutex<Scene>>,
}

impl Screen {
    pub(crate) fn new(config: &Config) -> Self {
        let field = config.field.map(f32::from);
        let scene = Scene::new(field, config.whole_scale, config.sprites);
        Self {
            scene: Arc::new(Mutex::new(scene)),
        }
    }

    fn scene(&self) -> MutexGuard<'_, Scene> {
        self.scene.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scene, if this is the only handle. The lock would cost more than a sprite does.
    #[inline]
    #[allow(unsafe_code, reason = "`Arc::get_mut` costs as much as a lock")]
    fn unshared_scene(&mut self) -> Option<&mut Scene> {
        if Arc::strong_count(&self.scene) > 1 {
            return None;
        }
        // Makes what another thread did before it dropped its handle visible here.
        fence(Ordering::Acquire);
        // SAFETY: No `Weak` is ever made, and the one `Arc` is borrowed mutably for as long as the
        // result lives, so nothing else can reach the scene or clone the handle.
        let scene = unsafe { &mut *Arc::as_ptr(&self.scene).cast_mut() };
        scene.get_mut().ok()
    }

    #[inline(never)]
    fn shared_sprite(&self, sprite: &Sprite) {
        self.scene().sprite(sprite);
    }

    /// Starts a frame in a window of so many device pixels, `dpi` of them to one of its own.
    pub(crate) fn begin(&mut self, window: [f32; 2], dpi: f32) -> Letterbox {
        self.clear();
        let mut scene = self.scene();
        scene.layout.window = window;
        scene.layout.dpi = dpi;
        scene.project();
        scene.layout.letterbox()
    }

    /// Starts a frame in the window as it is now.
    pub(crate) fn begin_frame(&mut self) -> Letterbox {
        use macroquad::miniquad::window::{dpi_scale, screen_size};
        self.begin(screen_size().into(), dpi_scale())
    }

    /// Drops whatever has been drawn.
    pub(crate) fn clear(&mut self) {
        self.scene().clear();
    }

    /// Makes room for this many sprites, shapes and letters in a frame, as
    /// [`Config::sprites`] does, for a game that learns the number during set-up.
    pub fn reserve(&mut self, quads: usize) {
        self.scene().batch.reserve(quads);
    }

    /// How full the screen is.
    pub fn stats(&self) -> ScreenStats {
        self.scene().stats()
    }
}

impl Canvas for Screen {
    fn size(&self) -> [f32; 2] {
        self.scene().layout.field
    }

    fn layer(&self) -> Layer {
        self.scene().batch.layer()
    }

    fn set_layer(&mut self, layer: Layer) {
        self.scene().batch.set_layer(layer);
    }

    fn depth(&self) -> Option<f32> {
        self.scene().batch.depth()
    }

    #[inline]
    fn set_depth(&mut self, depth: Option<f32>) {
        match self.unshared_scene() {
            Some(scene) => scene.batch.set_depth(depth),
            None => self.scene().batch.set_depth(depth),
        }
    }

    fn light(&mut self, ambient: Color) {
        let Bounds { min, max } = self.visible();
        let center = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
        // The clip cuts it to size.
        let size = [0, 1].map(|axis| (max[axis] - min[axis]) * 2.0);
        let scene = &mut *self.scene();
        let quad = shapes::rect(center, size, &scene.projection);
        scene.batch.light(quad.map(|quad| quad.colored(ambient)));
    }

    fn glow(&mut self, center: [f32; 2], radius: f32, color: Color) {
        self.scene().shape(shapes::glow(center, radius), color);
    }

    #[inline]
    fn sprite(&mut self, sprite: Sprite) {
        match self.unshared_scene() {
            Some(scene) => scene.sprite(&sprite),
            None => self.shared_sprite(&sprite),
        }
    }

    fn rect(&mut self, center: [f32; 2], size: [f32; 2], color: Color) {
        let scene = &mut *self.scene();
        scene.shape(shapes::rect(center, size, &scene.projection), color);
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: Color) {
        let scene = &mut *self.scene();
        scene.shape(shapes::line(from, to, thickness, &scene.projection), color);
    }

    fn circle(&mut self, center: [f32; 2], radius: f32, color: Color) {
        self.circle_outline(center, radius, radius, color);
    }

    fn circle_outline(&mut self, center: [f32; 2], radius: f32, thickness: f32, color: Color) {
        let ring = shapes::ring(center, radius, thickness);
        self.scene().shape(ring, color);
    }

    fn text(&mut self, text: &str, position: [f32; 2], style: TextStyle) {
        self.scene().text(Line::alone(text, style), position);
    }

    /// Every line runs the way that its paragraph does, whatever word it happens to start with.
    fn paragraph(&mut self, text: &str, [x, mut top]: [f32; 2], width: f32, style: TextStyle) {
        let (mut rest, mut leftwards) = (text, runs_leftwards(text));
        while !rest.is_empty() {
            let (text, after) = self.wrap(rest, width, style);
            self.scene().text(
                Line {
                    text,
                    style,
                    leftwards,
                },
                [x, top],
            );
            if rest[..rest.len() - after.len()].ends_with('\n') {
                leftwards = runs_leftwards(after);
            }
            rest = after;
            top += style.size * style.line_spacing;
        }
    }

    fn line_width(&self, text: &str, style: TextStyle) -> f32 {
        self.scene().fonts.width(Line::alone(text, style))
    }

    #[cfg(feature = "fonts")]
    fn next_break(&self, text: &str) -> usize {
        let first = unicode_linebreak::linebreaks(text).next();
        first.map_or(text.len(), |(offset, _)| offset)
    }

    fn space(&self) -> Space {
        self.scene().batch.view().space
    }

    fn set_space(&mut self, space: Space) {
        let clip = self.clip();
        self.scene().set_view(space, clip);
    }

    fn clip(&self) -> Option<Bounds> {
        self.scene().batch.view().clip
    }

    fn set_clip(&mut self, clip: Option<Bounds>) {
        let space = self.space();
        self.scene().set_view(space, clip);
    }

    fn window_size(&self) -> [f32; 2] {
        let layout = self.scene().layout;
        layout.window.map(|side| side / layout.dpi)
    }

    fn field_bounds(&self) -> Bounds {
        let layout = self.scene().layout;
        let Letterbox { origin, size, .. } = layout.letterbox();
        Bounds {
            min: origin.map(|edge| edge / layout.dpi),
            max: [0, 1].map(|axis| (origin[axis] + size[axis]) / layout.dpi),
        }
    }

    fn set_margin(&mut self, margin: [f32; 4]) {
        let mut scene = self.scene();
        scene.layout.margin = margin;
        scene.project();
    }

    fn load_image(&mut self, id: ImageId, image: ImageData<'_>) -> Result<(), CanvasError> {
        let loaded = self.scene().load_image(id, image);
        loaded.map_err(|cause| CanvasError::Image {
            id,
            cause: cause.to_string(),
        })
    }

    fn unload_image(&mut self, id: ImageId) {
        self.scene().unload_image(id);
    }

    fn image_size(&self, id: ImageId) -> Option<[u32; 2]> {
        let scene = self.scene();
        Some(scene.images.get(id)?.place.size().map(u32::from))
    }

    fn load_font(&mut self, id: FontId, font: FontData<'_>) -> Result<(), CanvasError> {
        let scene = &mut *self.scene();
        let loaded = scene.fonts.load(id, font, &mut scene.atlas);
        loaded.map_err(|cause| CanvasError::Font { id, cause })
    }

    fn unload_font(&mut self, id: FontId) {
        self.scene().fonts.unload(id);
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen")
            .field("size", &self.size())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
