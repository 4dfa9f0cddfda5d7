//! A canvas that draws nothing.

use super::{
    Canvas, CanvasError, Color, FontData, FontId, ImageData, ImageId, Layer, Space, Sprite,
    TextStyle,
};
use crate::collision::Bounds;

/// A [`Canvas`] that draws nothing and allocates nothing. It measures each character as half as wide as a line is high.
///
/// It accepts every image and font, and keeps none.
#[derive(Debug, Clone)]
pub struct NullCanvas {
    size: [f32; 2],
    pub(super) window: [f32; 2],
    margin: [f32; 4],
    layer: Layer,
    depth: Option<f32>,
    space: Space,
    clip: Option<Bounds>,
}

impl NullCanvas {
    /// A canvas of this logical width and height, in a window of the same size.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        let size = size.into();
        Self {
            size,
            window: size,
            margin: [0.0; 4],
            layer: Layer(0),
            depth: None,
            space: Space::Canvas,
            clip: None,
        }
    }
}

/// 640 by 480.
impl Default for NullCanvas {
    fn default() -> Self {
        Self::new([640.0, 480.0])
    }
}

impl Canvas for NullCanvas {
    fn size(&self) -> [f32; 2] {
        self.size
    }
    fn layer(&self) -> Layer {
        self.layer
    }
    fn set_layer(&mut self, layer: Layer) {
        self.layer = layer;
    }
    fn depth(&self) -> Option<f32> {
        self.depth
    }
    fn set_depth(&mut self, depth: Option<f32>) {
        self.depth = depth.filter(|depth| !depth.is_nan());
    }
    fn light(&mut self, _: Color) {}
    fn glow(&mut self, _: [f32; 2], _: f32, _: Color) {}
    fn sprite(&mut self, _: Sprite) {}
    fn rect(&mut self, _: [f32; 2], _: [f32; 2], _: Color) {}
    fn line(&mut self, _: [f32; 2], _: [f32; 2], _: f32, _: Color) {}
    fn circle(&mut self, _: [f32; 2], _: f32, _: Color) {}
    fn circle_outline(&mut self, _: [f32; 2], _: f32, _: f32, _: Color) {}
    fn text(&mut self, _: &str, _: [f32; 2], _: TextStyle) {}
    fn line_width(&self, text: &str, style: TextStyle) -> f32 {
        text.chars().count() as f32 * style.size * 0.5
    }
    fn space(&self) -> Space {
        self.space
    }
    fn set_space(&mut self, space: Space) {
        self.space = space;
    }
    fn clip(&self) -> Option<Bounds> {
        self.clip
    }
    fn set_clip(&mut self, clip: Option<Bounds>) {
        self.clip = clip;
    }
    fn window_size(&self) -> [f32; 2] {
        self.window
    }
    fn field_bounds(&self) -> Bounds {
        let room = [0, 1]
            .map(|axis| (self.window[axis] - self.margin[axis] - self.margin[axis + 2]).max(1.0));
        let fit = (room[0] / self.size[0]).min(room[1] / self.size[1]);
        let min = [0, 1].map(|axis| self.margin[axis] + (room[axis] - self.size[axis] * fit) / 2.0);
        let max = [0, 1].map(|axis| min[axis] + self.size[axis] * fit);
        Bounds { min, max }
    }
    fn set_margin(&mut self, margin: [f32; 4]) {
        self.margin = margin.map(|side| side.max(0.0));
    }
    fn load_image(&mut self, _: ImageId, _: ImageData<'_>) -> Result<(), CanvasError> {
        Ok(())
    }
    fn unload_image(&mut self, _: ImageId) {}
    fn image_size(&self, _: ImageId) -> Option<[u32; 2]> {
        None
    }
    fn unload_font(&mut self, _: FontId) {}
    fn load_font(&mut self, _: FontId, _: FontData<'_>) -> Result<(), CanvasError> {
        Ok(())
    }
}
