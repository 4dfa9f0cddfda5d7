//! A picture of where the explorer has been in a room.

use std::collections::HashMap;

use crate::error::GameError;
use crate::explore::search::{Places, Room};

/// The pixels along a square's side, unless the picture would then be longer than [`LONGEST`].
const SQUARE_PIXELS: f32 = 8.0;
const LONGEST: f32 = 4096.0;
/// The radius of a finding's ring, in pixels.
const RING: f32 = 7.0;

type Color = [u8; 3];
const NEVER: Color = [18, 20, 28];
const WALL: Color = [120, 124, 136];
/// Of a square that it has only passed through, and of one where it has stopped: seldom, and often.
const PASSED: [Color; 2] = [[28, 52, 96], [60, 120, 210]];
const STOPPED: [Color; 2] = [[30, 130, 70], [190, 240, 110]];
const FINDING: Color = [255, 60, 60];

/// Where the explorer has been in a room.
///
/// Walls are grey, and what it never reached is black. It has stopped in the green squares, and only passed
/// through the blue; the brighter, the more often. A red ring is a finding.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The room's name.
    pub room: String,
    /// The bytes of a PNG file.
    pub png: Vec<u8>,
}

/// `marks` are the room and the place of each finding.
pub(super) fn of_each_room(
    places: &Places,
    marks: &[(&str, [f32; 2])],
) -> Result<Vec<Picture>, GameError> {
    let mut pictures = Vec::new();
    for (key, room) in &places.rooms {
        let visited = Vec::from_iter(places.all.iter().filter(|place| place.room == *key));
        let Some(most) = visited.iter().map(|place| place.visits).max() else {
            continue;
        };
        let colors = visited.iter().map(|place| {
            let [dim, bright] = if place.trail.is_some() {
                STOPPED
            } else {
                PASSED
            };
            let heat = (place.visits as f32).ln() / (most as f32 + 1.0).ln();
            let mix = |n: usize| f32::from(dim[n]) * (1.0 - heat) + f32::from(bright[n]) * heat;
            (place.square, [0, 1, 2].map(|channel| mix(channel) as u8))
        });
        let marks = marks.iter().filter(|(name, _)| *name == room.name);
        let marks = Vec::from_iter(marks.map(|(_, place)| *place));
        pictures.push(Picture {
            room: room.name.clone(),
            png: draw(room, &colors.collect(), &marks)?,
        });
    }
    pictures.sort_by(|a, b| a.room.cmp(&b.room));
    Ok(pictures)
}

fn draw(
    room: &Room,
    squares: &HashMap<[i32; 2], Color>,
    marks: &[[f32; 2]],
) -> Result<Vec<u8>, GameError> {
    let [min, max] = corners(room, squares, marks);
    let longest = (max[0] - min[0]).max(max[1] - min[1]);
    let pixel = (room.grain / SQUARE_PIXELS).max(longest / LONGEST);
    let [width, height] =
        [0, 1].map(|axis| (((max[axis] - min[axis]) / pixel).ceil() as u32).max(1));

    let mut pixels = Vec::with_capacity(3 * width as usize * height as usize);
    for index in 0..width * height {
        let cell = [index % width, index / width];
        let point = [0, 1].map(|axis| min[axis] + (cell[axis] as f32 + 0.5) * pixel);
        let is_on_ring = |mark: &[f32; 2]| {
            let distance = (mark[0] - point[0]).hypot(mark[1] - point[1]) / pixel;
            (distance - RING).abs() < 1.2
        };
        let square = point.map(|length| (length / room.grain).floor() as i32);
        pixels.extend(match squares.get(&square) {
            _ if marks.iter().any(is_on_ring) => FINDING,
            _ if room.walls.as_ref().is_some_and(|it| it.is_solid(point)) => WALL,
            Some(color) => *color,
            None => NEVER,
        });
    }

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(png)
}

/// Those of the box round the room, all that was visited and the rings.
fn corners(room: &Room, squares: &HashMap<[i32; 2], Color>, marks: &[[f32; 2]]) -> [[f32; 2]; 2] {
    let visited = squares.keys().flat_map(|square| {
        [0.0, 1.0].map(|side| square.map(|number| (number as f32 + side) * room.grain))
    });
    let rings = marks
        .iter()
        .filter(|mark| mark.iter().all(|length| length.is_finite()));
    let rings =
        rings.flat_map(|mark| [-2.0, 2.0].map(|side| mark.map(|it| it + side * room.grain)));
    let walls = room.walls.iter().flat_map(|walls| walls.corners);
    let [mut min, mut max] = [[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]];
    for point in visited.chain(rings).chain(walls) {
        min = [0, 1].map(|axis| min[axis].min(point[axis]));
        max = [0, 1].map(|axis| max[axis].max(point[axis]));
    }
    [min, max]
}
