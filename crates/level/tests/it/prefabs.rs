use std::collections::BTreeMap;

use hecs::Component;
use kumiki_level::{Catalog, Path, PrefabName, Prefabs};
use serde::Deserialize;

use crate::game::*;

fn get<T: Component + Clone>(prefabs: &Prefabs, name: &str) -> Option<T> {
    prefabs.get(name).unwrap().builder().get::<&T>().cloned()
}

#[test]
fn a_folder_of_files_gives_prefabs_in_order_of_name() {
    let prefabs = fixture_prefabs();
    let names: Vec<_> = prefabs
        .iter()
        .map(|prefab| prefab.name().as_str())
        .collect();
    assert_eq!(names, ["fighter", "pebble", "rock"]);
    assert!(prefabs.get("solid").is_none());
}

#[test]
fn every_kind_of_field_is_read() {
    let prefabs = fixture_prefabs();
    let body = Body {
        size: glam::vec2(16.0, 16.0),
        shape: Some(Shape::Circle(8.0)),
    };
    assert_eq!(get(&prefabs, "fighter"), Some(body));
    let path = Some(Path::polyline([[0.0, 0.0], [0.0, 100.0]]));
    assert_eq!(
        get(&prefabs, "fighter"),
        Some(FollowPath { path, speed: 60.0 })
    );
    let shots = [-5.0, 5.0]
        .map(|angle| Shot {
            angle,
            speed: 200.0,
        })
        .into();
    assert_eq!(
        get(&prefabs, "fighter"),
        Some(Weapon {
            aim: Aim::AtPlayer,
            shots
        })
    );
    assert_eq!(get(&prefabs, "rock"), Some(Health { max: 3, lost: 0 }));
    assert_eq!(get(&prefabs, "rock"), Some(Obstacle));
    let splits: Splits = get(&prefabs, "rock").unwrap();
    assert_eq!(prefabs.get(&splits.into).unwrap().name(), "pebble");
}

#[test]
fn a_prefab_overrides_its_mixins_field_by_field() {
    let text = r#"
        [mixin.m]
        body = { size = [1, 2], shape.ring = { inner = 1, outer = 2 } }
        obstacle = {}
        follow_path = { speed = 4, path = [[0, 0]] }
        [prefab.wider]
        mixins = ["m"]
        body.shape.ring.outer = 5
        obstacle = false
        follow_path.path = ""
        [prefab.round]
        mixins = ["m"]
        body.shape.circle = 3
        follow_path = true
    "#;
    let prefabs = prefabs(text).into_result().unwrap();
    let body = |shape| {
        Some(Body {
            size: glam::vec2(1.0, 2.0),
            shape: Some(shape),
        })
    };
    assert_eq!(
        get(&prefabs, "wider"),
        body(Shape::Ring {
            inner: 1.0,
            outer: 5.0
        })
    );
    assert_eq!(get::<Obstacle>(&prefabs, "wider"), None);
    assert_eq!(
        get(&prefabs, "wider"),
        Some(FollowPath {
            path: None,
            speed: 4.0
        })
    );
    assert_eq!(get(&prefabs, "round"), body(Shape::Circle(3.0)));
    assert_eq!(get::<FollowPath>(&prefabs, "round").unwrap().speed, 4.0);
}

#[test]
fn mixins_may_agree_complete_each_other_or_be_settled() {
    let text = r#"
        [mixin.a]
        follow_path.speed = 60
        weapon.aim = "ahead"
        score = 1
        [mixin.b]
        follow_path.speed = 60.0
        weapon.shots = []
        score = 2
        [prefab.p]
        mixins = ["a", "b", "a"]
        score = 3
    "#;
    let prefabs = prefabs(text).into_result().unwrap();
    assert_eq!(get(&prefabs, "p"), Some(Score(3)));
    assert_eq!(
        get(&prefabs, "p"),
        Some(Weapon {
            aim: Aim::Ahead,
            shots: [].into()
        })
    );
}

#[test]
fn spaces_round_names_and_the_spelling_of_numbers_make_no_difference() {
    let text = r#"
        [mixin." m"]
        " body "." size " = [0x10, 1_0]
        [prefab." 岩 "]
        mixins = ["m "]
        health.max = 3.0
        splits.into = " 岩"
        weapon = { aim = " ahead ", shots = [] }
    "#;
    let prefabs = prefabs(text).into_result().unwrap();
    assert_eq!(
        get::<Body>(&prefabs, "岩").unwrap().size,
        glam::vec2(16.0, 10.0)
    );
    assert_eq!(get::<Health>(&prefabs, "岩").unwrap().max, 3);
    assert_eq!(get::<Splits>(&prefabs, "岩").unwrap().into, "岩");
}

#[test]
fn maps_aliases_and_tagged_enums_work_as_in_serde() {
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(tag = "kind")]
    enum Motion {
        Along { path: Path, speed: f32 },
    }
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    struct Drops {
        #[serde(alias = "chances")]
        odds: BTreeMap<PrefabName, f64>,
    }
    let mut catalog = Catalog::new();
    catalog.component::<Motion>("motion");
    catalog.component::<Drops>("drops");
    let load = |text| Prefabs::load(&embed(&[("p.toml", text)]), "p.toml", &catalog);

    let text = "[prefab.gem]\ndrops.chances.gem = 0.5\n\
        motion = { kind = 'Along', speed = 2, path = { points = [[1, 2]], closed = true } }";
    let prefabs = load(text).into_result().unwrap();
    assert_eq!(
        get(&prefabs, "gem"),
        Some(Drops {
            odds: [("gem".into(), 0.5)].into()
        })
    );
    let path = Path::polygon([[1.0, 2.0]]);
    assert_eq!(
        get(&prefabs, "gem"),
        Some(Motion::Along { path, speed: 2.0 })
    );
    assert_problems(
        &load("[prefab.gem]\ndrops.odds.gme = 1"),
        &["p.toml:2: drops.odds.gme: unknown prefab `gme`; did you mean `gem`?"],
    );
}

#[test]
fn the_catalog_lists_components_fields_and_rules() {
    let catalog = catalog();
    let fields = |name| catalog.get(name).unwrap().fields();
    assert_eq!(fields("health"), ["max"]);
    assert_eq!(fields("follow_path"), ["path", "speed"]);
    assert!(fields("obstacle").is_empty());
    let health = catalog.get("health").unwrap();
    assert_eq!(health.requirements(), ["body"]);
    assert_eq!(health.range_of("max"), Some(1.0..=9999.0));
}

#[test]
#[should_panic(expected = "taken by `health`")]
fn a_type_cannot_be_registered_twice() {
    catalog().component::<Health>("hit_points");
}

#[test]
#[should_panic(expected = "did you mean `max`?")]
fn a_range_must_name_a_field() {
    Catalog::new()
        .component::<Health>("health")
        .range("mx", 0.0..=1.0);
}
