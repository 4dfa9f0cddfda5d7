//! The checks of a canvas's views and images catch wrong implementations.

use kumiki_services::{Canvas, Color, Drawn, ImageId, RecordingCanvas, Region, Space, conformance};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    IgnoresTheCamera,
    IgnoresTheWindow,
    IgnoresTheClip,
    KeepsItsSpace,
    KeepsItsClip,
    ForgetsItsMargin,
    IgnoresRegions,
    NeverTransposes,
    UnloadsAtOnce,
}

/// The image that the check loads.
const PIXELS: [[u32; 2]; 2] = [[0xff_00_00, 0x00_ff_00], [0x00_00_ff, 0xff_ff_ff]];

/// Paints one point of the recording, as a back end would.
fn end_frame(canvas: &mut RecordingCanvas, point: [f32; 2], fault: Option<Fault>) -> Color {
    let has = |this| fault == Some(this);
    let colors = canvas.placed().filter_map(|(call, space, clip)| {
        let at = match space {
            Space::World(_) if has(Fault::IgnoresTheCamera) => point,
            Space::Window if has(Fault::IgnoresTheWindow) => point,
            _ => canvas.convert(point, Space::Canvas, space),
        };
        let clip = clip.filter(|_| !has(Fault::IgnoresTheClip));
        let part = |center: [f32; 2], size: [f32; 2]| {
            let part = [0, 1].map(|axis| (at[axis] - center[axis]) / size[axis] + 0.5);
            let shows = |axis: usize| {
                (0.0..1.0).contains(&part[axis])
                    && clip
                        .is_none_or(|clip| (clip.min[axis]..clip.max[axis]).contains(&point[axis]))
            };
            (shows(0) && shows(1)).then_some(part)
        };
        match *call {
            Drawn::Rect {
                center,
                size,
                color,
            } => part(center, size).map(|_| color),
            Drawn::Sprite(sprite)
                if has(Fault::UnloadsAtOnce) && canvas.image_size(sprite.image).is_none() =>
            {
                None
            }
            Drawn::Sprite(sprite) => {
                let [x, y] = part(sprite.center, sprite.size)?.map(|part| (part * 2.0) as usize);
                Some(Color::hex(
                    if sprite.region != Region::ALL && !has(Fault::IgnoresRegions) {
                        PIXELS[usize::from(sprite.region.y)][usize::from(sprite.region.x)]
                    } else if sprite.transposed && !has(Fault::NeverTransposes) {
                        PIXELS[x][y]
                    } else {
                        PIXELS[y][x]
                    },
                ))
            }
            _ => None,
        }
    });
    let top = colors.last().unwrap_or(Color::BLACK);
    let (space, clip) = (canvas.space(), canvas.clip());
    canvas.clear();
    match fault {
        Some(Fault::KeepsItsSpace) => canvas.set_space(space),
        Some(Fault::KeepsItsClip) => canvas.set_clip(clip),
        Some(Fault::ForgetsItsMargin) => canvas.set_margin([0.0; 4]),
        _ => {}
    }
    top
}

#[test]
fn each_fault_is_named() {
    crate::assert_catches(
        |fault| {
            let mut canvas = RecordingCanvas::new([320.0, 180.0]);
            canvas.set_window_size([1000.0, 700.0]);
            let end_frame = |canvas: &mut _, point| end_frame(canvas, point, fault);
            conformance::canvas_views(&mut canvas, end_frame)?;
            conformance::canvas_images(&mut canvas, ImageId(0), end_frame)
        },
        &[
            (Fault::IgnoresTheCamera, "a camera moves"),
            (Fault::IgnoresTheWindow, "window's pixels"),
            (Fault::IgnoresTheClip, "a clip cuts"),
            (Fault::KeepsItsSpace, "starts in the canvas's space"),
            (Fault::KeepsItsClip, "starts with no clip"),
            (Fault::ForgetsItsMargin, "margin"),
            (Fault::IgnoresRegions, "region"),
            (Fault::NeverTransposes, "transposing"),
            (Fault::UnloadsAtOnce, "unloaded still shows"),
        ],
    );
}
