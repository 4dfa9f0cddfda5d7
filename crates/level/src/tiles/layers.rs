//! Layers of every kind, in one list from back to front.

use kumiki_services::Blend;
use kumiki_tiles::Tile;
use kumiki_tiles::data::{Cells, LayerData, LayerKind};

use super::builder::{Builder, COLOR};
use super::decode;
use super::objects::objects;
use crate::tmx::attribute::{COUNT, FLAG, Kind, NUMBER, OFFSET, OPACITY};
use crate::tmx::{self, Block, Layer};
use crate::{Problem, hint};

const BLEND: Kind<Blend> = Kind {
    parse: |text| match text {
        "normal" => Some(Blend::Normal),
        "add" => Some(Blend::Additive),
        "multiply" => Some(Blend::Multiply),
        "screen" => Some(Blend::Screen),
        "exclusion" => Some(Blend::Exclusion),
        _ => None,
    },
    expected: "a blend mode that can be drawn: normal, add, multiply, screen or exclusion",
};

/// Adds `layers`, which are in `group`, to `all`. It fails at the limit on a load.
pub(super) fn flatten(
    builder: &mut Builder<'_, '_, '_>,
    map: &tmx::Map,
    layers: &[Layer],
    group: Option<usize>,
    all: &mut Vec<LayerData>,
) -> Result<(), Problem> {
    for layer in layers {
        let element = &layer.element;
        let mut offset = ["offsetx", "offsety"];
        let kind = match element.name.as_str() {
            "layer" => LayerKind::Tiles(cells(builder, map, layer)?),
            "imagelayer" => {
                // Before Tiled had offsets, an image layer had a position.
                if element.get("offsetx").is_none() && element.get("x").is_some() {
                    offset = ["x", "y"];
                }
                LayerKind::Image {
                    image: builder.image(layer.image.as_ref()),
                    repeat: builder.pair(element, ["repeatx", "repeaty"], FLAG, false),
                }
            }
            "group" => LayerKind::Group,
            _ => objects(builder, map, layer),
        };
        let mut data = LayerData::new(element.trimmed("name").unwrap_or_default(), kind);
        data.class = element.trimmed("class").unwrap_or_default().to_owned();
        data.id = builder.get(element, "id", COUNT).unwrap_or(0);
        data.group = group;
        data.visible = builder.get(element, "visible", FLAG).unwrap_or(true);
        data.offset = builder.pair(element, offset, NUMBER, 0.0);
        data.opacity = builder.get(element, "opacity", OPACITY).unwrap_or(1.0);
        data.blend = builder.get(element, "mode", BLEND).unwrap_or_default();
        data.tint = (builder.get(element, "tintcolor", COLOR).flatten()).unwrap_or(data.tint);
        data.parallax = builder.pair(element, ["parallaxx", "parallaxy"], NUMBER, 1.0);
        data.properties = builder.properties(element, "layer", &data.class, &layer.properties)?;
        all.push(data);
        flatten(builder, map, &layer.layers, Some(all.len() - 1), all)?;
    }
    Ok(())
}

fn cells(
    builder: &mut Builder<'_, '_, '_>,
    map: &tmx::Map,
    layer: &Layer,
) -> Result<Cells, Problem> {
    let mut cells = Cells::default();
    let Some((data, chunks)) = layer.blocks.split_first() else {
        return Ok(cells);
    };
    let origin = builder.pair(&layer.element, ["x", "y"], OFFSET, 0);
    let lowest = map.tilesets.iter().map(|(first, _)| *first).min();
    let mut read =
        |builder: &mut Builder<'_, '_, '_>, block: &Block, at: [i32; 2], size: [u32; 2]| {
            if block.text.trim().is_empty() && block.gids.is_empty() {
                return Ok(());
            }
            let in_rows = chunks.is_empty() && at == [0; 2];
            builder.reserve(&block.element, bytes(at, size, in_rows))?;
            let tiles = decode::tiles(&data.element, block, size[0] as usize * size[1] as usize);
            match tiles.and_then(|tiles| check(tiles, lowest)) {
                Ok(tiles) if in_rows => cells = Cells::from_rows(size[0], tiles),
                Ok(tiles) => {
                    for (y, row) in (at[1]..).zip(tiles.chunks(size[0].max(1) as usize)) {
                        (at[0]..)
                            .zip(row)
                            .for_each(|(x, &tile)| cells.set([x, y], tile));
                    }
                }
                Err(why) => {
                    let name = hint::excerpt(layer.element.trimmed("name").unwrap_or_default());
                    let part = if chunks.is_empty() { "" } else { "a chunk of " };
                    builder.report(&block.element, format!("{part}the layer \"{name}\" {why}"));
                }
            }
            Ok(())
        };
    if chunks.is_empty() {
        let stated = ["width", "height"].map(|key| builder.get(&layer.element, key, COUNT));
        let size = [0, 1].map(|axis| stated[axis].unwrap_or(map.grid.cells[axis]));
        read(builder, data, origin, size)?;
    }
    for chunk in chunks {
        let [x, y] = builder.pair(&chunk.element, ["x", "y"], OFFSET, 0);
        let size = builder.pair(&chunk.element, ["width", "height"], COUNT, 0);
        read(builder, chunk, [origin[0] + x, origin[1] + y], size)?;
    }
    Ok(cells)
}

/// The most memory that a block's tiles can take. Outside its rows, `Cells` keeps squares of 16.
fn bytes(at: [i32; 2], size: [u32; 2], in_rows: bool) -> u64 {
    let [width, height] = [0, 1].map(|axis| {
        let length = u64::from(size[axis]);
        let before = at[axis].rem_euclid(16) as u64;
        if in_rows {
            length
        } else {
            (before + length).next_multiple_of(16)
        }
    });
    width
        .saturating_mul(height)
        .saturating_mul(size_of::<Tile>() as u64)
}

/// Refuses a tile that comes before every tileset, as Tiled does. One that is past the end of its
/// tileset is let through, since that is what a sheet that has been made smaller leaves behind.
fn check(tiles: Vec<Tile>, lowest: Option<u32>) -> Result<Vec<Tile>, String> {
    let known = |tile: &&Tile| tile.is_empty() || lowest.is_some_and(|first| first <= tile.id());
    match tiles.iter().find(|tile| !known(tile)) {
        Some(tile) => Err(format!("has tile {}, which no tileset has", tile.id())),
        None => Ok(tiles),
    }
}
