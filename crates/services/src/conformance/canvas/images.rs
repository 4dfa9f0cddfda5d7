//! The rules of images and sprites.

use super::{BLUE, ConformanceError, GREEN, RED, expect};
use crate::conformance::succeed;
use crate::{Blend, Canvas, Color, ImageData, ImageId, Region, Sprite};

pub(super) fn check<T: Canvas + ?Sized>(
    canvas: &mut T,
    mut end_frame: impl FnMut(&mut T, [f32; 2]) -> Color,
) -> Result<(), ConformanceError> {
    let id = ImageId(0);
    let size = canvas.size();
    let whole = Sprite::new(id, size.map(|side| side / 2.0), size);
    let top_right = [size[0] * 0.55, size[1] * 0.45];
    let pixels = [RED, GREEN, BLUE, Color::WHITE].map(<[u8; 4]>::from);
    let image = ImageData::rgba([2, 2], pixels.as_flattened());

    succeed("raw pixels load", canvas.load_image(id, image.nearest()))?;
    let refused = canvas
        .load_image(id, ImageData::rgba([3, 3], &[0; 4]))
        .is_err();
    let rule = "a damaged image is refused, and the old one stays";
    expect(rule, (refused, canvas.image_size(id)), (true, Some([2, 2])))?;
    canvas.sprite(whole);
    expect(
        "nearest filtering blends no pixels",
        end_frame(canvas, top_right),
        GREEN,
    )?;
    canvas.sprite(whole.transposed(true));
    expect(
        "transposing swaps x and y",
        end_frame(canvas, top_right),
        BLUE,
    )?;

    canvas.sprite(whole.pivot([0.0, 1.0]));
    let rule = "a sprite is placed by its pivot";
    expect(rule, end_frame(canvas, top_right), BLUE)?;
    canvas.sprite(whole.tint(Color::BLACK).flash(RED));
    let rule = "a flash hides the image's colours and its tint";
    expect(rule, end_frame(canvas, top_right), RED)?;

    let [yellow, cyan, magenta] = [0xff_ff_00, 0x00_ff_ff, 0xff_00_ff].map(Color::hex);
    for (blend, color) in [
        (Blend::Additive, Color::WHITE),
        (Blend::Multiply, GREEN),
        (Blend::Screen, Color::WHITE),
        (Blend::Exclusion, magenta),
    ] {
        canvas.rect(whole.center, size, yellow);
        canvas.sprite(whole.flash(cyan).blend(blend));
        let rule = "a blend combines a sprite with what is under it";
        expect(rule, (blend, end_frame(canvas, top_right)), (blend, color))?;
    }

    succeed("an image can be replaced", canvas.load_image(id, image))?;
    canvas.sprite(whole.region(Region::new(0, 1, 1, 1)));
    let rule = "no colour from outside a region shows";
    expect(rule, end_frame(canvas, top_right), BLUE)?;

    canvas.sprite(whole.region(Region::new(1, 0, 1, 1)));
    canvas.unload_image(id);
    expect("an unloaded image has no size", canvas.image_size(id), None)?;
    let rule = "what was drawn before an image was unloaded still shows";
    expect(rule, end_frame(canvas, top_right), GREEN)
}
