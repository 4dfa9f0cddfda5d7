use std::sync::Arc;

use hecs::Component;
use kumiki_level::{Level, Spawn};

use crate::game::*;

fn stage() -> Level {
    Level::load(&embed(&fixtures()), STAGE, &fixture_prefabs())
        .into_result()
        .unwrap()
}

fn get<T: Component + Clone>(spawn: &Spawn) -> Option<T> {
    spawn.builder().get::<&T>().cloned()
}

fn spawn(class: &str, properties: &[(&str, &str, &str)]) -> Spawn {
    let level = level(&object(1, class, properties), &fixture_prefabs());
    level.into_result().unwrap().spawns.remove(0)
}

#[track_caller]
fn check(property: (&str, &str, &str), expected: &str) {
    let level = level(
        &(object(1, "pebble", &[property]) + "<object id='2'/>"),
        &fixture_prefabs(),
    );
    assert_problems(&level, &[&format!("m.tmx:1: object 1: {expected}")]);
}

#[test]
fn visible_objects_with_a_class_spawn_in_order_of_id() {
    let stage = stage();
    let spawns = stage
        .spawns
        .iter()
        .map(|spawn| (spawn.id, &*spawn.name, spawn.prefab.as_str()));
    assert_eq!(
        Vec::from_iter(spawns),
        [
            (1, "moving", "rock"),
            (3, "still", "rock"),
            (4, "", "rock"),
            (5, "boulder", "rock"),
            (6, "岩", "rock"),
            (7, "", "fighter"),
            (8, "", "pebble"),
        ]
    );
}

#[test]
fn two_properties_make_a_rock_follow_a_hidden_path() {
    let stage = stage();
    let follow: FollowPath = get(&stage.spawns[0]).unwrap();
    assert_eq!(
        follow.path.unwrap().point_at(follow.speed * 2.0),
        [130.0, 121.0]
    );
    assert_eq!(get::<Health>(&stage.spawns[0]).unwrap().max, 3);
    assert_eq!(get::<FollowPath>(&stage.spawns[1]), None);
}

#[test]
fn an_object_beats_its_template_which_beats_its_tile_which_beats_the_prefab() {
    let stage = stage();
    let rocks = &stage.spawns[1..5];
    let health: Vec<_> = rocks
        .iter()
        .map(|rock| get::<Health>(rock).unwrap().max)
        .collect();
    assert_eq!(health, [3, 5, 7, 9]);
    assert_eq!(get::<Splits>(&rocks[3]).unwrap().into, "rock");
}

#[test]
fn an_object_that_overrides_nothing_shares_its_prefabs_bundle() {
    let prefabs = fixture_prefabs();
    let level = level(
        &object(1, "rock", &[("note", "string", "the first")]),
        &prefabs,
    );
    let level = level.into_result().unwrap();
    assert!(Arc::ptr_eq(
        &level.spawns[0].bundle,
        prefabs.get("rock").unwrap().bundle()
    ));
}

#[test]
fn a_plugged_in_component_has_defaults_for_its_other_fields() {
    let rock = spawn(" rock ", &[(" follow_path . speed ", "int", "60")]);
    assert_eq!(
        get(&rock),
        Some(FollowPath {
            path: None,
            speed: 60.0
        })
    );
}

#[test]
fn an_unset_reference_is_none() {
    let fighter = spawn("fighter", &[("follow_path.path", "object", "0")]);
    assert_eq!(
        get(&fighter),
        Some(FollowPath {
            path: None,
            speed: 60.0
        })
    );
}

#[test]
fn a_bool_switches_a_component_on_or_off() {
    assert_eq!(
        get(&spawn("fighter", &[("obstacle", "bool", "true")])),
        Some(Obstacle)
    );
    assert_eq!(
        get::<Obstacle>(&spawn("rock", &[("obstacle", "bool", "false")])),
        None
    );
}

