use kumiki_level::{Map, Property};

use crate::game::*;

fn stage() -> Map {
    Map::load(&embed(&fixtures()), STAGE).into_result().unwrap()
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_problems(&map(text), &[expected]);
}

#[test]
fn every_object_is_placed_and_listed_in_order_of_id() {
    let stage = stage();
    let objects = stage
        .objects
        .iter()
        .map(|o| (o.id, o.class.as_str(), o.visible, o.center));
    assert_eq!(
        Vec::from_iter(objects),
        [
            (1, "rock", true, [100.0, 100.0]),
            (3, "rock", true, [20.0, 40.0]),
            (4, "rock", true, [208.0, 188.0]),
            (5, "rock", true, [316.0, 276.0]),
            (6, "rock", true, [416.0, 276.0]),
            (7, "fighter", true, [35.0, 410.0]),
            (8, "pebble", true, [90.0, 405.0]),
            (9, "unfinished", false, [1.0, 2.0]),
            (10, "", true, [50.0, 510.0]),
            (11, "rock", false, [123.0, 10.5]),
            (12, "", false, [130.0, 20.0]),
            (13, "", false, [123.0, 10.5]),
        ]
    );
}

#[test]
fn an_object_serializes_with_its_points_in_map_pixels() {
    let expected = serde_json::json!({
        "id": 12, "name": "route", "class": "", "visible": false, "x": 130.0, "y": 20.0,
        "points": [[130.0, 30.0], [130.0, 130.0], [180.0, 130.0]],
    });
    assert_eq!(serde_json::to_value(stage().object(12)).unwrap(), expected);
}

#[test]
fn a_map_has_a_size_and_properties() {
    let stage = stage();
    assert_eq!(stage.size, [480.0, 640.0]);
    assert_eq!(stage.properties["scroll"].as_f64(), Some(0.1));
    assert_eq!(stage.properties["title"].as_str(), Some("Rocks &\n岩"));
    assert_eq!(stage.properties["tint"], Property::Text(String::new()));
}

