//! Stand-ins for a window.

use std::collections::BTreeMap;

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
    window: [f32; 2],
    margin: [f32; 4],
    layer: Layer,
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
    fn sprite(&mut self, _: Sprite) {}
    fn rect(&mut self, _: [f32; 2], _: [f32; 2], _: Color) {}
    fn line(&mut self, _: [f32; 2], _: [f32; 2], _: f32, _: Color) {}
    fn circle(&mut self, _: [f32; 2], _: f32, _: Color) {}
    fn circle_outline(&mut self, _: [f32; 2], _: f32, _: f32, _: Color) {}
    fn text(&mut self, _: &str, _: [f32; 2], _: TextStyle) {}
    fn text_width(&self, text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * size * 0.5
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
    fn load_font(&mut self, _: FontId, _: FontData<'_>) -> Result<(), CanvasError> {
        Ok(())
    }
}

/// One call to a [`RecordingCanvas`], with its arguments.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Drawn {
    /// [`Canvas::sprite`].
    Sprite(Sprite),
    /// [`Canvas::rect`].
    Rect {
        /// Its middle.
        center: [f32; 2],
        /// Its width and height.
        size: [f32; 2],
        /// Its colour.
        color: Color,
    },
    /// [`Canvas::line`].
    Line {
        /// One end.
        from: [f32; 2],
        /// The other end.
        to: [f32; 2],
        /// Its width.
        thickness: f32,
        /// Its colour.
        color: Color,
    },
    /// [`Canvas::circle`].
    Circle {
        /// Its middle.
        center: [f32; 2],
        /// From the middle to the edge.
        radius: f32,
        /// Its colour.
        color: Color,
    },
    /// [`Canvas::circle_outline`].
    CircleOutline {
        /// Its middle.
        center: [f32; 2],
        /// From the middle to the outer edge.
        radius: f32,
        /// From the outer edge to the inner.
        thickness: f32,
        /// Its colour.
        color: Color,
    },
    /// [`Canvas::text`].
    Text {
        /// What it says.
        text: String,
        /// Where the top of the line is.
        position: [f32; 2],
        /// How it looks.
        style: TextStyle,
    },
}

/// A [`Canvas`] that keeps a list of what was drawn. It measures text as [`NullCanvas`] does, and of an image
/// it keeps only the size.
///
/// ```
/// use kumiki_services::{Canvas, Layer, RecordingCanvas, TextStyle};
///
/// let mut canvas = RecordingCanvas::new([480.0, 640.0]);
/// canvas.set_layer(Layer(1));
/// canvas.text("over", [0.0, 0.0], TextStyle::new(16.0));
/// canvas.set_layer(Layer(0));
/// canvas.text("under", [0.0, 0.0], TextStyle::new(16.0));
/// assert!(canvas.texts().eq(["under", "over"]));
/// ```
#[derive(Debug, Clone, Default)]
pub struct RecordingCanvas {
    layers: BTreeMap<Layer, Vec<(Drawn, Space, Option<Bounds>)>>,
    images: BTreeMap<ImageId, [u32; 2]>,
    surface: NullCanvas,
}

