//! Drawing.

mod animation;
mod boxed;
mod camera;
mod color;
mod loading;
mod null;
mod recording;
mod sheet;
mod sprite;
mod text;
mod wrap;

pub use animation::Animation;
pub use camera::{Camera, Space};
pub use color::Color;
pub use loading::{CanvasError, FontData, ImageData, Pixels};
pub use null::NullCanvas;
pub use recording::{Drawn, Placed, RecordingCanvas};
pub use sheet::Sheet;
pub use sprite::{Blend, ImageId, Region, Sprite};
pub use text::{Align, FontId, TextStyle};

use crate::collision::Bounds;

/// A level of the picture. Higher layers cover lower ones. Within a layer, a greater [depth](Canvas::set_depth) covers
/// a lesser, and at one depth later calls cover earlier ones.
///
/// It has nothing to do with collision [`Layers`](crate::Layers).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub u8);

/// Draws one frame.
///
/// Coordinates are logical pixels, whatever the size of the window: x runs right and y down from the top left corner.
/// Sprites, rectangles and circles are all placed by their centres. No number, however wrong, makes a call panic.
///
/// The [layer](Canvas::set_layer), the [depth](Canvas::set_depth), the [space](Canvas::set_space) and the
/// [clip](Canvas::set_clip) each hold for the calls that follow, and each frame starts them afresh:
///
/// ```
/// use kumiki_services::{Camera, Canvas, Color, Layer, RecordingCanvas, Space, TextStyle};
///
/// fn draw(canvas: &mut dyn Canvas, hero: [f32; 2]) {
///     canvas.set_space(Space::World(Camera::new(hero).snapped()));
///     canvas.circle(hero, 8.0, Color::WHITE);
///     assert_eq!(canvas.visible().min, [840.0, 410.0]);
///
///     canvas.set_space(Space::Canvas);
///     canvas.set_layer(Layer(9));
///     canvas.text("3 coins", [4.0, 4.0], TextStyle::new(8.0));
/// }
///
/// draw(&mut RecordingCanvas::new([320.0, 180.0]), [1000.2, 500.0]);
/// ```
pub trait Canvas {
    /// The logical width and height.
    fn size(&self) -> [f32; 2];

    /// The layer that calls draw on. Each frame starts on `Layer(0)`.
    fn layer(&self) -> Layer;

    /// Chooses the layer for the calls that follow.
    fn set_layer(&mut self, layer: Layer);

    /// The depth that calls draw at. Each frame starts with none.
    fn depth(&self) -> Option<f32>;

    /// Orders the calls that follow within their layer: a greater depth is in front, and what has none is behind all
    /// that has one. NaN counts as none.
    ///
    /// In a world seen from above, give each thing the y of its feet, and the hero walks behind trees.
    fn set_depth(&mut self, depth: Option<f32>);

    /// Makes the present layer a layer of light for this frame, lit by `ambient` wherever the clip lets calls draw.
    ///
    /// What is drawn on that layer is not seen itself. It is drawn over `ambient`, and the result multiplies the layers
    /// below: white leaves them as they are, and black hides them. A faded `ambient` is nearer to white.
    ///
    /// ```
    /// use kumiki_services::{Canvas, Color, Layer};
    ///
    /// fn draw_night(canvas: &mut dyn Canvas, torch: [f32; 2]) {
    ///     canvas.set_layer(Layer(200));
    ///     canvas.light(Color::hex(0x202848));
    ///     canvas.glow(torch, 60.0, Color::hex(0xffd090));
    /// }
    /// ```
    fn light(&mut self, ambient: Color);

    /// Adds a round glow to what is under it: `color` in the middle, fading smoothly to nothing at `radius`.
    fn glow(&mut self, center: [f32; 2], radius: f32, color: Color);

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

    /// How wide [`Canvas::text`] draws this line in this style.
    fn line_width(&self, text: &str, style: TextStyle) -> f32;

    /// Draws text in lines at most `width` wide, the first at `position`. See [`Canvas::wrap`].
    fn paragraph(&mut self, text: &str, position: [f32; 2], width: f32, style: TextStyle) {
        let (mut rest, mut top) = (text, position[1]);
        while !rest.is_empty() {
            let line;
            (line, rest) = self.wrap(rest, width, style);
            self.text(line, [position[0], top], style);
            top += style.size * style.line_spacing;
        }
    }

    /// The width and height of what [`Canvas::paragraph`] draws.
    fn paragraph_size(&self, text: &str, width: f32, style: TextStyle) -> [f32; 2] {
        let (mut rest, mut top, mut size) = (text, 0.0, [0.0_f32; 2]);
        while !rest.is_empty() {
            let line;
            (line, rest) = self.wrap(rest, width, style);
            size = [size[0].max(self.line_width(line, style)), top + style.size];
            top += style.size * style.line_spacing;
        }
        size
    }

