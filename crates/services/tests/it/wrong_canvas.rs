//! The canvas check catches wrong implementations.

use std::cmp::Reverse;

use kumiki_services::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    PaintsLayersDownwards,
    BatchesByKind,
    PlacesByCorner,
    IgnoresDepth,
    IgnoresTheCamera,
    IgnoresTheWindow,
    IgnoresTheClip,
    KeepsItsLayer,
    KeepsItsDepth,
    KeepsItsSpace,
    KeepsItsClip,
    ForgetsItsMargin,
    IgnoresRegions,
    NeverTransposes,
    IgnoresPivots,
    NeverFlashes,
    NeverBlends,
    UnloadsAtOnce,
    HasNoLight,
    HasNoGlows,
}

/// The image that the check loads.
const PIXELS: [[u32; 2]; 2] = [[0xff_00_00, 0x00_ff_00], [0x00_00_ff, 0xff_ff_ff]];

/// Paints one point of a recording, as a back end would. Every channel in the check is full or empty.
struct Painter<'a> {
    canvas: &'a RecordingCanvas,
    point: [f32; 2],
    fault: Option<Fault>,
}

fn mix(under: u32, (over, blend): (u32, Blend)) -> u32 {
    match blend {
        Blend::Normal => over,
        Blend::Multiply => under & over,
        Blend::Exclusion => under ^ over,
        _ => under | over,
    }
}

fn rgb(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

/// Where a point is in a rectangle, from 0 to 1, if it is in it.
fn part(at: [f32; 2], center: [f32; 2], size: [f32; 2]) -> Option<[f32; 2]> {
    let part = [0, 1].map(|axis| (at[axis] - center[axis]) / size[axis] + 0.5);
    part.iter()
        .all(|part| (0.0..1.0).contains(part))
        .then_some(part)
}

impl Painter<'_> {
    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    fn paint(&self) -> Color {
        let mut calls = Vec::from_iter(self.canvas.placed());
        match self.fault {
            Some(Fault::PaintsLayersDownwards) => calls.sort_by_key(|call| Reverse(call.layer)),
            Some(Fault::BatchesByKind) => {
                calls.sort_by_key(|call| (call.layer, matches!(call.drawn, Drawn::Circle { .. })));
            }
            Some(Fault::IgnoresDepth) => calls.retain(|call| call.depth.is_none()),
            _ => {}
        }
        let layers = calls.chunk_by(|a, b| a.layer == b.layer);
        Color::hex(layers.fold(0, |under, layer| {
            let inks = layer.iter().filter_map(|call| self.ink(call));
            if matches!(layer[0].drawn, Drawn::Light(_)) && !self.has(Fault::HasNoLight) {
                under & inks.fold(0xff_ff_ff, mix)
            } else {
                inks.fold(under, mix)
            }
        }))
    }

    fn ink(&self, call: &Placed) -> Option<(u32, Blend)> {
        let at = match call.space {
            Space::World(_) if self.has(Fault::IgnoresTheCamera) => self.point,
            Space::Window if self.has(Fault::IgnoresTheWindow) => self.point,
            space => self.canvas.convert(self.point, Space::Canvas, space),
        };
        if let Some(clip) = call.clip.filter(|_| !self.has(Fault::IgnoresTheClip)) {
            let within = |axis: usize| (clip.min[axis]..clip.max[axis]).contains(&self.point[axis]);
            (within(0) && within(1)).then_some(())?;
        }
        let disc = |[x, y]: [f32; 2], radius| (at[0] - x).hypot(at[1] - y) < radius;
        match call.drawn {
            Drawn::Rect {
                center,
                size,
                color,
            } => {
                let shift = if self.has(Fault::PlacesByCorner) {
                    0.5
                } else {
                    0.0
                };
                let center = [0, 1].map(|axis| center[axis] + size[axis] * shift);
                part(at, center, size).map(|_| (rgb(color), Blend::Normal))
            }
            Drawn::Circle {
                center,
                radius,
                color,
            } => disc(center, radius).then_some((rgb(color), Blend::Normal)),
            Drawn::Glow {
                center,
                radius,
                color,
            } if !self.has(Fault::HasNoGlows) => {
                disc(center, radius).then_some((rgb(color), Blend::Additive))
            }
            Drawn::Light(ambient) => Some((rgb(ambient), Blend::Normal)),
            Drawn::Sprite(sprite) => self.sprite_ink(sprite, at),
            _ => None,
        }
    }

    fn sprite_ink(&self, sprite: Sprite, at: [f32; 2]) -> Option<(u32, Blend)> {
        let sprite = match self.fault {
            Some(Fault::IgnoresRegions) => sprite.region(Region::ALL),
            Some(Fault::NeverTransposes) => sprite.transposed(false),
            Some(Fault::IgnoresPivots) => sprite.pivot([0.5; 2]),
            Some(Fault::NeverFlashes) => sprite.flash(Color::WHITE.faded(0.0)),
            Some(Fault::NeverBlends) => sprite.blend(Blend::Normal),
            Some(Fault::UnloadsAtOnce) => self.canvas.image_size(sprite.image).map(|_| sprite)?,
            _ => sprite,
        };
        let [x, y] = part(at, sprite.middle(), sprite.size)?.map(|part| (part * 2.0) as usize);
        let color = if sprite.flash.a > 0 {
            rgb(sprite.flash)
        } else if sprite.region != Region::ALL {
            PIXELS[usize::from(sprite.region.y)][usize::from(sprite.region.x)]
        } else if sprite.transposed {
            PIXELS[x][y]
        } else {
            PIXELS[y][x]
        };
        Some((color, sprite.blend))
    }
}

