//! Reads a map, and the files that it refers to.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::attribute::{COUNT, Kind, whole};
use super::file::{File, Files};
use super::grid::{Grid, Orientation};
use super::layer::layer;
use super::model::{Instance, Location, Map, Surroundings};
use super::project::Project;
use super::properties::properties;
use super::tileset::add_tileset;
use super::xml::Element;
use crate::setting::Settings;
use crate::{Problem, limits};

const ORIENTATION: Kind<Orientation> = Kind {
    parse: |text| match text {
        "orthogonal" => Some(Orientation::Orthogonal),
        "isometric" => Some(Orientation::Isometric),
        "staggered" => Some(Orientation::Staggered),
        "hexagonal" => Some(Orientation::Hexagonal),
        "oblique" => Some(Orientation::Oblique),
        _ => None,
    },
    expected: "one of orthogonal, isometric, staggered, hexagonal, oblique",
};

/// `None` if the map itself cannot be followed to its end. Every problem goes to the load.
pub(crate) fn read(files: &mut Files<'_, '_>, path: &Path) -> Option<Map> {
    let location = Location {
        path: path.to_owned(),
        from_map: PathBuf::new(),
    };
    (files.load.read(path, limits::TILED_FILE_BYTES))
        .and_then(|text| {
            files.project = Project::of(files.load, path);
            files.parse(&location, &text, "map", map)
        })
        .map_err(|problem| files.load.problems.push(problem))
        .ok()
}

fn map(file: &mut File<'_, '_, '_>, element: Element) -> Result<Map, Problem> {
    let grid = grid(file, &element);
    let top = Surroundings {
        offset: [0.0; 2],
        visible: true,
        opacity: 1.0,
    };
    let (mut own, mut objects, mut layers) = (Settings::new(), Vec::new(), Vec::new());
    while let Some(child) = file.input.child()? {
        match child.name.as_str() {
            "properties" => own = properties(file)?,
            "tileset" => add_tileset(file, child)?,
            _ => layers.extend(layer(file, child, top, &mut objects)?),
        }
    }
    if grid
        .size()
        .iter()
        .any(|&length| length > limits::COORDINATE)
    {
        let message = format!("a map is limited to {} pixels each way", limits::COORDINATE);
        return Err(Problem::new(&file.location.path, message));
    }
    number(&mut objects, element.get("nextobjectid").and_then(whole));
    let class = element.trimmed("class").unwrap_or_default();
    file.files.fill_in("map", class, &mut own);
    let mut map = Map {
        element,
        location: file.location.clone(),
        grid,
        properties: own,
        tilesets: std::mem::take(&mut file.tilesets),
        objects,
        layers,
    };
    add_tilesets_of_templates(&mut map);
    Ok(map)
}

/// Tiled lists a template's tileset in the map too, but a file that was written by hand may not.
fn add_tilesets_of_templates(map: &mut Map) {
    /// More ids than the tileset before can have, in an image that a canvas takes.
    const GAP: u32 = 1 << 20;
    for tile in map
        .objects
        .iter()
        .filter_map(|instance| instance.object.tile.as_ref())
    {
        let mut listed = map
            .tilesets
            .iter()
            .filter_map(|(_, tileset)| tileset.as_ref());
        if !listed.any(|tileset| Rc::ptr_eq(tileset, &tile.tileset)) {
            let last = map.tilesets.iter().map(|(first, _)| *first).max();
            let first = last.map_or(1, |last| last.saturating_add(GAP));
            map.tilesets.push((first, Some(tile.tileset.clone())));
        }
    }
}

fn grid(file: &mut File<'_, '_, '_>, map: &Element) -> Grid {
    let orientation = file
        .get(map, "orientation", ORIENTATION)
        .unwrap_or_default();
    let mut count = |key| file.require(map, key, COUNT).unwrap_or(0);
    let side = map.get("hexsidelength").and_then(whole);
    Grid {
        orientation,
        cells: ["width", "height"].map(&mut count),
        tile_size: ["tilewidth", "tileheight"].map(&mut count),
        stagger_x: map.trimmed("staggeraxis") == Some("x"),
        side: (side.filter(|_| orientation == Orientation::Hexagonal)).unwrap_or(0),
    }
}

/// Gives ids to the objects that have none, as Tiled does: in order, from the `next` free one.
fn number(objects: &mut [Instance], next: Option<u32>) {
    let taken = objects.iter().map(|instance| instance.object.id);
    let mut last = taken.fold(next.unwrap_or(1).saturating_sub(1), u32::max);
    for instance in objects
        .iter_mut()
        .filter(|instance| instance.object.id == 0)
    {
        last = last.saturating_add(1);
        instance.object.id = last;
    }
}
