use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Entity, EntityBuilder, World};
use kumiki_level::{Catalog, Level, ObjectRef, Path, PrefabName, Prefabs};
use serde::Deserialize;

use crate::game::*;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Lever {
    door: ObjectRef,
    spare: Option<ObjectRef>,
    effect: Option<Effect>,
    rail: Option<Path>,
    delay: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Effect {
    Open { door: ObjectRef },
}

#[derive(Clone, Deserialize)]
struct Panel {
    doors: Arc<[ObjectRef]>,
}

#[derive(Clone, Deserialize)]
struct Wrapped {
    #[serde(flatten)]
    lever: Lever,
}

#[derive(Clone, Deserialize)]
struct Loot {
    #[expect(dead_code)]
    odds: BTreeMap<PrefabName, f32>,
}

const PREFABS: &str = "
    [prefab.door]
    [prefab.lever]
    lever.delay = 2
    [prefab.chest]
    loot.odds = { gem = 1, mimic = 2 }
    splits.into = 'gem'
    [prefab.mimic]
    loot.odds = { chest = 1, tooth = 1 }
    [prefab.gem]
    [prefab.tooth]";

fn linked_catalog() -> Catalog {
    let mut catalog = catalog();
    catalog
        .component::<Lever>("lever")
        .range("delay", 0.0..=9.0);
    catalog.component::<Panel>("panel");
    catalog.component::<Wrapped>("wrapped");
    catalog.component::<Loot>("loot");
    catalog
}

fn linked_prefabs() -> Prefabs {
    let source = embed(&[("p.toml", PREFABS)]);
    Prefabs::load(&source, "p.toml", &linked_catalog())
        .into_result()
        .unwrap()
}

fn load(objects: &[String]) -> Level {
    level(&objects.concat(), &linked_prefabs())
        .into_result()
        .unwrap()
}

fn lever(id: u32, door: u32) -> String {
    object(id, "lever", &[("lever.door", "object", &door.to_string())])
}

/// The world is not new, so that ids and generations differ from the objects' own numbers.
fn spawn(level: &Level) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let [first, _] = [(); 2].map(|()| world.spawn(()));
    world.despawn(first).unwrap();
    let ids = level.spawn_into(&mut world, |spawn, builder| _ = builder.add(spawn.id));
    (world, ids)
}

fn door(world: &World, lever: Entity) -> Option<Entity> {
    world.get::<&Lever>(lever).unwrap().door.get()
}

#[test]
fn references_point_forwards_backwards_in_cycles_and_at_themselves() {
    let level = load(&[lever(10, 30), lever(20, 20), lever(30, 40), lever(40, 10)]);
    let (world, ids) = spawn(&level);
    let doors = ids
        .iter()
        .map(|&id| *world.get::<&u32>(door(&world, id).unwrap()).unwrap());
    assert_eq!(Vec::from_iter(doors), [30, 20, 40, 10]);
    assert_eq!(world.get::<&Lever>(ids[0]).unwrap().delay, 2.0);
}

#[test]
fn each_spawning_of_a_level_has_its_own_entities() {
    let level = load(&[lever(1, 2), object(2, "door", &[])]);
    let (mut world, first) = spawn(&level);
    let second = level.spawn_into(&mut world, |_, _| {});
    assert_eq!(door(&world, first[0]), Some(first[1]));
    assert_eq!(door(&world, second[0]), Some(second[1]));
}

#[test]
fn a_list_of_references_is_a_list_property_or_numbered_ones() {
    let list = "<object id='1' type='door'><properties><property name='panel.doors' type='list'>
        <item type='object' value='3'/><item type='object' value='0'/><item type='object' value='2'/>
        </property></properties></object>";
    let numbered = [
        ("panel.doors.10", "object", "2"),
        ("panel.doors.1", "object", "3"),
        ("panel.doors.2", "object", "0"),
    ];
    for panel in [list.to_owned(), object(1, "door", &numbered)] {
        let level = load(&[panel, object(2, "door", &[]), object(3, "door", &[])]);
        assert_eq!(level.spawns[0].object_references(), [2, 3]);
        let (world, ids) = spawn(&level);
        let doors = world.get::<&Panel>(ids[0]).unwrap().doors.clone();
        assert_eq!(
            Vec::from_iter(doors.iter().map(|door| door.get())),
            [Some(ids[2]), None, Some(ids[1])]
        );
    }
}

#[test]
fn a_reference_works_at_any_depth_and_one_object_can_be_both_path_and_actor() {
    let properties = [
        ("lever.spare", "object", "2"),
        ("lever.rail", "object", "2"),
        ("lever.effect.open.door", "object", "2"),
        ("wrapped.door", "object", "1"),
    ];
    let rail = "<object id='2' type='door'><polyline points='0,0 5,0'/></object>";
    let (world, ids) = spawn(&load(&[object(1, "lever", &properties), rail.to_owned()]));
    let (lever, door) = (world.get::<&Lever>(ids[0]).unwrap(), ids[1].into());
    assert_eq!(
        (lever.spare, &lever.effect),
        (Some(door), &Some(Effect::Open { door }))
    );
    assert_eq!(lever.rail.as_ref().unwrap().length(), 5.0);
    assert_eq!(
        world.get::<&Wrapped>(ids[0]).unwrap().lever.door,
        ids[0].into()
    );
}