impl RecordingCanvas {
    /// An empty canvas of this logical width and height.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self {
            layers: BTreeMap::new(),
            images: BTreeMap::new(),
            surface: NullCanvas::new(size),
        }
    }

    /// Resizes the imagined window, which starts at the size of the canvas.
    pub fn set_window_size(&mut self, size: impl Into<[f32; 2]>) {
        self.surface.window = size.into();
    }

    /// Everything drawn, from the bottom of the picture's stack to the top.
    pub fn drawn(&self) -> impl Iterator<Item = (Layer, &Drawn)> {
        self.layers
            .iter()
            .flat_map(|(&layer, calls)| calls.iter().map(move |call| (layer, &call.0)))
    }

    /// The calls of [`drawn`](Self::drawn), in the same order, each with the space and the clip that it was made in.
    pub fn placed(&self) -> impl Iterator<Item = (&Drawn, Space, Option<Bounds>)> {
        self.layers
            .values()
            .flatten()
            .map(|(call, space, clip)| (call, *space, *clip))
    }

    /// The sprites among [`drawn`](Self::drawn).
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.drawn().filter_map(|(_, call)| match call {
            Drawn::Sprite(sprite) => Some(sprite),
            _ => None,
        })
    }

    /// The lines of text among [`drawn`](Self::drawn).
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.drawn().filter_map(|(_, call)| match call {
            Drawn::Text { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    /// Starts a new frame: empty, on `Layer(0)`, in [`Space::Canvas`] and with no clip.
    #[inline]
    pub fn clear(&mut self) {
        self.layers.clear();
        self.set_layer(Layer(0));
        self.set_space(Space::Canvas);
        self.set_clip(None);
    }

    #[inline]
    fn record(&mut self, call: Drawn) {
        let call = (call, self.space(), self.clip());
        self.layers.entry(self.layer()).or_default().push(call);
    }
}

impl Canvas for RecordingCanvas {
    #[inline]
    fn size(&self) -> [f32; 2] {
        self.surface.size()
    }
    #[inline]
    fn layer(&self) -> Layer {
        self.surface.layer()
    }
    #[inline]
    fn set_layer(&mut self, layer: Layer) {
        self.surface.set_layer(layer);
    }
    #[inline]
    fn sprite(&mut self, sprite: Sprite) {
        self.record(Drawn::Sprite(sprite));
    }
    #[inline]
    fn rect(&mut self, center: [f32; 2], size: [f32; 2], color: Color) {
        self.record(Drawn::Rect {
            center,
            size,
            color,
        });
    }
    #[inline]
    fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: Color) {
        self.record(Drawn::Line {
            from,
            to,
            thickness,
            color,
        });
    }
    #[inline]
    fn circle(&mut self, center: [f32; 2], radius: f32, color: Color) {
        self.record(Drawn::Circle {
            center,
            radius,
            color,
        });
    }
    #[inline]
    fn circle_outline(&mut self, center: [f32; 2], radius: f32, thickness: f32, color: Color) {
        self.record(Drawn::CircleOutline {
            center,
            radius,
            thickness,
            color,
        });
    }
    #[inline]
    fn text(&mut self, text: &str, position: [f32; 2], style: TextStyle) {
        self.record(Drawn::Text {
            text: text.to_owned(),
            position,
            style,
        });
    }
    #[inline]
    fn text_width(&self, text: &str, size: f32) -> f32 {
        self.surface.text_width(text, size)
    }
    #[inline]
    fn space(&self) -> Space {
        self.surface.space()
    }
    #[inline]
    fn set_space(&mut self, space: Space) {
        self.surface.set_space(space);
    }
    #[inline]
    fn clip(&self) -> Option<Bounds> {
        self.surface.clip()
    }
    #[inline]
    fn set_clip(&mut self, clip: Option<Bounds>) {
        self.surface.set_clip(clip);
    }
    #[inline]
    fn window_size(&self) -> [f32; 2] {
        self.surface.window_size()
    }
    #[inline]
    fn field_bounds(&self) -> Bounds {
        self.surface.field_bounds()
    }
    #[inline]
    fn set_margin(&mut self, margin: [f32; 4]) {
        self.surface.set_margin(margin);
    }
    #[inline]
    fn load_image(&mut self, id: ImageId, image: ImageData<'_>) -> Result<(), CanvasError> {
        let size = image
            .size()
            .map_err(|cause| CanvasError::Image { id, cause })?;
        self.images.insert(id, size);
        Ok(())
    }
    #[inline]
    fn unload_image(&mut self, id: ImageId) {
        self.images.remove(&id);
    }
    #[inline]
    fn image_size(&self, id: ImageId) -> Option<[u32; 2]> {
        self.images.get(&id).copied()
    }
    #[inline]
    fn load_font(&mut self, _: FontId, _: FontData<'_>) -> Result<(), CanvasError> {
        Ok(())
    }
}
