//! Drawing.

mod color;
mod doubles;
mod sprite;
mod text;

pub use color::Color;
pub use doubles::{Drawn, NullCanvas, RecordingCanvas};
pub use sprite::{Blend, ImageId, Sprite};
pub use text::{Align, TextStyle};

/// A depth to draw at. Higher layers cover lower ones; within a layer, later calls cover earlier ones.
///
/// It has nothing to do with collision [`Layers`](crate::Layers).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub u8);

/// Draws one frame.
///
/// Coordinates are logical pixels, whatever the size of the window: x runs right and y down from the top left corner.
/// Sprites, rectangles and circles are all placed by their centres. No number, however wrong, makes a call panic.
pub trait Canvas {
    /// The logical width and height.
    fn size(&self) -> [f32; 2];

    /// The layer that calls draw on. Each frame starts on `Layer(0)`.
    fn layer(&self) -> Layer;

    /// Chooses the layer for the calls that follow.
    fn set_layer(&mut self, layer: Layer);

    /// Draws an image.
    fn sprite(&mut self, sprite: Sprite);

    /// Fills an upright rectangle.
    fn rect(&mut self, center: [f32; 2], size: [f32; 2], color: Color);

    /// Draws a line with square ends that stop at `from` and `to`.
    fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: Color);

    /// Fills a circle.
    fn circle(&mut self, center: [f32; 2], radius: f32, color: Color);

    /// Draws a ring that reaches `thickness` inwards from `radius`.
    fn circle_outline(&mut self, center: [f32; 2], radius: f32, thickness: f32, color: Color);

    /// Draws one line of text, with the top of the line at `position`.
    fn text(&mut self, text: &str, position: [f32; 2], style: TextStyle);

    /// How wide [`Canvas::text`] draws this line at this [size](TextStyle::size).
    fn text_width(&self, text: &str, size: f32) -> f32;
}

/// A mediator that lends a [`Canvas`].
#[diagnostic::on_unimplemented(
    note = "to draw, add `HasCanvas` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasCanvas {
    /// The drawing service.
    fn canvas(&mut self) -> &mut dyn Canvas;
}

impl<T: Canvas + ?Sized> Canvas for Box<T> {
    fn size(&self) -> [f32; 2] {
        (**self).size()
    }
    fn layer(&self) -> Layer {
        (**self).layer()
    }
    fn set_layer(&mut self, layer: Layer) {
        (**self).set_layer(layer);
    }
    fn sprite(&mut self, sprite: Sprite) {
        (**self).sprite(sprite);
    }
    fn rect(&mut self, center: [f32; 2], size: [f32; 2], color: Color) {
        (**self).rect(center, size, color);
    }
    fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: Color) {
        (**self).line(from, to, thickness, color);
    }
    fn circle(&mut self, center: [f32; 2], radius: f32, color: Color) {
        (**self).circle(center, radius, color);
    }
    fn circle_outline(&mut self, center: [f32; 2], radius: f32, thickness: f32, color: Color) {
        (**self).circle_outline(center, radius, thickness, color);
    }
    fn text(&mut self, text: &str, position: [f32; 2], style: TextStyle) {
        (**self).text(text, position, style);
    }
    fn text_width(&self, text: &str, size: f32) -> f32 {
        (**self).text_width(text, size)
    }
}
