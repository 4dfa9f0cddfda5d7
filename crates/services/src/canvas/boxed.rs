//! A boxed canvas is a canvas.

use super::{
    Canvas, CanvasError, Color, FontData, FontId, ImageData, ImageId, Layer, Space, Sprite,
    TextStyle,
};
use crate::collision::Bounds;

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
    fn depth(&self) -> Option<f32> {
        (**self).depth()
    }
    fn set_depth(&mut self, depth: Option<f32>) {
        (**self).set_depth(depth);
    }
    fn light(&mut self, ambient: Color) {
        (**self).light(ambient);
    }
    fn glow(&mut self, center: [f32; 2], radius: f32, color: Color) {
        (**self).glow(center, radius, color);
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
    fn line_width(&self, text: &str, style: TextStyle) -> f32 {
        (**self).line_width(text, style)
    }
    fn paragraph(&mut self, text: &str, position: [f32; 2], width: f32, style: TextStyle) {
        (**self).paragraph(text, position, width, style);
    }
    fn paragraph_size(&self, text: &str, width: f32, style: TextStyle) -> [f32; 2] {
        (**self).paragraph_size(text, width, style)
    }
    fn wrap<'t>(&self, text: &'t str, width: f32, style: TextStyle) -> (&'t str, &'t str) {
        (**self).wrap(text, width, style)
    }
    fn next_break(&self, text: &str) -> usize {
        (**self).next_break(text)
    }
    fn space(&self) -> Space {
        (**self).space()
    }
    fn set_space(&mut self, space: Space) {
        (**self).set_space(space);
    }
    fn clip(&self) -> Option<Bounds> {
        (**self).clip()
    }
    fn set_clip(&mut self, clip: Option<Bounds>) {
        (**self).set_clip(clip);
    }
    fn visible(&self) -> Bounds {
        (**self).visible()
    }
    fn convert(&self, point: [f32; 2], from: Space, to: Space) -> [f32; 2] {
        (**self).convert(point, from, to)
    }
    fn window_size(&self) -> [f32; 2] {
        (**self).window_size()
    }
    fn field_bounds(&self) -> Bounds {
        (**self).field_bounds()
    }
    fn set_margin(&mut self, margin: [f32; 4]) {
        (**self).set_margin(margin);
    }
    fn load_image(&mut self, id: ImageId, image: ImageData<'_>) -> Result<(), CanvasError> {
        (**self).load_image(id, image)
    }
    fn unload_image(&mut self, id: ImageId) {
        (**self).unload_image(id);
    }
    fn image_size(&self, id: ImageId) -> Option<[u32; 2]> {
        (**self).image_size(id)
    }
    fn load_font(&mut self, id: FontId, font: FontData<'_>) -> Result<(), CanvasError> {
        (**self).load_font(id, font)
    }
    fn unload_font(&mut self, id: FontId) {
        (**self).unload_font(id);
    }
}