    /// Splits off the first line of a paragraph `width` wide, and gives it and the rest.
    ///
    /// The line ends at a newline, or at the last [break](Canvas::next_break) that fits; spaces there are dropped. A
    /// word that is too wide by itself is cut, after one character at least.
    fn wrap<'t>(&self, text: &'t str, width: f32, style: TextStyle) -> (&'t str, &'t str) {
        wrap::first_line(
            text,
            width,
            |text| self.line_width(text, style),
            |text| self.next_break(text),
        )
    }

    /// The first byte offset, above 0, at which a new line may start; the text's length if there is none.
    ///
    /// Unless an implementation knows better, that is after the first word and the spaces that follow it.
    fn next_break(&self, text: &str) -> usize {
        wrap::after_spaces(text)
    }

    /// What the coordinates of calls mean. Each frame starts in [`Space::Canvas`].
    fn space(&self) -> Space;

    /// Chooses the coordinates for the calls that follow. Layers are ordered together, whatever their spaces.
    fn set_space(&mut self, space: Space);

    /// The rectangle that drawing is confined to. Each frame starts with none.
    fn clip(&self) -> Option<Bounds>;

    /// Confines the calls that follow to a rectangle of the canvas, or of the window while in [`Space::Window`]. A
    /// camera does not move it.
    fn set_clip(&mut self, clip: Option<Bounds>);

    /// The upright box round all that can be seen, in the present space and clip. What lies outside need not be drawn.
    fn visible(&self) -> Bounds {
        let space = self.space();
        let max = match space {
            Space::Window => self.window_size(),
            _ => self.size(),
        };
        let clip = self.clip().unwrap_or(Bounds { min: [0.0; 2], max });
        let min = clip.min.map(|edge| edge.max(0.0));
        let max = [0, 1].map(|axis| clip.max[axis].min(max[axis]).max(min[axis]));
        let Space::World(camera) = space else {
            return Bounds { min, max };
        };
        let [a, b, c, d] = [min, [max[0], min[1]], max, [min[0], max[1]]]
            .map(|corner| camera.to_world(corner, self.size()));
        Bounds {
            min: [0, 1].map(|axis| a[axis].min(b[axis]).min(c[axis]).min(d[axis])),
            max: [0, 1].map(|axis| a[axis].max(b[axis]).max(c[axis]).max(d[axis])),
        }
    }

    /// The point in the space `to` that shows at the same place as `point` does in the space `from`.
    fn convert(&self, point: [f32; 2], from: Space, to: Space) -> [f32; 2] {
        let (size, field) = (self.size(), self.field_bounds());
        let scale = [0, 1].map(|axis| (field.max[axis] - field.min[axis]) / size[axis]);
        let point = match from {
            Space::Canvas => point,
            Space::World(camera) => camera.to_canvas(point, size),
            Space::Window => [0, 1].map(|axis| (point[axis] - field.min[axis]) / scale[axis]),
        };
        match to {
            Space::Canvas => point,
            Space::World(camera) => camera.to_world(point, size),
            Space::Window => [0, 1].map(|axis| field.min[axis] + point[axis] * scale[axis]),
        }
    }

    /// The width and height of the window, in [`Space::Window`].
    fn window_size(&self) -> [f32; 2];

    /// Where the canvas lies in the window, in [`Space::Window`].
    fn field_bounds(&self) -> Bounds;

    /// Keeps the canvas out of so much of the window's left, top, right and bottom, in [`Space::Window`], to make room
    /// for a panel. It holds for this whole frame, and until it is set again.
    fn set_margin(&mut self, margin: [f32; 4]);

    /// Makes `image` the one called `id`, in place of any that was. It can be drawn at once. This allocates.
    ///
    /// # Errors
    /// If the image is damaged, empty or too large. The one that had the id then stays.
    fn load_image(&mut self, id: ImageId, image: ImageData<'_>) -> Result<(), CanvasError>;

    /// Frees an image, if there is one called `id`. What this frame has drawn with it still shows.
    fn unload_image(&mut self, id: ImageId);

    /// The width and height of a loaded image, in its pixels.
    fn image_size(&self, id: ImageId) -> Option<[u32; 2]>;

    /// Makes `font` the one called `id`, in place of any that was. This allocates.
    ///
    /// # Errors
    /// If the file is not a font that can be drawn. The one that had the id then stays.
    fn load_font(&mut self, id: FontId, font: FontData<'_>) -> Result<(), CanvasError>;

    /// Frees a font, if there is one called `id`. Text in it is then drawn in the canvas's own font.
    fn unload_font(&mut self, id: FontId);
}

/// A mediator that lends a [`Canvas`].
#[diagnostic::on_unimplemented(
    note = "to draw, add `HasCanvas` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasCanvas {
    /// The drawing service.
    fn canvas(&mut self) -> &mut dyn Canvas;
}
