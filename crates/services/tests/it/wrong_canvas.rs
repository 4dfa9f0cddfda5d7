//! The canvas check catches wrong implementations.

use kumiki_services::{Canvas, Color, Drawn, Layer, RecordingCanvas, Shape, conformance};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    PaintsLayersDownwards,
    BatchesByKind,
    PlacesByCorner,
    KeepsItsLayer,
}

/// Paints one point of the recording, as a back end would.
fn end_frame(canvas: &mut RecordingCanvas, point: [f32; 2], fault: Option<Fault>) -> Color {
    let mut calls = Vec::from_iter(canvas.drawn());
    match fault {
        Some(Fault::PaintsLayersDownwards) => {
            calls.sort_by_key(|&(layer, _)| std::cmp::Reverse(layer))
        }
        Some(Fault::BatchesByKind) => {
            calls.sort_by_key(|&(layer, call)| (layer, matches!(call, Drawn::Circle { .. })))
        }
        _ => {}
    }
    let shift = if fault == Some(Fault::PlacesByCorner) {
        0.5
    } else {
        0.0
    };
    let top = calls.iter().rev().find_map(|(_, call)| {
        let (shape, color) = match **call {
            Drawn::Rect {
                center,
                size,
                color,
            } => (
                Shape::rect([0, 1].map(|axis| center[axis] + size[axis] * shift), size),
                color,
            ),
            Drawn::Circle {
                center,
                radius,
                color,
            } => (Shape::circle(center, radius), color),
            _ => return None,
        };
        shape.contact(&Shape::circle(point, 0.0)).map(|_| color)
    });
    let layer = if fault == Some(Fault::KeepsItsLayer) {
        canvas.layer()
    } else {
        Layer(0)
    };
    canvas.clear();
    canvas.set_layer(layer);
    top.unwrap_or(Color::BLACK)
}

#[test]
fn each_fault_is_named() {
    crate::assert_catches(
        |fault| {
            conformance::canvas(
                &mut RecordingCanvas::new([480.0, 640.0]),
                |canvas, point| end_frame(canvas, point, fault),
            )
        },
        &[
            (Fault::PaintsLayersDownwards, "higher layers"),
            (Fault::BatchesByKind, "later calls"),
            (Fault::PlacesByCorner, "centre"),
            (Fault::KeepsItsLayer, "starts on layer 0"),
        ],
    );
}
