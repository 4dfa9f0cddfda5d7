//! Classes and enums from a `.tiled-project`.

use std::collections::BTreeMap;

use kumiki_level::{Catalog, Level, Loaded, Map, Prefabs, Property, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::*;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Element {
    Fire,
    Ice,
    Acid,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Ward {
    against: Vec<Element>,
    weakness: Option<Element>,
    mask: u32,
    levels: BTreeMap<i16, String>,
}

fn warded() -> Catalog {
    let mut catalog = catalog();
    catalog.component::<Ward>("ward");
    catalog
}

const PREFABS: &str =
    "[prefab.rock]\nhealth.max = 3\nbody.size = [8, 8]\nward.levels = { 1 = 'a', -20 = 'b' }";

fn member(name: &str, kind: &str, value: Value) -> Value {
    json!({ "name": name, "type": kind, "value": value })
}

fn class(name: &str, usage: &str, members: &[Value]) -> Value {
    json!({ "name": name, "type": "class", "useAs": [usage], "members": members })
}

fn elements(has_flags: bool, values: [&str; 3]) -> Value {
    json!({ "name": "Element", "type": "enum", "values": values, "valuesAsFlags": has_flags })
}

fn source(types: &[Value], map: &str) -> Source {
    let project = json!({ "propertyTypes": types }).to_string();
    embed(&[
        ("game.tiled-project", &*project),
        ("maps/m.tmx", map),
        ("p.toml", PREFABS),
    ])
}

fn load(types: &[Value], objects: &str) -> Loaded<Level> {
    let source = source(types, &layer(objects));
    let prefabs = Prefabs::load(&source, "p.toml", &warded())
        .into_result()
        .unwrap();
    Level::load(&source, "maps/m.tmx", &prefabs)
}

fn rock_with(property: &str) -> String {
    format!("<object id='1' type='rock'><properties>{property}</properties></object>")
}

fn first<T: Clone + Send + Sync + 'static>(level: Loaded<Level>) -> Option<T> {
    level.into_result().unwrap().spawns[0].get()
}

fn rock_of(max: u32) -> [Value; 1] {
    [class(
        "rock",
        "object",
        &[member("health.max", "int", json!(max))],
    )]
}

#[test]
fn a_classes_default_overrides_the_prefab_and_an_object_overrides_both() {
    let max = |property| first::<Health>(load(&rock_of(50), &rock_with(property))).map(|h| h.max);
    assert_eq!(max(""), Some(50));
    assert_eq!(
        max("<property name='health.max' type='int' value='7'/>"),
        Some(7)
    );
    let nested = "<property name='health' type='class'><properties>\
        <property name='max' type='int' value='8'/></properties></property>";
    assert_eq!(max(nested), Some(8));
    assert_eq!(
        max("<property name='health' type='bool' value='false'/>"),
        None
    );
}

#[test]
fn a_property_of_a_class_type_has_its_defaults_and_those_that_its_owner_gives() {
    let health = class("Health", "property", &[member("max", "int", json!(20))]);
    let property = rock_with("<property name='health' type='class' propertytype='Health'/>");
    let max = |types: &[Value], objects| first::<Health>(load(types, objects)).unwrap().max;
    assert_eq!(max(std::slice::from_ref(&health), &property), 20);
    let typed = json!({ "name": "health", "type": "class", "propertyType": "Health", "value": { "max": 30 } });
    let types = [class("rock", "object", &[typed]), health];
    assert_eq!(
        [max(&types, &property), max(&types, "<object type='rock'/>")],
        [30, 30]
    );
}

#[test]
fn the_project_enters_the_fingerprint_only_where_it_changes_a_value() {
    let print = |types: &[Value], property| load(types, &rock_with(property)).fingerprint();
    let idle = [
        member("health.max", "float", json!(3.0)),
        member("body.size", "string", json!("[8, 8.0]")),
        member("follow_path.path", "object", json!(0)),
        member("obstacle", "bool", json!(false)),
        member("todo", "string", json!("paint it")),
    ];
    let unused = class("bat", "object", &[member("health.max", "int", json!(9))]);
    let idle = [class("rock", "object", &idle), unused];
    assert_eq!(print(&idle, ""), print(&[], ""));
    assert_eq!(first::<FollowPath>(load(&idle, &rock_with(""))), None);
    assert_ne!(print(&rock_of(50), ""), print(&[], ""));
    assert_ne!(print(&rock_of(50), ""), print(&rock_of(51), ""));
    let own = "<property name='health.max' type='int' value='7'/>";
    assert_eq!(print(&rock_of(50), own), print(&[], own));
}

#[test]
fn flags_are_read_by_name_or_from_a_mask_in_the_projects_order() {
    use Element::{Acid, Fire, Ice};
    let given = |field, kind, value| {
        rock_with(&format!(
            "<property name='ward.{field}' type='{kind}' propertytype='Element' value='{value}'/>"
        ))
    };
    let ward = |types: &[Value], objects: String| first::<Ward>(load(types, &objects)).unwrap();
    assert_eq!(
        ward(&[], given("against", "string", "fire,ice")).against,
        [Fire, Ice]
    );
    assert_eq!(ward(&[], given("against", "string", "")).against, []);
    let flags = [elements(true, ["acid", "ice", "fire"])];
    assert_eq!(
        ward(&flags, given("against", "int", "3")).against,
        [Acid, Ice]
    );
    assert_eq!(ward(&flags, given("mask", "int", "3")).mask, 3);
    let one = [elements(false, ["acid", "ice", "fire"])];
    assert_eq!(
        ward(&one, given("weakness", "int", "2")).weakness,
        Some(Fire)
    );

    let other = [elements(true, ["fire", "ice", "acid"])];
    let prints =
        |field| [&flags, &other].map(|types| load(types, &given(field, "int", "3")).fingerprint());
    assert_ne!(prints("against")[0], prints("against")[1]);
    assert_eq!(prints("mask")[0], prints("mask")[1]);

    let at = "maps/m.tmx:1: object 1: ward.against";
    let typo = load(&[], &given("against", "string", "fire,ise"));
    assert_problems(
        &typo,
        &[&format!(
            "{at}[1]: unknown value `ise`; did you mean `ice`?"
        )],
    );
    let unnamed = load(&[], &given("against", "int", "3"));
    assert_problems(
        &unnamed,
        &[&format!(
            "{at}: expected a list in square brackets, found 3; if these are flags"
        )],
    );
}

#[test]
fn a_map_may_have_whole_numbers_for_keys() {
    let more = |key| rock_with(&format!("<property name='ward.levels.{key}' value='c'/>"));
    let levels = first::<Ward>(load(&[], &more("7"))).unwrap().levels;
    assert_eq!(
        Vec::from_iter(levels),
        [(-20, "b".into()), (1, "a".into()), (7, "c".into())]
    );
    assert_problems(
        &load(&[], &more("x")),
        &["maps/m.tmx:1: object 1: ward.levels.x: expected a whole number"],
    );
}

#[test]
fn a_map_and_its_objects_show_their_defaults_with_files_as_seen_from_the_map() {
    let types = [
        class(
            "cave",
            "map",
            &[member("music", "file", json!("sound/drip.ogg"))],
        ),
        class("sign", "object", &[member("size", "int", json!(2))]),
        class("door", "layer", &[member("size", "int", json!(3))]),
    ];
    let text =
        layer("<object type='sign'/><object type='door'/>").replace("<map", "<map class='cave'");
    let map = Map::load(&source(&types, &text), "maps/m.tmx");
    assert_ne!(
        map.fingerprint(),
        Map::load(&source(&[], &text), "maps/m.tmx").fingerprint()
    );
    let map = map.into_result().unwrap();
    assert_eq!(map.properties["music"].as_str(), Some("../sound/drip.ogg"));
    let sizes = [0, 1].map(|index| map.objects[index].properties.get("size"));
    assert_eq!(sizes, [Some(&Property::Int(2)), None]);
}

#[cfg(feature = "tiles")]
#[test]
fn layers_tilesets_tiles_and_their_shapes_have_their_defaults() {
    let solid = [member("solid", "bool", json!(true))];
    let types = ["layer", "tileset", "tile", "object"].map(|usage| class("wall", usage, &solid));
    let text = tmx(
        "<tileset firstgid='1' class='wall' tilewidth='8' tileheight='8'>\
        <image source='a.png' width='8' height='8'/><tile id='0' type='wall'>\
        <objectgroup><object type='wall' width='4' height='4'/></objectgroup></tile></tileset>\
        <layer name='a' class='wall'/>",
    );
    let (_, tiles) = Map::load_with_tiles(&source(&types, &text), "maps/m.tmx")
        .into_result()
        .unwrap();
    let (layer, set) = (&tiles.data().layers[0], &tiles.data().tilesets[0]);
    let tile = &set.tiles[&0];
    for properties in [
        &layer.properties,
        &set.properties,
        &tile.properties,
        &tile.shapes[0].properties,
    ] {
        assert_eq!(properties["solid"], Property::Bool(true));
    }
}

#[test]
fn the_project_is_found_above_a_map_on_disk_but_not_above_a_sources_folder() {
    let folder = tempfile::tempdir().unwrap();
    let project = format!("\u{feff}{}\r\n", json!({ "propertyTypes": rock_of(50) }));
    write(
        folder.path(),
        &[
            ("a.tiled-project", project),
            ("b/c/m.tmx", layer(&rock_with(""))),
        ],
    );
    let count = |map: Loaded<Map>| map.into_result().unwrap().objects[0].properties.len();
    assert_eq!(
        count(Map::load(&Source::disk(), folder.path().join("b/c/m.tmx"))),
        1
    );
    assert_eq!(
        count(Map::load(&Source::folder(folder.path()), "b/c/m.tmx")),
        1
    );
    assert_eq!(
        count(Map::load(
            &Source::folder(folder.path().join("b")),
            "c/m.tmx"
        )),
        0
    );
}

#[test]
fn mistakes_in_a_project_are_reported_as_its_own() {
    let rock = rock_with("");
    let too_low = load(&rock_of(0), &rock).problems().to_string();
    assert!(
        too_low.ends_with("9999 (this is a default of a class in the Tiled project)"),
        "{too_low}"
    );
    let mistyped = class(
        "rock",
        "object",
        &[member("health.max", "int", json!("many"))],
    );
    assert_problems(
        &load(&[mistyped], &rock),
        &["game.tiled-project: class `rock`: health.max: expected a whole"],
    );
    let itself = json!({ "name": "a", "type": "class", "propertyType": "A", "value": {} });
    let endless = load(&[class("A", "property", &[itself])], &rock);
    assert_problems(
        &endless,
        &["game.tiled-project: class `A`: a: nesting is limited"],
    );

    let beside = |files: &[(&str, &str)]| {
        Map::load(&embed(&[files, &[("m.tmx", &*tmx(""))]].concat()), "m.tmx")
    };
    assert_problems(
        &beside(&[("a.tiled-project", "{\n[")]),
        &["a.tiled-project:2: not valid JSON"],
    );
    let two = [("a.tiled-project", "{}"), ("b.tiled-project", "{}")];
    assert_problems(
        &beside(&two),
        &["a.tiled-project: b.tiled-project is a project too"],
    );
}
