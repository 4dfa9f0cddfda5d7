//! The rules of a layer of light.

use super::{BLUE, ConformanceError, GREEN, RED, expect};
use crate::{Canvas, Color, Layer};

pub(super) fn check<T: Canvas + ?Sized>(
    canvas: &mut T,
    mut end_frame: impl FnMut(&mut T, [f32; 2]) -> Color,
) -> Result<(), ConformanceError> {
    let size = canvas.size();
    let middle = size.map(|side| side / 2.0);
    let radius = size[0].min(size[1]) / 4.0;
    let [corner, other_corner] = [0.1, 0.9].map(|part| size.map(|side| side * part));
    let [yellow, cyan] = [0xff_ff_00, 0x00_ff_ff].map(Color::hex);

    for (rule, point, color) in [
        ("ambient light multiplies the layers below", corner, GREEN),
        ("a glow adds to the ambient light", middle, yellow),
        ("light leaves higher layers alone", other_corner, RED),
    ] {
        canvas.rect(middle, size, yellow);
        canvas.set_layer(Layer(2));
        canvas.circle(other_corner, radius, RED);
        canvas.set_layer(Layer(1));
        // Two, so that the middle is fully lit wherever its pixel lies.
        canvas.glow(middle, radius, RED);
        canvas.glow(middle, radius, RED);
        canvas.light(cyan);
        expect(rule, end_frame(canvas, point), color)?;
    }

    canvas.set_layer(Layer(1));
    canvas.rect(middle, size, BLUE);
    let rule = "a layer is light for one frame only";
    expect(rule, end_frame(canvas, middle), BLUE)
}
