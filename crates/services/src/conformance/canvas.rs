//! The rules of [`Canvas`].

mod images;
mod light;
mod views;

use super::{ConformanceError, expect};
use crate::{Canvas, Color, Layer, TextStyle};

const RED: Color = Color::hex(0xff_00_00);
const GREEN: Color = Color::hex(0x00_ff_00);
const BLUE: Color = Color::hex(0x00_00_ff);

/// Checks a [`Canvas`] at the start of a frame, by drawing opaque things over one another. It uses `ImageId(0)`, and
/// leaves it unloaded.
///
/// `end_frame` finishes the frame, gives the colour that shows at a point in canvas coordinates, and starts the next.
///
/// # Errors
/// The first rule that is broken.
pub fn canvas<T: Canvas + ?Sized>(
    canvas: &mut T,
    mut end_frame: impl FnMut(&mut T, [f32; 2]) -> Color,
) -> Result<(), ConformanceError> {
    shapes(canvas, &mut end_frame)?;
    views::check(canvas, &mut end_frame)?;
    images::check(canvas, &mut end_frame)?;
    light::check(canvas, &mut end_frame)
}

/// Where shapes go, and in what order.
fn shapes<T: Canvas + ?Sized>(
    canvas: &mut T,
    mut end_frame: impl FnMut(&mut T, [f32; 2]) -> Color,
) -> Result<(), ConformanceError> {
    let size = canvas.size();
    expect(
        "the size is positive",
        size.map(|side| side > 0.0),
        [true; 2],
    )?;
    let middle = size.map(|side| side / 2.0);
    let radius = size[0].min(size[1]) / 4.0;
    let square = [radius * 2.0; 2];

    let rule = "text is wider the longer and the larger it is";
    let widths = [("", 16.0), ("W", 16.0), ("WWW", 16.0), ("WWW", 32.0)]
        .map(|(text, size)| canvas.line_width(text, TextStyle::new(size)));
    expect("empty text has no width", widths[0], 0.0)?;
    if !widths.is_sorted_by(|narrow, wide| narrow < wide) {
        return Err(ConformanceError::new(
            rule,
            format_args!("rising widths"),
            widths,
        ));
    }

    canvas.rect(middle, size, RED);
    canvas.rect(middle, square, GREEN);
    let up_and_left = middle.map(|at| at - radius / 2.0);
    expect(
        "a rectangle is placed by its centre",
        end_frame(canvas, up_and_left),
        GREEN,
    )?;

    canvas.rect(middle, square, RED);
    canvas.circle(middle, radius, GREEN);
    canvas.rect(middle, square, BLUE);
    expect(
        "within a layer, later calls cover earlier ones",
        end_frame(canvas, middle),
        BLUE,
    )?;

    for (layer, color) in [(1, RED), (u8::MAX, GREEN), (2, BLUE)] {
        canvas.set_layer(Layer(layer));
        expect(
            "the layer is the one last set",
            canvas.layer(),
            Layer(layer),
        )?;
        canvas.circle(middle, radius, color);
    }
    expect(
        "higher layers cover lower ones",
        end_frame(canvas, middle),
        GREEN,
    )?;
    expect("each frame starts on layer 0", canvas.layer(), Layer(0))?;

    for (depth, color) in [
        (Some(-2.0), RED),
        (Some(-2.0), GREEN),
        (None, BLUE),
        (Some(-3.0), RED),
    ] {
        canvas.set_depth(depth);
        expect("the depth is the one last set", canvas.depth(), depth)?;
        canvas.circle(middle, radius, color);
    }
    let rule = "a greater depth covers a lesser, and any covers none";
    expect(rule, end_frame(canvas, middle), GREEN)?;
    expect("each frame starts with no depth", canvas.depth(), None)?;

    canvas.set_depth(Some(f32::NAN));
    expect("a depth of NaN is none", canvas.depth(), None)?;
    for wrong in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        canvas.rect([wrong; 2], [wrong; 2], RED);
        canvas.line([wrong; 2], [wrong; 2], wrong, RED);
        canvas.circle([wrong; 2], wrong, RED);
        canvas.glow([wrong; 2], wrong, RED);
        canvas.circle_outline([wrong; 2], wrong, wrong, RED);
        canvas.text("\0組木", [wrong; 2], TextStyle::new(wrong));
    }
    canvas.rect(middle, square, BLUE);
    expect(
        "neither wrong numbers nor the last frame hide a later call",
        end_frame(canvas, middle),
        BLUE,
    )
}