#[test]
fn a_reference_that_is_unset_or_to_what_does_not_spawn_is_empty() {
    let mut level = load(&[
        object(1, "lever", &[]),
        lever(2, 0),
        lever(3, 8),
        lever(4, 9),
        "<object id='8' type='door' visible='0'/>".to_owned(),
        object(9, "door", &[]),
    ]);
    assert_eq!(
        level.spawns[2]
            .builder()
            .get::<&Lever>()
            .unwrap()
            .door
            .get(),
        None
    );
    level.spawns.retain(|spawn| spawn.id != 9);
    let (world, ids) = spawn(&level);
    assert_eq!(
        Vec::from_iter(ids.iter().map(|&id| door(&world, id))),
        [None; 4]
    );
}

#[test]
fn a_game_may_reorder_the_spawns_or_keep_its_own_table() {
    let mut level = load(&[lever(1, 2), lever(2, 3), lever(3, 1)]);
    level.spawns.reverse();
    let (mut world, ids) = spawn(&level);
    assert_eq!(
        Vec::from_iter(ids.iter().map(|&id| door(&world, id).unwrap())),
        [ids[2], ids[0], ids[1]]
    );

    let mut builder = EntityBuilder::new();
    level.spawns[0].add_to(&mut builder, |object| (object == 1).then_some(ids[1]));
    let late = world.spawn(builder.build());
    assert_eq!(door(&world, late), Some(ids[1]));
}

#[test]
fn linking_plain_fields_does_not_allocate() {
    let properties = [
        ("lever.door", "object", "1"),
        ("lever.effect.open.door", "object", "1"),
    ];
    let level = load(&[object(1, "lever", &properties)]);
    let (mut world, ids) = spawn(&level);
    let mut builder = EntityBuilder::new();
    let mut again = || {
        level.add_to(0, &ids, &mut builder);
        let lever = world.spawn(builder.build());
        assert_eq!(door(&world, lever), Some(ids[0]));
        world.despawn(lever).unwrap();
    };
    again();
    kumiki_heap::assert_none(again);
}

#[test]
fn a_reference_that_can_never_work_is_a_problem() {
    for (property, expected) in [
        (
            ("lever.door", "object", "9"),
            "lever.door: it refers to object 9, which does not exist",
        ),
        (
            ("lever.door", "object", "2"),
            "lever.door: object 2 has no class, so it never spawns",
        ),
        (
            ("lever.door", "int", "1"),
            "lever.door: expected a reference to an object of the level, found 1; use a property of type object",
        ),
        (
            ("lever.delay", "object", "1"),
            "lever.delay: expected a number, found a reference to object 1",
        ),
        (
            ("wrapped.delay", "object", "1"),
            "wrapped: invalid type: map",
        ),
        (("wrapped.rail", "object", "1"), "wrapped: unknown field"),
    ] {
        let objects = object(1, "lever", &[property]) + "<object id='2'/>";
        assert_problems(
            &level(&objects, &linked_prefabs()),
            &[&format!("m.tmx:1: object 1: {expected}")],
        );
    }
    let source = embed(&[("p.toml", "[prefab.a]\nlever.door = 4294967297")]);
    assert_problems(
        &Prefabs::load(&source, "p.toml", &linked_catalog()),
        &["p.toml:2: lever.door: expected a reference to an object of the level"],
    );
}

#[test]
fn the_prefabs_that_data_names_are_found_wherever_they_are() {
    let prefabs = linked_prefabs();
    assert_eq!(
        prefabs.get("chest").unwrap().prefab_references(),
        ["gem", "mimic"]
    );
    let level = load(&[
        object(1, "chest", &[]),
        object(
            2,
            "chest",
            &[("loot", "bool", "false"), ("splits.into", "string", "door")],
        ),
        object(3, "chest", &[("splits.into", "string", "lever")]),
    ]);
    assert_eq!(level.spawns[0].prefab_references(), ["gem", "mimic"]);
    assert_eq!(level.spawns[1].prefab_references(), ["door"]);
    assert_eq!(
        level.spawns[2].prefab_references(),
        ["gem", "lever", "mimic"]
    );
    let reachable = prefabs.reachable(level.spawns[0].prefab_references());
    assert_eq!(
        Vec::from_iter(reachable.iter().map(|prefab| prefab.name().as_str())),
        ["chest", "gem", "mimic", "tooth"]
    );
}

/// Taken for a list, they would replace all the prefab's items while seeming to change one.
#[test]
fn numbered_properties_make_no_other_kind_of_list() {
    let fighter = object(1, "fighter", &[("weapon.shots.0.angle", "int", "1")]);
    assert_problems(
        &level(&fighter, &fixture_prefabs()),
        &["m.tmx:1: object 1: weapon.shots: expected a list"],
    );
}

#[test]
fn seeded_damage_leaves_no_reference_to_what_was_not_spawned() {
    let doors = [
        ("panel.doors.1", "object", "12"),
        ("panel.doors.2", "object", "1"),
    ];
    let objects = [lever(1, 12), lever(12, 1), object(3, "door", &doors)].concat();
    let files = [
        ("m.tmx", layer(&objects).replace('\'', "\"")),
        ("p.toml", PREFABS.to_owned()),
    ];
    crate::mutation::assert_survives(&files, |source| {
        let prefabs = Prefabs::load(&source, "p.toml", &linked_catalog());
        let level = Level::load(&source, "m.tmx", prefabs.partial());
        let (world, ids) = spawn(level.partial());
        for lever in &mut world.query::<&Lever>() {
            assert!(lever.door.get().is_none_or(|door| ids.contains(&door)));
        }
        prefabs.problems().is_empty() && level.problems().is_empty()
    });
}