fn end_frame(canvas: &mut RecordingCanvas, point: [f32; 2], fault: Option<Fault>) -> Color {
    let color = Painter {
        canvas,
        point,
        fault,
    }
    .paint();
    let before = canvas.clone();
    canvas.clear();
    match fault {
        Some(Fault::KeepsItsLayer) => canvas.set_layer(before.layer()),
        Some(Fault::KeepsItsDepth) => canvas.set_depth(before.depth()),
        Some(Fault::KeepsItsSpace) => canvas.set_space(before.space()),
        Some(Fault::KeepsItsClip) => canvas.set_clip(before.clip()),
        Some(Fault::ForgetsItsMargin) => canvas.set_margin([0.0; 4]),
        _ => {}
    }
    color
}

#[test]
fn each_fault_is_named_even_through_a_box() {
    crate::assert_catches(
        |fault| {
            let mut canvas = Box::new(RecordingCanvas::new([320.0, 180.0]));
            canvas.set_window_size([1000.0, 700.0]);
            conformance::canvas(&mut canvas, |canvas, point| end_frame(canvas, point, fault))
        },
        &[
            (Fault::PaintsLayersDownwards, "higher layers"),
            (Fault::BatchesByKind, "later calls"),
            (Fault::PlacesByCorner, "centre"),
            (Fault::IgnoresDepth, "greater depth"),
            (Fault::IgnoresTheCamera, "a camera moves"),
            (Fault::IgnoresTheWindow, "window's pixels"),
            (Fault::IgnoresTheClip, "a clip cuts"),
            (Fault::KeepsItsLayer, "starts on layer 0"),
            (Fault::KeepsItsDepth, "starts with no depth"),
            (Fault::KeepsItsSpace, "starts in the canvas's space"),
            (Fault::KeepsItsClip, "starts with no clip"),
            (Fault::ForgetsItsMargin, "margin"),
            (Fault::IgnoresRegions, "region"),
            (Fault::NeverTransposes, "transposing"),
            (Fault::IgnoresPivots, "pivot"),
            (Fault::NeverFlashes, "flash"),
            (Fault::NeverBlends, "blend combines"),
            (Fault::UnloadsAtOnce, "unloaded still shows"),
            (Fault::HasNoLight, "multiplies"),
            (Fault::HasNoGlows, "glow adds"),
        ],
    );
}
