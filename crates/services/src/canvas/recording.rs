//! A canvas that lists what was drawn.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{
    Canvas, CanvasError, Color, FontData, FontId, ImageData, ImageId, Layer, NullCanvas, Space,
    Sprite, TextStyle,
};
use crate::collision::Bounds;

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
    /// [`Canvas::light`], with its ambient colour.
    Light(Color),
    /// [`Canvas::glow`].
    Glow {
        /// Its middle.
        center: [f32; 2],
        /// From the middle to where it has faded away.
        radius: f32,
        /// Its colour in the middle.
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

/// A call to a [`RecordingCanvas`], and how the canvas was set when it was made.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    /// What was drawn.
    pub drawn: Drawn,
    /// Its layer.
    pub layer: Layer,
    /// Its depth within the layer.
    pub depth: Option<f32>,
    /// What its coordinates mean.
    pub space: Space,
    /// The rectangle that it was confined to.
    pub clip: Option<Bounds>,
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
    calls: Vec<Placed>,
    images: BTreeMap<ImageId, [u32; 2]>,
    surface: NullCanvas,
}

impl RecordingCanvas {
    /// An empty canvas of this logical width and height.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self {
            calls: Vec::new(),
            images: BTreeMap::new(),
            surface: NullCanvas::new(size),
        }
    }

    /// Resizes the imagined window, which starts at the size of the canvas.
    pub fn set_window_size(&mut self, size: impl Into<[f32; 2]>) {
        self.surface.window = size.into();
    }

    /// Everything drawn, from the bottom of the picture's stack to the top.
    #[inline]
    pub fn placed(&self) -> impl Iterator<Item = &Placed> {
        let height = |call: &Placed| {
            let is_ambient = matches!(call.drawn, Drawn::Light(_));
            (call.layer, (!is_ambient).then_some(call.depth))
        };
        let mut calls = Vec::from_iter(&self.calls);
        calls.sort_by(|a, b| height(a).partial_cmp(&height(b)).unwrap_or(Ordering::Equal));
        calls.into_iter()
    }

    /// The sprites among [`placed`](Self::placed).
    #[inline]
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.placed().filter_map(|call| match &call.drawn {
            Drawn::Sprite(sprite) => Some(sprite),
            _ => None,
        })
    }

    /// The lines of text among [`placed`](Self::placed).
    #[inline]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.placed().filter_map(|call| match &call.drawn {
            Drawn::Text { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    /// Starts a new frame: empty, on `Layer(0)`, in [`Space::Canvas`] and with no depth or clip.
    #[inline]
    pub fn clear(&mut self) {
        self.calls.clear();
        self.set_layer(Layer(0));
        self.set_depth(None);
        self.set_space(Space::Canvas);
        self.set_clip(None);
    }

    #[inline]
    fn record(&mut self, drawn: Drawn) {
        self.calls.push(Placed {
            drawn,
            layer: self.layer(),
            depth: self.depth(),
            space: self.space(),
            clip: self.clip(),
        });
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
    fn depth(&self) -> Option<f32> {
        self.surface.depth()
    }
    #[inline]
    fn set_depth(&mut self, depth: Option<f32>) {
        self.surface.set_depth(depth);
    }
    #[inline]
    fn light(&mut self, ambient: Color) {
        self.record(Drawn::Light(ambient));
    }
    #[inline]
    fn glow(&mut self, center: [f32; 2], radius: f32, color: Color) {
        self.record(Drawn::Glow {
            center,
            radius,
            color,
        });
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
    fn line_width(&self, text: &str, style: TextStyle) -> f32 {
        self.surface.line_width(text, style)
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
    fn unload_font(&mut self, _: FontId) {}
    #[inline]
    fn load_font(&mut self, _: FontId, _: FontData<'_>) -> Result<(), CanvasError> {
        Ok(())
    }
}
