//! A Tiled map's objects, whatever their classes.

mod place;
mod property;
mod schema;
mod screen;
mod xml;

use std::collections::HashMap;
use std::io;
use std::path::Path as FilePath;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::loaded::Load;
use crate::{Loaded, Path, Problem, Source, limits};

pub use property::{Properties, Property};

/// What any Tiled map holds, read without prefabs. [`Level`](crate::Level) is the one to play.
///
/// ```
/// use kumiki_level::{Map, Source};
///
/// let source = Source::embedded([("cave.tmx", br#"
///     <map width="15" height="20" tilewidth="32" tileheight="32">
///       <objectgroup offsetx="100">
///         <object id="1" type="bat" x="10" y="20" width="8" height="8"/>
///       </objectgroup>
///     </map>"#)]);
/// let map = Map::load(&source, "cave.tmx").into_result()?;
/// assert_eq!(map.size, [480.0, 640.0]);
/// assert_eq!(map.objects[0].center, [114.0, 24.0]);
/// # Ok::<(), kumiki_level::Problems>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Columns times tile width, and rows times tile height.
    pub size: [f32; 2],
    /// The map's own custom properties.
    pub properties: Properties,
    /// Every object, hidden ones too, in order of id.
    pub objects: Vec<Object>,
}

/// An object on a [`Map`]. Positions are in map pixels, with rotation and all offsets applied.
///
/// It serializes as `id`, `name`, `class`, `visible`, `x`, `y` and `points`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its id in Tiled.
    pub id: u32,
    /// Its name, or else its template's; it may be empty.
    pub name: String,
    /// Its class, or else its template's, or else its tile's; it may be empty.
    pub class: String,
    /// Whether it, its layer and every group round it are shown.
    pub visible: bool,
    /// Its centre; for a point, polyline or polygon, its origin.
    pub center: [f32; 2],
    /// Its width and height before rotation; zero for a point, polyline or polygon.
    pub size: [f32; 2],
    /// Its rotation in degrees, clockwise.
    pub rotation: f32,
    /// Its points, if it is a polyline or polygon.
    pub path: Option<Path>,
    /// Its custom properties, with those of its template and tile.
    pub properties: Properties,
    pub(crate) line: u32,
    /// Whether something was left out of it, and reported.
    pub(crate) damaged: bool,
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Object", 7)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("name", &self.name)?;
        object.serialize_field("class", &self.class)?;
        object.serialize_field("visible", &self.visible)?;
        object.serialize_field("x", &self.center[0])?;
        object.serialize_field("y", &self.center[1])?;
        object.serialize_field("points", self.path.as_ref().map_or(&[][..], Path::points))?;
        object.end()
    }
}

impl Map {
    /// Reads a `.tmx` file, with the templates and tilesets that it refers to.
    pub fn load(source: &Source, path: impl AsRef<FilePath>) -> Loaded<Self> {
        let mut load = Load::new(source);
        let map = Self::read(&mut load, path.as_ref());
        let legible = map.is_some();
        load.finish(map.unwrap_or_default(), legible)
    }

    /// The object with this id.
    pub fn object(&self, id: u32) -> Option<&Object> {
        let index = self
            .objects
            .binary_search_by_key(&id, |object| object.id)
            .ok()?;
        self.objects.get(index)
    }

    pub(crate) fn read(load: &mut Load<'_>, path: &FilePath) -> Option<Self> {
        Self::try_read(load, path)
            .map_err(|problem| load.problems.push(problem))
            .ok()
    }