#[test]
fn text_can_spell_out_what_tiled_has_no_type_for() {
    let fighter = spawn(
        "fighter",
        &[
            ("body.size", "string", "[3, 0.1]"),
            (
                "body.shape",
                "string",
                "{ ring = { inner = 1, outer = 2 } }",
            ),
            ("weapon.aim", "string", "ahead"),
            ("weapon.shots", "string", "[{ angle = 1, speed = 2 }]"),
        ],
    );
    let shape = Some(Shape::Ring {
        inner: 1.0,
        outer: 2.0,
    });
    assert_eq!(
        get(&fighter),
        Some(Body {
            size: glam::vec2(3.0, 0.1),
            shape
        })
    );
    let shots = [Shot {
        angle: 1.0,
        speed: 2.0,
    }]
    .into();
    assert_eq!(
        get(&fighter),
        Some(Weapon {
            aim: Aim::Ahead,
            shots
        })
    );
}

#[test]
fn class_and_list_properties_set_fields_and_references_point_backwards_too() {
    let objects = r#"
        <object id="1" x="5" y="5"><polygon points="0,0 3,0 3,4"/></object>
        <object id="2" class="fighter"><properties>
          <property name="follow_path" type="class" propertytype="follow_path"><properties>
            <property name="path" type="object" value="1"/>
          </properties></property>
          <property name="obstacle" type="class" propertytype="obstacle"/>
          <property name="body.size" type="list">
            <item type="float" value="0.1"/><item type="int" value="2"/>
          </property>
        </properties></object>"#;
    let fighter = level(objects, &fixture_prefabs())
        .into_result()
        .unwrap()
        .spawns
        .remove(0);
    let follow: FollowPath = get(&fighter).unwrap();
    assert_eq!((follow.speed, follow.path.unwrap().length()), (60.0, 12.0));
    assert_eq!(get(&fighter), Some(Obstacle));
    assert_eq!(get::<Body>(&fighter).unwrap().size, glam::vec2(0.1, 2.0));
}

#[test]
fn a_bad_property_is_never_ignored() {
    check(
        ("helth.max", "int", "1"),
        "helth.max: unknown component `helth`; did you mean `health`?",
    );
    check(
        ("health.mx", "int", "1"),
        "health.mx: unknown field `mx`; did you mean `max`?",
    );
    check(
        ("health_max", "string", "1"),
        "health_max: unknown property; did you mean `health.max`?",
    );
    check(
        ("speed", "string", "1"),
        "speed: the component is missing from the name; choose from `follow_path.speed`",
    );
    check(
        ("hp", "int", "1"),
        "hp: unknown property; name it `component.field`",
    );
    check(
        ("health", "int", "1"),
        "health: expected fields, such as `health.max`, found 1",
    );
    check(
        ("health", "bool", "true"),
        "health: the field `max` must be given",
    );
    check(
        ("health.max", "string", "1"),
        "health.max: expected a whole number, found the text \"1\"; use a property of type int",
    );
    check(
        ("health.max", "int", "-1"),
        "health.max: -1 is out of range; it must be from 1 to 9999",
    );
    check(
        ("health.max", "int", "99999999999"),
        "health.max: expected a whole number from",
    );
    check(
        ("follow_path.speed", "float", "NaN"),
        "follow_path.speed: expected a finite number",
    );
    check(
        ("follow_path.path", "object", "9"),
        "follow_path.path: it refers to object 9, which does not exist",
    );
    check(
        ("follow_path.path", "object", "2"),
        "follow_path.path: object 2 is not a polyline or polygon",
    );
    check(
        ("follow_path.path", "int", "2"),
        "follow_path.path: expected a polyline",
    );
    check(
        ("splits.into", "string", "rok"),
        "splits.into: unknown prefab `rok`; did you mean `rock`?",
    );
    check(
        ("body.size", "string", "[1, 999]"),
        "body.size[1]: 999 is out of range",
    );
}