#[test]
fn class_overrides_a_template_just_as_type_does() {
    let mut files = fixtures();
    files[0].1 = files[0].1.replace(r#"type="pebble""#, r#"class="pebble""#);
    assert_eq!(
        Map::load(&embed(&files), STAGE).into_result().unwrap(),
        stage()
    );
}

#[test]
fn a_capsule_is_placed_by_its_centre() {
    let map = map(&layer(
        "<object id='1' x='8' y='8' width='16' height='48'><capsule/></object>",
    ));
    assert_eq!(map.into_result().unwrap().objects[0].center, [16.0, 32.0]);
}

#[test]
fn tile_objects_follow_their_tilesets_alignment_and_offset() {
    let center = |orientation: &str, alignment: &str, size: &str| {
        let text = tmx(&format!(
            "<tileset firstgid='1' tilewidth='20' tileheight='10' tilecount='4' {alignment}>
               <tileoffset x='1' y='2'/><image source='absent.png'/>
             </tileset>
             <objectgroup><object id='1' gid='3489660930' x='100' y='100' {size}/></objectgroup>"
        ));
        let text = text.replace("<map", &format!("<map orientation='{orientation}'"));
        map(&text).into_result().unwrap().objects[0].center
    };
    assert_eq!(center("orthogonal", "", ""), [111.0, 97.0]);
    assert_eq!(
        center("orthogonal", "", "width='40' height='40'"),
        [122.0, 88.0]
    );
    assert_eq!(
        center("orthogonal", "objectalignment='topright'", ""),
        [91.0, 107.0]
    );
    assert_eq!(center("isometric", "", ""), [98.0, 96.0]);
}

#[test]
fn tile_layers_make_no_difference_however_they_are_saved() {
    for data in [
        "<data><tile gid='1'/><tile/></data>",
        "<data encoding='base64' compression='zstd'>KLUv/SAEIQAAAAAAAA==</data>",
        "<data encoding='csv'><chunk x='-16' y='0' width='1' height='1'>0</chunk></data>",
    ] {
        let text = tmx(&format!(
            "<layer width='1' height='1'>{data}</layer><objectgroup><object id='1'/></objectgroup>"
        ));
        assert_eq!(map(&text).into_result().unwrap().objects.len(), 1);
    }
}

#[test]
fn other_formats_get_advice() {
    check(
        "{ \"type\": \"map\" }",
        "m.tmx: this is JSON, and a map must be XML; in Tiled, use Save As",
    );
    check(
        "return {}",
        "m.tmx: this is not a Tiled map; in Tiled, use Save As",
    );
    check(" \n", "m.tmx: the file is empty");
    check(
        "<tileset/>",
        "m.tmx:1: expected a Tiled map, found <tileset>",
    );

    let mut files = fixtures();
    files.last_mut().unwrap().1 = "{}".to_owned();
    assert_problems(
        &Map::load(&embed(&files), STAGE),
        &["levels/../tilesets/things.tsx: this is JSON, and a tileset must be XML"],
    );
}

#[test]
fn damage_is_reported_with_its_line() {
    check(
        &layer("\n<object id='first'/>"),
        "m.tmx:2: \"first\" cannot be the id of an object",
    );
    check(
        &layer("\n\n<object id='1' y='inf'/>"),
        "m.tmx:3: object 1: `y` of <object> must be a number",
    );
    check(
        &layer("<object id='1' gid='5'/>"),
        "m.tmx:1: object 1: no tileset has tile 5",
    );
    check(
        &layer("<object id='1'>\n<polyline points=''/></object>"),
        "m.tmx:2: object 1: `points`",
    );
    check(&layer("\n<object id='1'>"), "m.tmx:2: not valid XML");
    check(
        layer("\n").trim_end_matches("</map>"),
        "m.tmx:2: not valid XML: the file is cut short",
    );
    check(
        &(layer("") + "\n<map/>"),
        "m.tmx:2: there is more after the end of the map",
    );
    let twice = object(1, "", &[("a", "int", "1"), ("a ", "int", "2")]);
    check(&layer(&twice), "m.tmx:1: object 1: a: it is given twice");
}

#[test]
fn a_tile_that_has_left_its_collection_is_not_taken_for_scenery() {
    let with_tiles = |tiles: &str| {
        map(&tmx(&format!(
            "<tileset firstgid='5' tilecount='2'>{tiles}</tileset>
             <objectgroup><object id='1' gid='5'/><object id='2' gid='6'/></objectgroup>"
        )))
    };
    assert_problems(
        &with_tiles("<tile id='0'><image/></tile><tile id='2'><image/></tile>"),
        &["m.tmx:2: object 2: its tileset has no tile 1"],
    );
    assert_problems(&with_tiles("<image/><tile id='0' type='rock'/>"), &[]);
}

#[test]
fn a_merge_conflict_is_not_read_as_both_sides() {
    let conflict = "\n<<<<<<< ours\n<object id='1'/>\n=======\n<object id='2'/>\n>>>>>>> theirs\n";
    check(
        &layer(conflict),
        "m.tmx:2: not valid XML: a stray `<`; is a merge conflict left",
    );
}

#[test]
fn a_template_cannot_refer_to_itself_or_to_another() {
    for (target, expected) in [("../t/a.tx", "itself"), ("b.tx", "another template, b.tx")] {
        let source = embed(&[
            ("m.tmx", layer("<object id='1' template='t/a.tx'/>")),
            (
                "t/a.tx",
                format!("<template>\n<object template='{target}'/></template>"),
            ),
            (
                "t/b.tx",
                "<template><object template='a.tx'/></template>".to_owned(),
            ),
        ]);
        let expected = format!("t/a.tx:2: the template refers to {expected}");
        assert_problems(&Map::load(&source, "m.tmx"), &[&expected]);
    }
}

#[test]
fn objects_with_no_id_get_the_next_free_ones_in_order() {
    let ids = |text: &str| {
        let objects = map(text).into_result().unwrap().objects;
        Vec::from_iter(objects.into_iter().map(|o| format!("{}{}", o.name, o.id)))
    };
    assert_eq!(
        ids(&layer("<object name='a'/><object name='b'/>")),
        ["a1", "b2"]
    );
    let mixed = layer("<object name='a' id='0'/><object name='b' id='4'/>");
    assert_eq!(ids(&mixed), ["b4", "a5"]);
    assert_eq!(
        ids(&mixed.replace("<map", "<map nextobjectid='9'")),
        ["b4", "a9"]
    );
}

#[test]
fn a_repeated_id_is_a_problem_only_for_what_refers_to_it() {
    let twins = object(4, "rock", &[]) + &object(4, "pebble", &[]);
    let spawns = level(&twins, &fixture_prefabs())
        .into_result()
        .unwrap()
        .spawns;
    let spawns = spawns.iter().map(|spawn| (spawn.id, spawn.prefab.as_str()));
    assert_eq!(Vec::from_iter(spawns), [(4, "rock"), (4, "pebble")]);
    let follower = object(5, "rock", &[("follow_path.path", "object", "4")]);
    assert_problems(
        &level(&(twins + &follower), &fixture_prefabs()),
        &[
            "m.tmx:3: object 5: follow_path.path: it refers to object 4, but the objects on lines 1 and 2",
        ],
    );
}

#[test]
fn on_an_isometric_map_what_is_measured_on_the_screen_is_brought_onto_the_grid() {
    let place = |offset: &str, object: &str| {
        let text = format!(
            "<map orientation='isometric' width='10' height='10' tilewidth='64' tileheight='32'>
               <tileset firstgid='1' tilewidth='32' tileheight='32'/>
               <objectgroup {offset}><object x='160' y='160' {object}</object></objectgroup>
             </map>"
        );
        map(&text).into_result().unwrap().objects.remove(0)
    };
    assert_eq!(place("", "gid='1'>").center, [144.0, 144.0]);
    assert_eq!(place("offsetx='32'", "><point/>").center, [176.0, 144.0]);
    assert_eq!(place("offsety='16'", "><point/>").center, [176.0, 176.0]);
    assert_eq!(place("", "width='64' height='32'>").center, [192.0, 176.0]);
    assert_eq!(
        place("", "width='64' height='32'><text/>").center,
        [192.0, 160.0]
    );
    let turned = place("", "rotation='90'><polyline points='0,0 32,32'/>");
    assert_eq!(
        turned.path.unwrap().points(),
        [[160.0, 160.0], [144.0, 176.0]]
    );
}

#[test]
fn a_maps_size_is_that_of_tileds_picture() {
    for (attributes, size) in GRIDS {
        let loaded = map(&format!("<map {attributes}/>"));
        assert_eq!(loaded.into_result().unwrap().size, size, "{attributes}");
    }
}

#[test]
fn a_file_property_starts_at_the_maps_folder_wherever_it_is_inherited_from() {
    let file =
        |name: &str, value: &str| format!("<property name='{name}' type='file' value='{value}'/>");
    let template = format!(
        "<template><tileset firstgid='1' source='../../sets/s.tsx'/><object gid='1'><properties>{}{}{}
           <property name='list' type='list'><item type='file' value='near.wav'/></property>
           <property name='text' value='../text'/>
         </properties></object></template>",
        file("chime", "../../sound/bell.wav"),
        file("unset", ""),
        file("absolute", "/sound/a.wav"),
    );
    let tileset = format!(
        "<tileset><tile id='0'><properties>{}</properties></tile></tileset>",
        file("art", "art/a.png")
    );
    let object = format!(
        "<object template='../t/props/bell.tx'><properties>{}</properties></object>",
        file("own", "./a.wav")
    );
    let source = embed(&[
        ("maps/m.tmx", layer(&object)),
        ("t/props/bell.tx", template),
        ("sets/s.tsx", tileset),
    ]);
    let map = Map::load(&source, "maps/m.tmx").into_result().unwrap();
    let properties = &map.objects[0].properties;
    assert_eq!(
        ["chime", "art", "own", "unset", "absolute", "text"]
            .map(|name| properties[name].as_str().unwrap()),
        [
            "../sound/bell.wav",
            "../sets/art/a.png",
            "./a.wav",
            "",
            "/sound/a.wav",
            "../text"
        ]
    );
    assert_eq!(
        properties["list"],
        Property::List(vec![Property::Text("../t/props/near.wav".into())])
    );
}
