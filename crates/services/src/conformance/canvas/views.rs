//! The rules of cameras, clips and margins.

use super::{BLUE, ConformanceError, GREEN, RED, expect};
use crate::{Bounds, Camera, Canvas, Color, Layer, Space};

pub(super) fn check<T: Canvas + ?Sized>(
    canvas: &mut T,
    mut end_frame: impl FnMut(&mut T, [f32; 2]) -> Color,
) -> Result<(), ConformanceError> {
    let size = canvas.size();
    let middle = size.map(|side| side / 2.0);
    let unit = size[0].min(size[1]) / 16.0;
    let below = [middle[0], middle[1] + unit * 4.0];

    let world = Space::World(Camera::new([900.0, -70.0]).zoom(2.0).rotation(1.0));
    for (rule, space) in [
        ("a camera moves, zooms and turns what is drawn", world),
        (
            "the window's pixels lie where `convert` says",
            Space::Window,
        ),
    ] {
        canvas.set_space(space);
        expect("the space is the one last set", canvas.space(), space)?;
        canvas.set_layer(Layer(1));
        canvas.rect(
            canvas.convert(below, Space::Canvas, space),
            [unit; 2],
            GREEN,
        );
        canvas.set_space(Space::Canvas);
        canvas.set_layer(Layer(0));
        canvas.rect(middle, size, RED);
        canvas.set_space(space);
        expect(rule, end_frame(canvas, below), GREEN)?;
        let rule = "each frame starts in the canvas's space";
        expect(rule, canvas.space(), Space::Canvas)?;
    }

    let clip = Some(Bounds {
        min: middle.map(|at| at - unit),
        max: middle.map(|at| at + unit),
    });
    for (point, color) in [(middle, GREEN), (below, RED)] {
        canvas.rect(middle, size, RED);
        canvas.set_clip(clip);
        expect("the clip is the one last set", canvas.clip(), clip)?;
        canvas.set_space(world);
        canvas.rect([900.0, -70.0], size, GREEN);
        let rule = "a clip cuts later calls only, and no camera moves it";
        expect(rule, end_frame(canvas, point), color)?;
        expect("each frame starts with no clip", canvas.clip(), None)?;
    }

    let margin = (canvas.window_size()[0] / 2.0).floor();
    canvas.set_margin([margin, 0.0, 0.0, 0.0]);
    end_frame(canvas, middle);
    let is_clear = canvas.field_bounds().min[0] >= margin - 0.5;
    canvas.set_margin([0.0; 4]);
    expect(
        "the canvas keeps out of a margin, frame after frame",
        is_clear,
        true,
    )?;

    for wrong in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        canvas.set_margin([wrong; 4]);
        canvas.set_space(Space::World(
            Camera::new([wrong; 2]).zoom(wrong).rotation(wrong),
        ));
        canvas.set_clip(Some(Bounds {
            min: [wrong; 2],
            max: [-wrong; 2],
        }));
        canvas.rect(middle, size, RED);
    }
    canvas.set_margin([0.0; 4]);
    canvas.set_space(Space::Canvas);
    canvas.set_clip(None);
    canvas.rect(middle, size, BLUE);
    expect(
        "a wrong camera, clip or margin hides no later call",
        end_frame(canvas, middle),
        BLUE,
    )
}
