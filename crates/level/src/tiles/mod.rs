//! Tile and image layers, made into the types of `kumiki-tiles`.

mod builder;
mod decode;
mod layers;
mod objects;
mod tilesets;

use std::path::Path;

use kumiki_tiles::TileMap;
use kumiki_tiles::data::{MapData, Orientation, RenderOrder, Stagger};

use crate::loaded::Load;
use crate::tmx::attribute::{FLAG, Kind, NUMBER};
use crate::tmx::{self, Detail, Files};
use crate::{Level, Loaded, Map, Prefabs, Problem, Source};
use builder::{Builder, COLOR};

impl Map {
    /// As [`load`](Self::load), and also reads the map's layers and tilesets, in the same pass.
    ///
    /// Tile data may be CSV, XML, or base64 that is plain or compressed with zlib, gzip or
    /// Zstandard. An oblique map with a skew is refused. Images are not decoded, and do not enter
    /// the fingerprint. If one is missing, the size that the map states is used, so a game with no
    /// window needs none.
    ///
    /// ```
    /// use kumiki_level::{Map, Source};
    ///
    /// let source = Source::embedded([("maps/cave.tmx", br#"
    ///     <map width="2" height="1" tilewidth="16" tileheight="16">
    ///       <tileset firstgid="1" tilewidth="16" tileheight="16">
    ///         <image source="rock.png" width="64" height="64"/>
    ///       </tileset>
    ///       <layer name="ground" width="2" height="1"><data encoding="csv">0,7</data></layer>
    ///     </map>"#)]);
    /// let (map, tiles) = Map::load_with_tiles(&source, "maps/cave.tmx").into_result()?;
    /// let ground = tiles.layer("ground").unwrap();
    /// assert_eq!(tiles.tile(ground, [1, 0]).id(), 7);
    /// assert!(tiles.data().images[0].path.ends_with("maps/rock.png"));
    /// # Ok::<(), kumiki_level::Problems>(())
    /// ```
    pub fn load_with_tiles(source: &Source, path: impl AsRef<Path>) -> Loaded<(Self, TileMap)> {
        let mut load = Load::new(source);
        let both = read(&mut load, path.as_ref());
        let both = both.map(|(map, tiles)| (map.published(&mut load), tiles));
        let legible = both.is_some();
        load.finish(both.unwrap_or_default(), legible)
    }
}

impl Level {
    /// As [`load`](Self::load), and also reads the map's layers and tilesets, in the same pass.
    pub fn load_with_tiles(
        source: &Source,
        path: impl AsRef<Path>,
        prefabs: &Prefabs,
    ) -> Loaded<(Self, TileMap)> {
        let mut load = Load::new(source);
        let both = read(&mut load, path.as_ref());
        let legible = both.is_some();
        let (map, tiles) = both.unwrap_or_default();
        let level = Self::new(&mut load, path.as_ref(), map, prefabs);
        load.finish((level, tiles), legible)
    }
}

fn read(load: &mut Load<'_>, path: &Path) -> Option<(Map, TileMap)> {
    let mut files = Files::new(load, Detail::Everything);
    let map = tmx::read(&mut files, path)?;
    let data = data(Builder::new(&mut files, &map.location), &map);
    let map = Map::new(map, load);
    let tiles = data.and_then(|mut data| {
        data.properties.clone_from(&map.properties);
        TileMap::new(data)
            .map_err(|error| Problem::new(path, error.to_string().replace(char::is_control, " ")))
    });
    let tiles = tiles.map_err(|problem| load.problems.push(problem));
    Some((map, tiles.unwrap_or_default()))
}

const RENDER_ORDER: Kind<RenderOrder> = Kind {
    parse: |text| match text {
        "right-down" => Some(RenderOrder::RightDown),
        "right-up" => Some(RenderOrder::RightUp),
        "left-down" => Some(RenderOrder::LeftDown),
        "left-up" => Some(RenderOrder::LeftUp),
        _ => None,
    },
    expected: "one of right-down, right-up, left-down, left-up",
};

/// It fails at the limit on a load; lesser problems go to the load.
fn data<'m>(mut builder: Builder<'m, '_, '_>, map: &'m tmx::Map) -> Result<MapData, Problem> {
    let element = &map.element;
    let mut data = MapData::new(map.grid.cells, map.grid.tile_size);
    data.infinite = builder.get(element, "infinite", FLAG).unwrap_or(false);
    data.orientation = orientation(&mut builder, map);
    data.render_order = builder
        .get(element, "renderorder", RENDER_ORDER)
        .unwrap_or_default();
    data.parallax_origin =
        builder.pair(element, ["parallaxoriginx", "parallaxoriginy"], NUMBER, 0.0);
    data.background = builder.get(element, "backgroundcolor", COLOR).flatten();
    for (first_id, tileset) in &map.tilesets {
        if let Some(tileset) = tileset {
            builder.location = &tileset.location;
            data.tilesets
                .push(tilesets::tileset(&mut builder, *first_id, tileset)?);
        }
    }
    builder.location = &map.location;
    layers::flatten(&mut builder, map, &map.layers, None, &mut data.layers)?;
    data.images = builder.images;
    Ok(data)
}

fn orientation(builder: &mut Builder<'_, '_, '_>, map: &tmx::Map) -> Orientation {
    let even = map.element.trimmed("staggerindex") == Some("even");
    let stagger = match (map.grid.stagger_x, even) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    match map.grid.orientation {
        tmx::Orientation::Orthogonal => Orientation::Orthogonal,
        tmx::Orientation::Isometric => Orientation::Isometric,
        tmx::Orientation::Staggered => Orientation::Staggered(stagger),
        tmx::Orientation::Hexagonal => Orientation::Hexagonal {
            stagger,
            side: map.grid.side,
        },
        tmx::Orientation::Oblique => {
            if builder.pair(&map.element, ["skewx", "skewy"], NUMBER, 0.0) != [0.0; 2] {
                let message =
                    "the tiles of a skewed map cannot be drawn; choose another orientation";
                builder.report(&map.element, message);
            }
            Orientation::Orthogonal
        }
    }
}
