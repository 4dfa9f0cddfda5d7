//! Tiles that are placed as objects, and the blend modes of layers.

use kumiki_level::{Level, Loaded, Map};
use kumiki_services::Blend;
use kumiki_tiles::data::{DrawOrder, LayerKind, TileObject};
use kumiki_tiles::{Mover, Tile, TileMap};

use crate::game::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;

/// A tree of 32 by 32, whose trunk is the left quarter.
const TREES: &str = "<tileset name='trees' tilewidth='32' tileheight='32'>\
    <image source='trees.png' width='64' height='32'/>\
    <tile id='1'><objectgroup><object width='8' height='32'/></objectgroup></tile></tileset>";

fn load(content: &str) -> Loaded<(Level, TileMap)> {
    let template = format!(
        "<template><tileset firstgid='1' source='trees.tsx'/><object gid='{}' opacity='0.25'/></template>",
        FLIP_Y + 2
    );
    let source = embed(&[
        ("m.tmx", tmx(content)),
        ("trees.tsx", TREES.into()),
        ("tree.tx", template),
    ]);
    Level::load_with_tiles(&source, "m.tmx", prefabs("[prefab.bat]").partial())
}

fn with_trees(layers: &str) -> (Level, TileMap) {
    load(&format!(
        "<tileset firstgid='11' source='trees.tsx'/>{layers}"
    ))
    .into_result()
    .unwrap()
}

fn scenery(tiles: &TileMap, layer: usize) -> (&[TileObject], DrawOrder) {
    match &tiles.data().layers[layer].kind {
        LayerKind::Objects { tiles, order } => (tiles, *order),
        other => panic!("{other:?}"),
    }
}

#[test]
fn scenery_keeps_its_tile_flips_and_opacity_and_so_does_what_spawns() {
    let flipped = FLIP_X + 12;
    let (level, tiles) = with_trees(&format!(
        "<objectgroup id='4'><object id='1' gid='{flipped}' x='5' y='40' width='64' height='32' opacity='0.5'/>\
         <object id='2' x='1' y='1'/></objectgroup>\
         <objectgroup draworder='index' opacity='0.5'><object id='3' template='tree.tx' rotation='90'/>\
         <object id='4' type='bat' gid='{flipped}'/><object id='5' type='bat' template='tree.tx'/></objectgroup>"
    ));
    let mut drawn = TileObject::new(Tile(flipped), [5.0, 40.0]);
    (drawn.id, drawn.size, drawn.opacity) = (1, [64.0, 32.0], 0.5);
    assert_eq!(scenery(&tiles, 0), (&[drawn][..], DrawOrder::TopDown));
    let mut copied = TileObject::new(Tile(FLIP_Y + 12), [0.0; 2]);
    (copied.id, copied.rotation, copied.opacity) = (3, 90.0, 0.25);
    assert_eq!(scenery(&tiles, 1), (&[copied][..], DrawOrder::Index));

    let bats = Vec::from_iter(
        level
            .spawns
            .iter()
            .map(|bat| (bat.tile, bat.flipped, bat.opacity)),
    );
    assert_eq!(
        bats,
        [
            (Some(flipped), [true, false], 0.5),
            (Some(FLIP_Y + 12), [false, true], 0.125)
        ]
    );
    let data = tiles.data();
    assert_eq!((data.layers[0].id, &*data.tilesets[0].name), (4, "trees"));
}

#[test]
fn a_templates_tileset_need_not_be_listed_in_the_map() {
    let (_, tiles) = load("<objectgroup><object template='tree.tx'/></objectgroup>")
        .into_result()
        .unwrap();
    let tile = scenery(&tiles, 0).0[0].tile;
    assert_eq!(tile.id() - tiles.data().tilesets[0].first_id, 1);
}

#[test]
fn a_trees_trunk_blocks_on_the_side_that_it_is_flipped_to() {
    for (gid, trunk) in [(12, 100.0), (FLIP_X + 12, 124.0)] {
        let (_, tiles) = with_trees(&format!(
            "<objectgroup><object gid='{gid}' x='100' y='64'/></objectgroup>"
        ));
        let mut mover = Mover::new([50.0, 48.0], [8.0, 8.0]).top_down();
        tiles.slide(&mut mover, [200.0, 0.0], &[]);
        assert!(
            (mover.center[0] + 4.0 - trunk).abs() < 0.1,
            "{:?}",
            mover.center
        );
    }
}

#[test]
fn a_layer_has_its_blend_mode_and_one_that_cannot_be_drawn_is_reported() {
    let (_, tiles) = with_trees(
        "<layer mode='multiply'/><objectgroup mode='add'/><imagelayer mode='screen'/><layer/>",
    );
    let modes = Vec::from_iter(tiles.data().layers.iter().map(|layer| layer.blend));
    assert_eq!(
        modes,
        [
            Blend::Multiply,
            Blend::Additive,
            Blend::Screen,
            Blend::Normal
        ]
    );
    let problem = "m.tmx:2: `mode` of <layer> must be a blend mode that can be drawn";
    assert_problems(&load("\n<layer mode='overlay'/>"), &[problem]);
}

#[test]
fn a_map_of_odd_hexagons_has_the_size_that_tiled_now_gives_it() {
    let text = "<map orientation='hexagonal' width='1' height='41' tilewidth='120' tileheight='139' hexsidelength='69'/>";
    let map = Map::load(&embed(&[("m.tmx", text)]), "m.tmx")
        .into_result()
        .unwrap();
    assert_eq!(map.size, [180.0, 41.0 * 104.0 + 35.0]);
}
