//! Works out where an object is, as Tiled draws it.

use crate::Path;
use crate::tmx::{Grid, Object, Orientation, Shape, TileRef};

pub(super) struct Placement {
    pub(super) center: [f32; 2],
    pub(super) size: [f32; 2],
    pub(super) path: Option<Path>,
}

/// `offset` is the sum of the offsets of the object's layer and groups.
///
/// On an isometric map, positions and outlines are measured along the grid's axes, but offsets,
/// rotation, tiles and text are measured on the screen.
pub(super) fn place(object: &Object, offset: [f64; 2], grid: &Grid) -> Placement {
    let offset = grid.unproject(offset);
    let origin = [0, 1].map(|axis| offset[axis] + f64::from(object.position[axis]));
    let (sin, cos) = sin_cos(object.rotation.unwrap_or(0.0));
    let turn = |[x, y]: [f64; 2]| [x * cos - y * sin, x * sin + y * cos];
    // Adding zero turns -0 into 0.
    let to_map = |step: [f64; 2]| [0, 1].map(|axis| (origin[axis] + step[axis]) as f32 + 0.0);
    let on_screen = |step| to_map(grid.unproject(turn(step)));
    let on_grid = |step| match (sin, cos) {
        (0.0, 1.0) => to_map(step),
        _ => on_screen(grid.project(step)),
    };
    let corner = |point: &[f32; 2]| on_grid(point.map(f64::from));

    let path = match &object.shape {
        Some(Shape::Polyline(points)) => Some(Path::polyline(points.iter().map(corner))),
        Some(Shape::Polygon(points)) => Some(Path::polygon(points.iter().map(corner))),
        _ => None,
    };
    let size = object.size().map(f64::from);
    let half = size.map(|length| length / 2.0);
    let (size, center) = match (&object.tile, &object.shape) {
        (Some(tile), _) if path.is_none() => {
            let (size, middle) = tile_box(tile, size, grid);
            (size, on_screen(middle))
        }
        (_, Some(Shape::Text)) => (size, on_screen(half)),
        _ => (size, on_grid(half)),
    };
    Placement {
        center,
        size: size.map(|length| length as f32),
        path,
    }
}

/// The size of a tile object, and its centre relative to its origin before rotation.
fn tile_box(tile: &TileRef, given: [f64; 2], grid: &Grid) -> ([f64; 2], [f64; 2]) {
    let tileset = &tile.tileset;
    let natural = match tile.described().and_then(|tile| tile.size()) {
        Some(size) if size[0] > 0 && size[1] > 0 => size.map(f64::from),
        _ => tileset.tile_size.map(f64::from),
    };
    let anchor = tileset.anchor.unwrap_or(match grid.orientation {
        Orientation::Isometric => [0.5, 1.0],
        _ => [0.0, 1.0],
    });
    let drawing_offset = tileset.offset.map(f64::from);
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