#[test]
fn a_required_sibling_cannot_be_missing_or_switched_off() {
    let prefabs = prefabs("[prefab.ghost]\n[prefab.rock]\nhealth.max = 1\nbody.size = [1, 1]");
    let objects = object(1, "ghost", &[("health.max", "int", "1")])
        + &object(2, "rock", &[("body", "bool", "false")]);
    assert_problems(
        &level(&objects, prefabs.partial()),
        &[
            "m.tmx:1: object 1: `health` needs `body` beside it",
            "m.tmx:2: object 2: `health` needs `body` beside it",
        ],
    );
}

#[test]
fn every_object_is_checked_in_one_run() {
    let objects = "<object id='7' name='boulder' type='rokc' x='far'/>\n".to_owned()
        + &object(2, "", &[("follow_path.speed", "int", "1")])
        + &object(
            3,
            "dragon",
            &[
                ("health.max", "int", "0"),
                ("weapon.aim", "string", "ahead"),
            ],
        );
    assert_problems(
        &level(&objects, &fixture_prefabs()),
        &[
            "m.tmx:1: object 7 \"boulder\": `x` of <object> must be a number",
            "m.tmx:1: object 7 \"boulder\": unknown prefab `rokc`; did you mean `rock`?",
            "m.tmx:2: object 2: it sets `follow_path.speed` but has no class",
            "m.tmx:3: object 3: unknown prefab `dragon`; choose from `fighter`, `pebble`, `rock`",
            "m.tmx:3: object 3: health.max: 0 is out of range",
        ],
    );
}

#[test]
fn broken_prefabs_leave_only_the_levels_own_problems() {
    let objects = object(
        1,
        "rock",
        &[
            ("follow_path.speed", "int", "1"),
            ("health.max", "int", "2"),
        ],
    ) + &object(2, "rock", &[("follow_path.sped", "int", "1")])
        + &object(3, "rokc", &[]);
    for text in [
        "[prefab.rock]\nfollow_path.path = 3\nbody.size = 'x'",
        "[prefab.rock]\nbdy.size = [1, 1]",
        "[prefab.rock]\nhealth.max = 1",
        "[prefab.rock\nbody.size = [1, 1]",
    ] {
        let prefabs = prefabs(text);
        assert!(!prefabs.problems().is_empty());
        assert_problems(
            &level(&objects, prefabs.partial()),
            &[
                "m.tmx:2: object 2: follow_path.sped: unknown field",
                "m.tmx:3: object 3: unknown prefab `rokc`",
            ],
        );
    }
}

#[test]
fn a_missing_template_is_one_problem() {
    let objects = "<object id='1' template='gone.tx'/>\n".to_owned()
        + &object(2, "rock", &[("follow_path.path", "object", "1")])
        + &object(3, "", &[("health.max", "int", "1")]).replace("type=''", "template='gone.tx'");
    let level = level(&objects, &fixture_prefabs());
    assert_problems(
        &level,
        &["m.tmx:1: object 1: the template gone.tx cannot be read"],
    );
}

#[test]
fn a_game_adds_problems_of_its_own_unless_the_map_is_unreadable() {
    let prefabs = fixture_prefabs();
    let loaded = level(&object(4, "rock", &[]), &prefabs).check(|level, problems| {
        problems.extend([
            level.problem("too short"),
            level.spawns[0].problem("off the map"),
        ]);
    });
    assert_problems(
        &loaded,
        &["m.tmx: too short", "m.tmx:1: object 4: off the map"],
    );
    let loaded = level("<", &prefabs).check(|_, _| panic!("there is no level to check"));
    assert_problems(&loaded, &["m.tmx:1: not valid XML"]);
}

#[test]
fn visible_objects_with_a_name_and_no_class_are_places() {
    let objects = "<object name='gate' x='10' y='20' width='4' height='8'/><object/>\
        <object name='old' visible='0'/><object name='boss' type='bat'/>";
    let level = level(objects, prefabs("[prefab.bat]").partial())
        .into_result()
        .unwrap();
    let places = Vec::from_iter(
        level
            .places
            .iter()
            .map(|place| (&*place.name, place.center, place.size)),
    );
    assert_eq!(places, [("gate", [12.0, 24.0], [4.0, 8.0])]);
}
