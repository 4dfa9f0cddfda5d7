//! A Tiled map's objects, whatever their classes.

mod place;

use std::path::Path as FilePath;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::loaded::Load;
use crate::setting::{Settings, publish};
use crate::tmx::{self, Detail, Files, Instance, TileRef};
use crate::{Loaded, Path, Properties, Source};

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
    /// The width and height in pixels, as Tiled draws it.
    pub size: [f32; 2],
    /// The map's own custom properties, with the defaults of its class.
    pub properties: Properties,
    /// Every object, hidden ones too, in order of id.
    pub objects: Vec<Object>,
}

/// An object on a [`Map`]. Positions are in map pixels, with rotation and all offsets applied.
///
/// It serializes as `id`, `name`, `class`, `visible`, `x`, `y` and `points`.
///
/// On an isometric map, positions are along the grid's two axes, as Tiled's Properties panel
/// shows them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its id in Tiled. A file that was merged by hand may give two objects the same.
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
    /// Whether its tile is mirrored left to right, and top to bottom.
    pub flipped: [bool; 2],
    /// From 0 to 1, with that of its layer and groups multiplied in.
    pub opacity: f32,
    /// The global id of its tile with its flips, as `kumiki_tiles::Tile` holds it.
    pub tile: Option<u32>,
    /// Its points, if it is a polyline or polygon.
    pub path: Option<Path>,
    /// Its custom properties, with those of its template, its tile and its class.
    pub properties: Properties,
    /// What `properties` is made from, until it has been.
    pub(crate) settings: Settings,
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
        let map = Self::read(&mut load, path.as_ref()).map(|map| map.published(&mut load));
        let legible = map.is_some();
        load.finish(map.unwrap_or_default(), legible)
    }

    /// The object with this id; if several have it, the first in the file.
    pub fn object(&self, id: u32) -> Option<&Object> {
        self.with_id(id).first()
    }

    pub(crate) fn with_id(&self, id: u32) -> &[Object] {
        let rest = &self.objects[self.objects.partition_point(|object| object.id < id)..];
        &rest[..rest.partition_point(|object| object.id == id)]
    }

    pub(crate) fn read(load: &mut Load<'_>, path: &FilePath) -> Option<Self> {
        let map = tmx::read(&mut Files::new(load, Detail::Objects), path)?;
        Some(Self::new(map, load))
    }

    /// Its objects have no `properties` yet, since a level reads their `settings`.
    pub(crate) fn new(mut map: tmx::Map, load: &mut Load<'_>) -> Self {
        let mut objects: Vec<_> = (std::mem::take(&mut map.objects).into_iter())
            .map(|instance| Object::new(instance, &map))
            .collect();
        objects.sort_by_cached_key(|object| object.id);
        Self {
            size: map.grid.size().map(|length| length as f32),
            properties: publish(&map.properties, load),
            objects,
        }
    }

    /// Gives the objects their `properties`.
    pub(crate) fn published(mut self, load: &mut Load<'_>) -> Self {
        for object in &mut self.objects {
            object.properties = publish(&std::mem::take(&mut object.settings), load);
        }
        self
    }
}

impl Object {
    fn new(instance: Instance, map: &tmx::Map) -> Self {
        let Instance { object, layer } = instance;
        let place::Placement { center, size, path } =
            place::place(&object, layer.offset, &map.grid);
        let tile = object.tile.as_ref();
        Self {
            id: object.id,
            name: object.name,
            class: object.class,
            visible: layer.visible && object.visible.unwrap_or(true),
            center,
            size,
            rotation: object.rotation.unwrap_or(0.0),
            flipped: tile.map_or([false; 2], TileRef::flipped),
            opacity: layer.opacity * object.opacity.unwrap_or(1.0),
            tile: tile.and_then(|tile| map.global_id(tile)),
            path,
            properties: Properties::new(),
            settings: object.properties,
            line: object.line,
            damaged: object.damaged,
        }
    }
}
