//! Works out where an object is, as Tiled draws it.

use tiled::{ObjectAlignment, ObjectShape, ObjectTile, Orientation};

use crate::Path;

pub(super) struct Placement {
    pub(super) center: [f32; 2],
    pub(super) size: [f32; 2],
    pub(super) path: Option<Path>,
}

/// `offset` is the sum of the offsets of the object's layer and groups.
pub(super) fn place(object: &tiled::Object<'_>, offset: [f64; 2]) -> Placement {
    let origin = [
        offset[0] + f64::from(object.x),
        offset[1] + f64::from(object.y),
    ];
    let (sin, cos) = sin_cos(object.rotation);
    // Adding zero turns -0 into 0.
    let to_map = |[x, y]: [f64; 2]| {
        [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos].map(|n| n as f32 + 0.0)
    };
    let corner = |&(x, y): &(f32, f32)| to_map([x.into(), y.into()]);

    let (size, path) = match &object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => ([*width, *height].map(f64::from), None),
        ObjectShape::Point(..) => ([0.0; 2], None),
        ObjectShape::Polyline { points } => {
            ([0.0; 2], Some(Path::polyline(points.iter().map(corner))))
        }
        ObjectShape::Polygon { points } => {
            ([0.0; 2], Some(Path::polygon(points.iter().map(corner))))
        }
    };
    let (size, middle) = match object.get_tile().filter(|_| path.is_none()) {
        Some(tile) => tile_box(&tile, size),
        None => (size, size.map(|length| length / 2.0)),
    };
    Placement {
        center: to_map(middle),
        size: size.map(|length| length as f32),
        path,
    }
}

/// The size of a tile object, and its centre relative to its origin before rotation.
fn tile_box(tile: &ObjectTile<'_>, given: [f64; 2]) -> ([f64; 2], [f64; 2]) {
    let tileset = tile.get_tileset();
    let natural = match tile.get_tile().and_then(|tile| tile.image_rect) {
        Some(image) if image.width > 0 && image.height > 0 => {
            [image.width, image.height].map(f64::from)
        }
        _ => [tileset.tile_width, tileset.tile_height].map(f64::from),
    };
    let anchor = match tileset.object_alignment {
        ObjectAlignment::Unspecified if tile.map().orientation == Orientation::Isometric => {
            [0.5, 1.0]
        }
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    };
    let drawing_offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
    let size = [0, 1].map(|axis| {
        if given[axis] == 0.0 {
            natural[axis]
        } else {
            given[axis]
        }
    });
    let middle = [0, 1].map(|axis| {
        let scale = if natural[axis] > 0.0 {
            size[axis] / natural[axis]
        } else {
            1.0
        };
        size[axis] * (0.5 - anchor[axis]) + drawing_offset[axis] * scale
    });
    (size, middle)
}

/// Exact for quarter turns, so that what is on the grid stays on it.
fn sin_cos(degrees: f32) -> (f64, f64) {
    match f64::from(degrees).rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        other => libm::sincos(other.to_radians()),
    }
}