    fn try_read(load: &mut Load<'_>, path: &FilePath) -> Result<Self, Problem> {
        let screened = screen::screen(load, path)?;
        let map = tiled::Loader::with_reader(Copies(&screened.files))
            .load_tmx_map((screened.files.len() - 1).to_string())
            .map_err(|error| Problem::new(path, format!("{error}; {}", schema::RESAVE)))?;

        let size = [(map.width, map.tile_width), (map.height, map.tile_height)]
            .map(|(tiles, pixels)| f64::from(tiles) * f64::from(pixels));
        if size.iter().any(|&length| length > limits::COORDINATE) {
            let message = format!("a map is limited to {} pixels each way", limits::COORDINATE);
            return Err(Problem::new(path, message));
        }

        let mut objects = Vec::with_capacity(screened.lines.len());
        let mut collections = HashMap::new();
        let mut layers: Vec<_> = map.layers().map(|layer| (layer, [0.0; 2], true)).collect();
        while let Some((layer, [x, y], shown)) = layers.pop() {
            let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
            let shown = shown && layer.visible;
            if let Some(group) = layer.as_group_layer() {
                layers.extend(group.layers().map(|inner| (inner, offset, shown)));
            }
            for object in layer
                .as_object_layer()
                .iter()
                .flat_map(|layer| layer.objects())
            {
                let lost_tile = lost_tile(&object, &mut collections);
                let mut inherited = 0;
                let mut object = Object::new(&object, offset, &mut inherited);
                load.count(inherited);
                load.check_size()
                    .map_err(|message| Problem::new(path, message))?;
                object.visible &= shown;
                object.line = screened.lines.get(&object.id).copied().unwrap_or(1);
                object.damaged = screened.damaged.contains(&object.id);
                if let Some(tile) = lost_tile {
                    let message = format!("its tileset has no tile {tile}; use Replace Tile");
                    let problem = Problem::at(path, object.line, message);
                    load.problems
                        .push(problem.of_object(object.id, &object.name));
                    object.damaged = true;
                }
                objects.push(object);
            }
        }
        objects.sort_unstable_by_key(|object| object.id);
        let properties = property::convert(&map.properties, &mut 0);
        Ok(Self {
            size: size.map(|length| length as f32),
            properties,
            objects,
        })
    }
}

impl Object {
    /// Adds to `inherited` the bytes that it copies from its tile.
    fn new(object: &tiled::Object<'_>, offset: [f64; 2], inherited: &mut usize) -> Self {
        let mut class = object.user_type.clone();
        let mut properties = Properties::new();
        // `tiled` applies an object's template, but not its tile.
        if let Some(tile) = object.get_tile().and_then(|tile| tile.get_tile()) {
            properties = property::convert(&tile.properties, inherited);
            if class.is_empty() {
                class.clone_from(&tile.user_type);
                *inherited += class.len();
            }
        }
        properties.append(&mut property::convert(&object.properties, &mut 0));
        let place::Placement { center, size, path } = place::place(object, offset);
        Self {
            id: object.id(),
            name: object.name.clone(),
            class,
            visible: object.visible,
            center,
            size,
            rotation: object.rotation,
            path,
            properties,
            line: 1,
            damaged: false,
        }
    }
}

/// The id of the object's tile, if that has been removed, and the object's class with it.
///
/// Only a collection of images lists all its tiles. `collections` remembers which tilesets are one.
fn lost_tile(
    object: &tiled::Object<'_>,
    collections: &mut HashMap<*const tiled::Tileset, bool>,
) -> Option<u32> {
    let tile = object.get_tile().filter(|tile| tile.get_tile().is_none())?;
    let tileset = tile.get_tileset();
    let is_collection = collections
        .entry(tileset)
        .or_insert_with(|| tileset.tiles().any(|(_, tile)| tile.image.is_some()));
    is_collection.then(|| tile.id())
}

/// Serves the screened files, whose names are their indices.
struct Copies<'a>(&'a [String]);

impl<'a> tiled::ResourceReader for Copies<'a> {
    type Resource = &'a [u8];
    type Error = io::Error;

    fn read_from(&mut self, path: &FilePath) -> io::Result<&'a [u8]> {
        (path
            .to_str()
            .and_then(|index| self.0.get(index.parse::<usize>().ok()?)))
        .map(String::as_bytes)
        .ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
